//! Players: a view in, a move and the name of the rule that chose it out.

mod player;
mod team;

pub use player::{Convention, Decision, Instruction, Player};
pub use team::{PlayError, Team};
