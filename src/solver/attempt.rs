//! One attempt on a goal: which searches run, and for how long.
//!
//! The cost of a goal has a heavy tail, and nobody knows beforehand whether it needs a line or a
//! proof. So each attempt gives both kinds of search about twice the nodes of the last.

use super::cpu::Cpu;
use super::ending::{Cuts, ending};
use super::greedy;
use super::node::Node;
use super::search::{Search, Spent};

/// The place of an attempt in the series for one goal.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// From 0.
    pub(super) number: u32,
    /// The count of nodes at which the whole series stops.
    pub(super) deadline: u64,
}

impl Attempt {
    /// An allowance that doubles with each attempt.
    pub(super) fn scale(self, nodes: u64) -> u64 {
        nodes << self.number.min(40)
    }
}

impl Search {
    /// Whether the goal can be reached, if this attempt finds out. A line is the more likely to be
    /// legal if it has at most `bends` discards at 8 tokens.
    pub(super) fn attempt(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        bends: u8,
        attempt: Attempt,
    ) -> Result<bool, Spent> {
        if attempt.number > 0 {
            return self.retry(cpu, root, bends, attempt);
        }
        self.line.clear();
        let won = cpu.run(
            #[inline(always)]
            || greedy::wins(&self.deck, root, &mut self.line),
        );
        self.prepare(root, Cuts::NONE, attempt, u64::from(root.left) + 80);
        Ok(won || self.wins(cpu, root)?)
    }

    fn retry(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        bends: u8,
        attempt: Attempt,
    ) -> Result<bool, Spent> {
        if attempt.number == 1 && self.pooled.refutes(cpu, &self.deck, root) {
            return Ok(false);
        }
        // Loose and long endings are dear to check, and pay only in a long search.
        let cuts = Cuts::tightest(&self.deck, root, 4 + attempt.number as usize);
        let strict = Node { bends, ..*root };

        self.prepare(
            root,
            cuts.below(6 + attempt.number),
            attempt,
            attempt.scale(1_200),
        );
        // The longer a goal lasts, the likelier it needs a proof.
        let width = attempt.scale(1) >> (attempt.number.saturating_sub(5) / 4);
        if let Ok(true) = self.beam_wins(cpu, &strict, width) {
            return Ok(true);
        }

        // Most proofs lie in one ending, which the search from the root would be slow to reach.
        self.prepare(root, cuts, attempt, attempt.scale(60));
        for cut in cuts.and_just_above(root.left).iter() {
            match self.ending_wins(cpu, &ending(&self.deck, root, cut)) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(Spent) => break,
            }
        }

        self.prepare(root, cuts, attempt, attempt.scale(500));
        if !self.wins(cpu, root)? {
            return Ok(false);
        } else if bends == Node::ANY_NUMBER
            || self.steps().filter(|step| step.bends()).count() <= bends.into()
        {
            return Ok(true);
        }
        self.prepare(root, cuts, attempt, attempt.scale(500));
        Ok(self.wins(cpu, &strict)? || self.wins(cpu, root)?)
    }

    /// Sets the endings to check, the noise and the allowance for the next search.
    pub(super) fn prepare(&mut self, root: &Node, cuts: Cuts, attempt: Attempt, nodes: u64) {
        self.ladder.set(&self.deck, cuts, root.left);
        self.noise = match attempt.number {
            0 | 1 => 0,
            number => u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1,
        };
        self.allow(attempt, nodes);
    }

    pub(super) fn allow(&mut self, attempt: Attempt, nodes: u64) {
        self.limit = attempt.deadline.min(self.nodes.saturating_add(nodes));
    }
}
