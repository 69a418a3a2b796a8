//! One clue on one real table, and what counts as a failure.

mod check;
mod in_turn;
mod judge;
mod marked;

pub(crate) use check::{ClueCheck, Receiver};
pub(crate) use in_turn::queues_fit;
pub(super) use judge::{Heard, Held, Round, hear, understand};
pub(crate) use marked::MarkedSetup;
