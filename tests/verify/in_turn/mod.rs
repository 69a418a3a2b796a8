//! Codes that are decoded in turn.

mod broken;
mod model;
mod play;
pub mod small;
