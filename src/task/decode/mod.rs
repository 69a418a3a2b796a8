//! One clue worked through one table.

mod decoded;
mod request;

pub use decoded::{Decoded, DecodedSeat};
pub use request::{DecodeRequest, decode};
