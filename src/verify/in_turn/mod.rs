//! The checks of a code that is decoded in turn.

// Each part imports only from those above it.
//
//   suspects  Proves: judges every card that a responder can be told of, one at a time.
//   tables    Refutes: real tables with their called cards, at random or all of them.
//   count     Gives odds: the deals at one position whose sum is blocked.
//   proof     The first two together.
mod count;
mod proof;
mod suspects;
mod tables;

pub(super) use count::count_blocked;
pub(super) use proof::prove;
pub(super) use suspects::Suspects;
