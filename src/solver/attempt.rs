//! One attempt on a goal: which searches run, and for how long.
//!
//! The cost of a goal has a heavy tail, and nobody knows beforehand whether it needs a line or a
//! proof. So each attempt gives every kind of search about twice the nodes of the last.

use super::cpu::Cpu;
use super::ending::{Cuts, ending};
use super::holders::Progress;
use super::node::Node;
use super::search::{Search, Spent};
use super::{counting, greedy};

/// The nodes after which a search for a line starts afresh. Going back seldom reaches the fault.
const DIVE: u64 = 200;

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
    /// Whether the goal can be reached, if this attempt finds out. The rules allow `bends` discards
    /// at 8 tokens. `progress` is handed from each attempt on a goal to the next.
    pub(super) fn attempt(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        bends: u8,
        attempt: Attempt,
        progress: &mut Option<Box<Progress>>,
    ) -> Result<bool, Spent> {
        if attempt.number > 0 {
            return self.retry(cpu, root, bends, attempt, progress);
        }
        self.line.clear();
        let won = cpu.run(
            #[inline(always)]
            || greedy::wins(&self.deck, root, &mut self.line),
        );
        if won || counting::refutes(cpu, &self.deck, root) {
            return Ok(won);
        } else if self.nodes < attempt.deadline {
            self.nodes += self.pooled.make_room();
        }
        if self.pooled.refutes(cpu, &self.deck, root) {
            return Ok(false);
        }
        self.prepare(root, Cuts::NONE, attempt, u64::from(root.left) + 80);
        self.wins(cpu, root)
    }

    fn retry(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        bends: u8,
        attempt: Attempt,
        progress: &mut Option<Box<Progress>>,
    ) -> Result<bool, Spent> {
        // Loose and long endings are dear to check, and pay only in a long search.
        let cuts = Cuts::tightest(&self.deck, root, 2 + attempt.number as usize);

        // Most proofs lie in one ending, which the search from the root would be slow to reach.
        self.prepare(root, cuts, attempt, attempt.scale(40));
        self.line.clear();
        for cut in cuts.and_just_above(root.left).iter() {
            match self.ending_wins(cpu, &ending(&self.deck, root, cut)) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(Spent) => break,
            }
        }

        if progress.is_none() && attempt.number > 1 {
            *progress = Progress::new(&self.deck, root, bends).map(Box::new);
        }
        let mut nodes = attempt.scale(500);
        // Where the search by holders applies, it is far the better at long proofs.
        let proof = if progress.is_none() && attempt.number > 1 {
            nodes
        } else {
            nodes / 10
        };
        if let Some(progress) = progress
            && progress.is_worth(6 * nodes)
        {
            self.allow(attempt, 6 * nodes);
            if let Ok(wins) = self.holders_win(cpu, progress) {
                return Ok(wins);
            }
            nodes /= 2;
        }

        self.ladder
            .set(&self.deck, cuts.below(5 + attempt.number), root.left);
        if self.finds_a_line(cpu, &root.with_bends(bends), attempt, nodes) {
            return Ok(true);
        }
        self.prepare(root, cuts, attempt, proof);
        self.wins(cpu, root)
    }

    /// The searches that prove nothing by failing.
    fn finds_a_line(&mut self, cpu: impl Cpu, root: &Node, attempt: Attempt, nodes: u64) -> bool {
        for _ in 0..nodes
            .min(attempt.deadline.saturating_sub(self.nodes))
            .div_ceil(DIVE)
        {
            self.allow(attempt, DIVE);
            if let Ok(wins) = self.wins(cpu, root) {
                return wins;
            }
        }
        self.allow(attempt, 3 * nodes);
        attempt.number > 1 && matches!(self.beam_wins(cpu, root, nodes / 500), Ok(true))
    }

    /// Sets the endings to check, the move order and the allowance for the next search.
    pub(super) fn prepare(&mut self, root: &Node, cuts: Cuts, attempt: Attempt, nodes: u64) {
        self.ladder.set(&self.deck, cuts, root.left);
        self.outlook.set(&self.deck, root);
        self.noise = match attempt.number {
            0 => 0,
            number => u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1,
        };
        self.allow(attempt, nodes);
    }

    pub(super) fn allow(&mut self, attempt: Attempt, nodes: u64) {
        self.limit = attempt.deadline.min(self.nodes.saturating_add(nodes));
    }
}
