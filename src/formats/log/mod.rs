//! Games as a deck and the numbers of their moves: our own logs, and those of research programs.
//!
//! The others are turned into lines of ours, so that one reader checks them all.

pub(crate) mod ah2ac2;
pub(crate) mod hle;
mod line;

pub(crate) use line::{Line, START, player_names, resembles};

/// The largest file that is read whole.
pub(crate) const MAX_BYTES: u64 = 1 << 30;
