//! Codes that are decoded in turn.

mod broken;
mod model;
mod small;
