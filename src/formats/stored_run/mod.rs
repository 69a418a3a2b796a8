//! A run, or an exhaustive count, as bytes that every later release reads.
//!
//! ```text
//! "hanahat run\n"   format (u32)   release and run (bincode)   CRC-64/XZ of all before it (u64)
//! ```
//!
//! What is written has types of its own, in `format2`, `format5`, `tally` and `count`, so that a change elsewhere
//! cannot move a byte.

mod codes;
mod count;
mod envelope;
mod format1;
mod format2;
mod format5;
mod merge;
mod tally;

pub(crate) use codes::identify;
pub(crate) use count::{encode_count, resume_count};
pub(crate) use envelope::{COUNT, LIMIT, RUN};
pub(crate) use format5::{decode, encode};
pub(crate) use merge::{difference, merge};
