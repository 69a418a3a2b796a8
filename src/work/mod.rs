//! How long work runs: on what threads there are, watched and stopped through a hook.

mod hook;
pub(crate) mod parallel;
pub(crate) mod pipeline;

pub use hook::{Hook, Progress};
