//! Exact analysis of the card game Hanabi.

pub mod analysis;
mod bot;
// Public only so that the binary can call it; it is no part of the library's promise.
#[doc(hidden)]
pub mod cli;
pub mod conventions;
pub mod formats;
#[cfg(fuzzing)]
pub mod fuzz;
pub mod game;
pub mod hat;
mod knowledge;
pub mod loss;
mod report;
pub mod solver;
pub mod verify;
mod work;

pub use work::{Hook, Progress};
