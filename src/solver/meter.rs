//! The count of nodes, the limits on it, and how a search ends.

use crate::work::Hook;

/// The count of nodes at which a search gives up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Limit(u64);

/// The limit was reached, or the caller cancelled.
#[derive(Debug)]
pub(super) struct Spent;

/// The result of a search that skips some lines, and so can never say "no".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Probe {
    Found,
    Inconclusive,
}

/// Past this many doublings an allowance outlasts any search, and more could overflow.
pub(super) const MOST_DOUBLINGS: u32 = 40;

#[derive(Default)]
pub(super) struct Meter {
    pub(super) nodes: u64,
    pub(super) hook: Hook,
    /// The count of nodes at which the hook is next asked. Once it cancels, this stays behind.
    next_poll: u64,
}

impl Meter {
    /// The nodes between two questions to the hook: a fifth of a millisecond.
    const POLL: u64 = 1 << 10;

    pub(super) fn reset(&mut self) {
        (self.nodes, self.next_poll) = (0, 0);
    }

    /// The limit that lies this many nodes ahead.
    pub(super) fn after(&self, nodes: u64) -> Limit {
        Limit(self.nodes.saturating_add(nodes))
    }

    pub(super) fn left(&self, limit: Limit) -> u64 {
        limit.0.saturating_sub(self.nodes)
    }

    /// Whether work may go on.
    #[inline(always)]
    pub(super) fn check(&mut self, limit: Limit) -> Result<(), Spent> {
        if self.nodes >= limit.0 || self.nodes >= self.next_poll && self.is_cancelled() {
            return Err(Spent);
        }
        Ok(())
    }

    #[cold]
    fn is_cancelled(&mut self) -> bool {
        let cancelled = self.hook.is_cancelled();
        self.next_poll = self.nodes + if cancelled { 0 } else { Self::POLL };
        cancelled
    }

    /// Counts a node.
    #[inline(always)]
    pub(super) fn spend(&mut self, limit: Limit) -> Result<(), Spent> {
        self.check(limit).map(|()| self.nodes += 1)
    }

    /// Counts other work, as the nodes that take as long.
    pub(super) fn spend_many(&mut self, nodes: usize, limit: Limit) -> Result<(), Spent> {
        self.nodes += self.left(limit).min(nodes as u64);
        self.check(limit)
    }
}
