//! What a convention's clues have told a seat of its own cards.

use super::Known;
use crate::game::{CardSet, MAX_HAND, Rules, Slot};

/// A seat's notes on its own cards. A card with no note may be any face of any deck, and a
/// hand is not shortened when the deck runs out.
pub(crate) struct Notes {
    known: Known,
    /// The turn of each card's latest note, or else 0; and spare places, as in [`Known`].
    turns: [u8; 2 * MAX_HAND],
}

impl Notes {
    #[inline]
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            known: Known::new(rules.hand_size(), CardSet::ALL),
            turns: [0; 2 * MAX_HAND],
        }
    }

    #[inline(always)]
    pub(crate) fn known(&self) -> &Known {
        &self.known
    }

    /// Notes on this turn that a card is one of these faces.
    #[inline(always)]
    pub(crate) fn write(&mut self, turn: usize, slot: Slot, faces: CardSet) {
        self.known.restrict(slot, faces);
        self.turns[slot.index()] = turn as u8;
    }

    /// The turn of the latest note on a card, if it has one.
    #[inline(always)]
    pub(crate) fn turn(&self, slot: Slot) -> Option<usize> {
        Some(self.turns[slot.index()].into()).filter(|&turn| turn > 0)
    }

    /// Follows a card out of the hand.
    #[inline(always)]
    pub(crate) fn spend(&mut self, slot: Slot) {
        self.known.replace(slot, Some(CardSet::ALL));
        let gap = slot.index();
        self.turns.copy_within(gap + 1..gap + 1 + MAX_HAND, gap);
    }
}
