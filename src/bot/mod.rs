//! Outside programs as players, over JSON Lines on their standard input and output.
//!
//! `docs/bots.md` specifies the protocol.

mod host;
#[cfg_attr(not(unix), path = "no_process.rs")]
mod process;
mod protocol;
mod serve;

pub(crate) use host::side;
#[cfg(fuzzing)]
pub(crate) use protocol::read_reply;
pub(crate) use serve::serve;
