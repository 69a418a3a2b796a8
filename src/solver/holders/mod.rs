//! The search by holders: it decides who holds each card, and leaves the order of play to a sweep.
//!
//! Searching turn by turn tries every seating of the early draws before it meets the ending that
//! none of them suits. This search starts with the cards that matter most, wherever they lie. It
//! counts every token of the game, and knows the rule against discarding at 8.

mod bends;
mod branch;
mod graph;
mod hands;
mod line;
mod pick;
mod shares;
mod states;
mod sweep;
mod task;
#[cfg(test)]
mod tests;

use super::cpu::Cpu;
use super::deck::Deck;
use super::node::Node;
use super::search::{Search, Spent};
use graph::{Graph, WIDTH};
use pick::Experience;
use sweep::{Sweep, boxed};
use task::{Choices, Task};

/// This holds the buffers under 100 MB.
const MAX_VERTICES: usize = 1 << 19;
/// How many vertices are built in the time of a node.
const BUILT: usize = 6;

/// Buffers, made for the first goal that needs them.
pub(super) struct Holders {
    /// The whole graph, then ever smaller parts of it for the choices made so far.
    graphs: Vec<Graph>,
    sweep: Sweep,
    places: Box<[[u16; WIDTH]; 2]>,
}

/// What one attempt on a goal hands on to the next.
pub(super) struct Progress {
    task: Task,
    /// About how many vertices its graph has.
    size: usize,
    /// What is not yet refuted, with the next to try last.
    cases: Vec<Choices>,
    experience: Experience,
    restarts: u32,
}

impl Progress {
    /// `None` if this search does not cover the rules, or the graph is too large.
    pub(super) fn new(deck: &Deck, root: &Node, bends: u8) -> Option<Self> {
        let task = Task::new(deck, root, bends)?;
        let size = Graph::estimate(&task);
        (size <= MAX_VERTICES).then(|| Self {
            size,
            cases: vec![Choices::new(&task)],
            experience: Experience::new(&task),
            restarts: 0,
            task,
        })
    }

    /// Whether this many nodes pay for enough sweeps to reach a line or two.
    pub(super) fn is_worth(&self, nodes: u64) -> bool {
        nodes >= 8 * self.size as u64
    }
}

impl Search {
    /// Whether the goal can be reached.
    pub(super) fn holders_win(
        &mut self,
        cpu: impl Cpu,
        progress: &mut Progress,
    ) -> Result<bool, Spent> {
        self.spend_many((progress.size / BUILT) as u64)?;
        let mut holders = self.holders.take().unwrap_or_else(|| Holders {
            graphs: vec![Graph::default()],
            sweep: Sweep::new(),
            places: boxed([0; WIDTH]),
        });
        cpu.run(
            #[inline(always)]
            || holders.graphs[0].build(&progress.task, &mut holders.places[0]),
        );
        let wins = branch::wins(cpu, self, &mut holders, progress);
        self.holders = Some(holders);
        wins
    }
}
