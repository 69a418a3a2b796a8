//! Hat codes: hand → value, sum → clue, clue → meaning.
//!
//! A [`Code`] is data: a clue table, ordered cases that give a hand its value, and what each value
//! tells its holder. The cases are also the code's declaration of what it reads, since one
//! interpreter runs every code and hands a case nothing but the features that it names. The
//! conventions play through that interpreter and [`verify`](crate::verify) proves things of it.
//!
//! ```
//! use hanahat::hat::Code;
//!
//! assert_eq!(Code::mod20().modulus(), 20);
//! assert_eq!(Code::modbot(4).modulus(), 30);
//! ```

mod block_lemmas;
mod blocks;
mod builtin;
mod case;
mod clues;
mod code;
mod gap;
mod history;
pub(crate) mod in_turn;
mod kinds;
mod meaning;
pub(crate) mod milliner;
mod naming;
mod ranking;
mod script;
mod sight;
#[cfg(test)]
mod tests;

pub(crate) use block_lemmas::BlockCode;
pub(crate) use blocks::Blocks;
pub(crate) use builtin::TieBreaks;
pub(crate) use case::{Add, Age, Case, Facts, Look, Pick, Prefer};
pub(crate) use clues::{Block, ClueSet, ClueTable, Signal};
pub use code::Code;
pub(crate) use code::{Duplicates, Picks, Reading, Settle, Since, Whose};
pub(crate) use gap::Gap;
pub(crate) use history::{HistoryCode, Lemmas};
pub(crate) use kinds::{Kinds, Status};
pub(crate) use meaning::{Action, Advice, Meaning, Place};
pub(crate) use script::{Condition, Gauge, Script, Step, Test, TurnRule};
pub(crate) use sight::{Marking, Marks, Sight};
