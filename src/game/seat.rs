//! The places at the table.

use serde::{Deserialize, Serialize};

/// The most players at a table.
pub(crate) const MAX_PLAYERS: usize = 6;

/// A place at the table, from 0 in turn order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Seat(pub(super) u8);

impl Seat {
    /// The seat with this index. The engine refuses a clue to a seat that nobody holds.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(if index > u8::MAX as usize {
            u8::MAX
        } else {
            index as u8
        })
    }

    /// The index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
