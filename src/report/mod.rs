//! Results as text, JSON, CSV and HTML.

pub(crate) mod conventions;
pub(crate) mod endings;
pub(crate) mod review;
pub(crate) mod solve;
pub(crate) mod verify;
