//! Which states may discard at 8 tokens. Such a discard is a *bend*, and takes a misplay.

use super::states::States;
use super::task::{Choices, Task};

/// For each set of completed suits, the states that may discard.
///
/// A state does not say which of its lost tokens were bends and which were tops played at the cap.
/// So until the choices settle a top, it may excuse one bend too many.
pub(super) struct Bends([States; 64]);

impl Bends {
    pub(super) const ANY: Self = Self([States::ALL; 64]);

    pub(super) fn new(task: &Task, choices: &Choices) -> Self {
        Self(std::array::from_fn(|suits| {
            let count = |tops| (suits as u8 & task.suits(tops)).count_ones() as u8;
            let (least, most) = (count(choices.at_cap), count(task.tops - choices.below_cap));
            match task.bends {
                0 => States::BELOW_CAP,
                bends => task.ring.capped_within(least..most.saturating_add(bends)),
            }
        }))
    }

    /// In the last round a discard stands for any idle turn.
    #[inline(always)]
    pub(super) fn at(&self, task: &Task, turn: usize) -> &[States; 64] {
        if turn < task.draws {
            &self.0
        } else {
            &Self::ANY.0
        }
    }
}
