//! Codes that are decoded in turn: values are given from the last responder back, and each
//! responder reads the earlier ones' values from their moves.

// Each part imports only from those above it.
//
//   called    The cards that earlier clues have named in one hand.
//   cases     The cases and the free rules, as data and as a table.
//   scene     The table at a clue, as one seat knows it, and the value of a hand there.
//   give      The giver's part: every value, the free choice and the clue.
//   read      A responder's part: from the sum and the earlier moves to every value.
//   record    What the whole table comes to know in a game.
//   follower  One seat through a game, in which clues overlap.
//   in_step   One record for all seats, while that makes no difference.
mod called;
mod cases;
mod follower;
mod give;
mod in_step;
mod read;
mod record;
mod scene;

pub(crate) use called::{Called, Calls};
pub(crate) use cases::{Among, Choice, FreeRule, InTurn, Phrase, Traits, Value};
pub(crate) use follower::Follower;
pub(crate) use give::Plan;
pub(crate) use in_step::InStep;
pub(crate) use read::Response;
pub(crate) use record::{Duty, Standing};
pub(crate) use scene::Scene;
