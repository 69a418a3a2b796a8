//! Which states may discard at the cap of 8 tokens, which takes a misplay.

use super::problem::{Choices, Problem};
use super::states::States;

/// For each set of completed suits, the states that may discard.
///
/// A state does not say which of its lost tokens were discards and which were tops played at the cap.
/// So until the choices settle a top, it may excuse one discard too many.
pub(super) struct MayDiscard([States; 64]);

impl MayDiscard {
    pub(super) const ANY: Self = Self([States::ALL; 64]);

    pub(super) fn new(problem: &Problem, choices: &Choices) -> Self {
        Self(std::array::from_fn(|suits| {
            let count = |tops| (suits as u8 & problem.suits(tops)).count_ones() as u8;
            let least = count(choices.at_cap);
            let most = count(problem.tops - choices.below_cap);
            match problem.cap_discards {
                0 => States::BELOW_CAP,
                cap_discards => problem
                    .order
                    .capped_within(least..most.saturating_add(cap_discards)),
            }
        }))
    }

    /// In the last round a discard stands for any idle turn.
    #[inline(always)]
    pub(super) fn at(&self, problem: &Problem, turn: usize) -> &[States; 64] {
        if turn < problem.draws {
            &self.0
        } else {
            &Self::ANY.0
        }
    }
}
