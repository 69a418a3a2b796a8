//! What the stacks and discards make of each face, as bytes that can index a table.

use super::{Card, CardSet, Copies, Suit};

/// One byte for each face: the face and where it stands.
///
/// ```text
/// bit  7       6..5                                        4..0
///      spare   0 played, 1 cut off, 2 playable, 3 later    the face
/// ```
///
/// A face is spare while two or more copies are outside the discards. Only the bytes of faces that
/// can still be held are kept true. Index 31 serves a vacant slot, and those past 29 take what is
/// written for the card above a 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standings([u8; 40]);

impl Standings {
    const STATUS: u8 = 3 << 5;
    const CUT_OFF: u8 = 1 << 5;
    const PLAYABLE: u8 = 2 << 5;
    const SPARE: u8 = 1 << 7;

    /// The standings of a deck before any move.
    pub(super) fn opening(deck: Copies) -> Self {
        Self(std::array::from_fn(|face| {
            let has = |set: CardSet| u64::from(set.bits()) >> face & 1 != 0;
            let status = match face {
                ..Suit::COUNT => Self::PLAYABLE,
                _ if has(deck.any()) => Self::STATUS,
                _ => Self::CUT_OFF,
            };
            face as u8 | status | (Self::SPARE * u8::from(has(deck.several())))
        }))
    }

    /// The byte of the face with this index.
    #[inline(always)]
    pub(crate) fn of(&self, face: u8) -> u8 {
        self.0[usize::from(face % 32)]
    }

    #[inline(always)]
    fn set_status(&mut self, face: usize, status: u8) {
        let byte = &mut self.0[face];
        *byte = *byte & !Self::STATUS | status;
    }

    #[inline(always)]
    pub(super) fn play(&mut self, card: Card) {
        self.set_status(card.index() % 32, 0);
        self.set_status(card.index() % 32 + Suit::COUNT, Self::PLAYABLE);
    }

    /// Follows the loss of a copy, which leaves the face `spare` or not and cuts some cards off.
    #[inline(always)]
    pub(super) fn lose(&mut self, card: Card, spare: bool, cut_off: CardSet) {
        self.0[card.index() % 32] &= !Self::SPARE | u8::from(spare) << 7;
        for card in cut_off.iter() {
            self.set_status(card.index(), Self::CUT_OFF);
        }
    }
}
