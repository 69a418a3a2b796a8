//! An ending with the deck hidden: one turn in either view, or a game's story.

#[cfg(feature = "browser")]
pub(crate) mod explore;
mod parts;
mod seat;
mod story;
mod table;

pub(crate) use parts::{gathered, source};
