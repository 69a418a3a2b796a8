//! What the program that fits the weights needs of the solver.

pub use super::weights::{Evaluation, Order};

use super::attempt::{DIVE_ENDING_CARDS, ENDING_SLACK, Portfolio};
use super::cpu::Portable;
use super::ending::Cuts;
use super::meter::Probe;
use super::node::Node;
use super::search::Plan;
use super::{Solver, legal};
use crate::game::Position;

impl Solver {
    /// Searches with these weights from now on.
    #[doc(hidden)]
    pub fn set_weights(&mut self, order: Order, evaluation: Evaluation) {
        self.portfolio.search.deck.weights = (order, evaluation);
    }

    /// Whether a beam of this width, as an attempt would run it, plays every needed card.
    #[doc(hidden)]
    pub fn beam_wins(&mut self, position: &Position, attempt: u32, width: u64) -> bool {
        self.load(position);
        let Portfolio { search, beam, .. } = &mut self.portfolio;
        let root = Node::new(position, position.needed());
        let root = &root.with_cap_discards(legal::cap_discards(position));
        let cuts = Cuts::tightest(&search.deck, root, ENDING_SLACK + attempt);
        let cuts = cuts.below(DIVE_ENDING_CARDS + attempt);
        let plan = &mut Plan::new(&search.deck, root, cuts, attempt);
        let limit = search.meter.after(self.budget);
        let probe =
            on_cpu!(self, cpu => beam.probe(&mut search.run(cpu, plan, limit), root, width));
        matches!(probe, Ok(Probe::Found))
    }
}
