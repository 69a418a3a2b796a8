//! The search by holders: it decides who holds each card, and leaves the order of play to a sweep.
//!
//! Searching turn by turn tries every seating of the early draws before it meets the ending that
//! none of them suits. This search starts with the cards that matter most, wherever they lie. It
//! counts every token of the game, and knows the rule against discarding at 8.

mod branch;
mod cap;
mod checkpoint;
mod graph;
mod hands;
mod impacts;
mod line;
mod problem;
mod shares;
mod states;
mod sweep;
#[cfg(test)]
mod tests;

pub(super) use branch::Holders;
pub(super) use checkpoint::Checkpoint;
