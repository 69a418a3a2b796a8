//! A search for edits that make a convention file score more.

mod race;
mod request;
mod search;

pub use request::{ImproveRequest, Improved, Improvement, improve};
