//! A run as bytes that every later release reads.
//!
//! ```text
//! "hanahat run\n"   format (u32)   release and run (bincode)   CRC-64/XZ of all before it (u64)
//! ```
//!
//! What is written has types of its own, in `format2` and `tally`, so that a change elsewhere
//! cannot move a byte.

mod codes;
mod envelope;
mod format1;
mod format2;
mod merge;
mod tally;

pub(crate) use codes::identify;
pub(crate) use envelope::{LIMIT, decode, encode};
pub(crate) use merge::{difference, merge};
