//! The refutation: a real table with a failure, and a game that reaches it.

mod dealer;
mod probe;
mod reach;
mod smallest;

pub(super) use probe::probe;
pub(super) use reach::reach;
pub(super) use smallest::{Found, smallest_table};
