//! One attempt on a goal: which searches run, and for how long.
//!
//! The cost of a goal has a heavy tail, and nobody knows beforehand whether it needs a line or a
//! proof. So each attempt gives every kind of search about twice the nodes of the last.

use super::beam::Beam;
use super::cpu::Cpu;
use super::ending::{Cuts, Endings, ending};
use super::holders::{Checkpoint, Holders};
use super::memory::Memory;
use super::meter::{Limit, MOST_DOUBLINGS, Probe, Spent};
use super::node::Node;
use super::pooled::Pooled;
use super::search::{Plan, Search};
use super::{counting, greedy, legal};
use crate::game::{CardSet, Move, Position};

/// The nodes of the first search by turns, beyond one for each draw.
const FIRST_SEARCH: u64 = 80;
/// The nodes after which a search for a line starts afresh. Going back seldom reaches the fault.
const DIVE: u64 = 200;
/// The first attempt with the beam and the search by holders.
pub(super) const FIRST_HARD: u32 = 2;

// Nodes that double with each attempt: for the root's endings, for making a line legal, and the
// *effort*, which is the dives' share and the measure of the rest.
const ENDINGS: u64 = 40;
const LEGAL: u64 = 200;
const EFFORT: u64 = 500;

const HOLDERS_EFFORTS: u64 = 6;
const BEAM_EFFORTS: u64 = 3;
/// The effort that pays for one more node in each layer of the beam.
const EFFORT_PER_WIDTH: u64 = 500;
/// What divides the effort of the searches by turns once the search by holders has had its own.
const AFTER_HOLDERS: u64 = 2;
/// What divides the effort of a proof by turns, unless it is the only way to prove a hard goal.
const SHORT_PROOF: u64 = 10;

// Loose and long endings are dear to check, and pay only in a long search. The turns that an ending
// may have to spare, and the cards that it may have left in a dive, grow by one with each attempt.
pub(super) const ENDING_SLACK: u32 = 2;
pub(super) const DIVE_ENDING_CARDS: u32 = 5;

/// The place of an attempt in the series for one goal.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// From 0.
    pub(super) number: u32,
    /// Where the whole series stops.
    pub(super) deadline: Limit,
}

impl Attempt {
    /// An allowance that doubles with each attempt.
    fn scale(self, nodes: u64) -> u64 {
        nodes << self.number.min(MOST_DOUBLINGS)
    }

    fn limit(self, search: &Search, nodes: u64) -> Limit {
        self.deadline.min(search.meter.after(nodes))
    }
}

/// Every search, with its tables.
pub(super) struct Portfolio {
    pub(super) search: Search,
    pub(super) pooled: Pooled,
    pub(super) beam: Beam,
    holders: Option<Holders>,
    pub(super) memory: Memory,
    /// The line last found as legal moves, if it had to be replayed to be believed.
    pub(super) replayed: Option<Vec<Move>>,
}

impl Portfolio {
    pub(super) fn new(budget: u64, memory: Memory) -> Self {
        Self {
            search: Search::new(budget, memory.table),
            pooled: Pooled::new(memory.pooled),
            beam: Beam::new(memory.beam),
            holders: None,
            memory,
            replayed: None,
        }
    }

    /// Whether the goal can be reached, if this attempt finds out. `checkpoint` is handed from each
    /// attempt on a goal to the next.
    pub(super) fn attempt(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        goal: CardSet,
        attempt: Attempt,
        checkpoint: &mut Option<Box<Checkpoint>>,
    ) -> Result<bool, Spent> {
        self.replayed = None;
        let root = Node::new(position, goal);
        let wins = match attempt.number {
            0 => self.first_try(cpu, &root, attempt)?,
            _ => self.retry(cpu, position, &root, attempt, checkpoint)?,
        };
        let search = &mut self.search;
        if !wins || legal::is_sure_to_replay(position, search.steps()) {
            return Ok(wins);
        }
        let cuts = Cuts::tightest(&search.deck, &root, attempt.number);
        let plan = &mut Plan::new(&search.deck, &root, cuts, attempt.number);
        let limit = attempt.limit(search, attempt.scale(LEGAL));
        let run = search.run(cpu, plan, limit);
        self.replayed = legal::find(run, position, goal, self.memory.legal)?;
        Ok(self.replayed.is_some())
    }

    fn first_try(&mut self, cpu: impl Cpu, root: &Node, attempt: Attempt) -> Result<bool, Spent> {
        let search = &mut self.search;
        search.line.clear();
        let greedy = cpu.run(
            #[inline(always)]
            || greedy::probe(&search.deck, root, &mut search.line),
        );
        if greedy == Probe::Found {
            return Ok(true);
        } else if counting::refutes(cpu, &search.deck, root) {
            return Ok(false);
        } else if search.meter.check(attempt.deadline).is_ok() {
            search.meter.nodes += self.pooled.make_room();
        }
        if self.pooled.refutes(cpu, &search.deck, root) {
            return Ok(false);
        }
        let plan = &mut Plan::new(&search.deck, root, Cuts::NONE, attempt.number);
        let limit = attempt.limit(search, u64::from(root.left) + FIRST_SEARCH);
        search.run(cpu, plan, limit).wins(root)
    }

    fn retry(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        root: &Node,
        attempt: Attempt,
        checkpoint: &mut Option<Box<Checkpoint>>,
    ) -> Result<bool, Spent> {
        let (search, is_hard) = (&mut self.search, attempt.number >= FIRST_HARD);
        let cuts = Cuts::tightest(&search.deck, root, ENDING_SLACK + attempt.number);
        let plan = &mut Plan::new(&search.deck, root, cuts, attempt.number);

        // Most proofs lie in one ending, which the search from the root would be slow to reach.
        let limit = attempt.limit(search, attempt.scale(ENDINGS));
        search.line.clear();
        for cut in cuts.and_just_above(root.left).iter() {
            let ending = ending(&search.deck, root, cut);
            match search.run(cpu, plan, limit).ending_wins(&ending) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(Spent) => break,
            }
        }

        if checkpoint.is_none() && is_hard {
            let cap_discards = legal::most_cap_discards(position);
            *checkpoint = Checkpoint::new(&search.deck, root, cap_discards, self.memory.graphs);
        }
        let mut effort = attempt.scale(EFFORT);
        // Where the search by holders applies, it is far the better at long proofs.
        let proof = match checkpoint {
            None if is_hard => effort,
            _ => effort / SHORT_PROOF,
        };
        if let Some(checkpoint) = checkpoint
            && checkpoint.is_worth(HOLDERS_EFFORTS * effort)
        {
            let limit = attempt.limit(search, HOLDERS_EFFORTS * effort);
            let holders = self.holders.get_or_insert_with(Holders::new);
            if let Ok(wins) = holders.wins(search.run(cpu, plan, limit), checkpoint) {
                return Ok(wins);
            }
            effort /= AFTER_HOLDERS;
        }

        let short = cuts.below(DIVE_ENDING_CARDS + attempt.number);
        plan.endings = Endings::new(&search.deck, short, root.left);
        let capped = root.with_cap_discards(legal::cap_discards(position));
        if let Ok(Probe::Found) = self.probe(cpu, &capped, plan, attempt, effort) {
            return Ok(true);
        }
        let search = &mut self.search;
        let plan = &mut Plan::new(&search.deck, root, cuts, attempt.number);
        let limit = attempt.limit(search, proof);
        search.run(cpu, plan, limit).wins(root)
    }

    /// Looks for a line by dives, and then by the beam unless a dive saw all that it could.
    fn probe(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        plan: &mut Plan,
        attempt: Attempt,
        effort: u64,
    ) -> Result<Probe, Spent> {
        let search = &mut self.search;
        let nodes = effort.min(search.meter.left(attempt.deadline));
        for _ in 0..nodes.div_ceil(DIVE) {
            let limit = attempt.limit(search, DIVE);
            match search.run(cpu, plan, limit).dive(root) {
                Ok(probe) => return Ok(probe),
                Err(Spent) => search.meter.check(attempt.deadline)?,
            }
        }
        if attempt.number < FIRST_HARD {
            return Ok(Probe::Inconclusive);
        }
        let limit = attempt.limit(search, BEAM_EFFORTS * effort);
        let run = &mut search.run(cpu, plan, limit);
        self.beam.probe(run, root, effort / EFFORT_PER_WIDTH)
    }
}
