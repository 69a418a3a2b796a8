//! What each clue means in the three dialects.

use crate::game::{Clue, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Aww,
    Rainbow,
    Sob,
}

/// What a clue says besides its literal content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Play this slot.
    Play(Slot),
    /// Play this slot, and the next player plays their newest card.
    DoublePlay(Slot),
    /// The oldest unmarked card is critical.
    Save,
    /// To the next player, a pass. To the one after, both chops are the same card.
    Spare,
}

const FIVE: Clue = Clue::Rank(5);

impl Dialect {
    pub(super) fn save(self) -> Clue {
        match self {
            Self::Aww => Clue::Colour(0),
            Self::Rainbow => Clue::Colour(1),
            Self::Sob => FIVE,
        }
    }

    pub(super) fn spare(self, hand_size: usize) -> Clue {
        match (self, hand_size) {
            (Self::Sob, 5) => Clue::Rank(1),
            (Self::Sob, _) => Clue::Colour(0),
            _ => FIVE,
        }
    }

    /// Colours point from the oldest card, the last colour first.
    #[inline]
    pub(super) fn colour_pointer(self, slot: Slot) -> Option<Clue> {
        Some(Clue::Colour(4 - slot.index() as u8)).filter(|&clue| clue != self.save())
    }

    /// Ranks point from the newest of the `len` cards held.
    #[inline]
    pub(super) fn rank_pointer(self, slot: Slot, len: usize, hand_size: usize) -> Option<Clue> {
        let clue = Clue::Rank((len - slot.index()) as u8);
        (clue != FIVE && clue != self.spare(hand_size)).then_some(clue)
    }

    /// The meaning of a clue to a hand of `len` cards, unless it points outside the hand.
    #[inline(always)]
    pub(super) fn meaning(self, clue: Clue, len: usize, hand_size: usize) -> Option<Meaning> {
        let held = |index: Option<usize>| index.filter(|&index| index < len).map(Slot::new);
        match clue {
            _ if clue == self.save() => Some(Meaning::Save),
            _ if clue == self.spare(hand_size) => Some(Meaning::Spare),
            Clue::Colour(colour) => held(4usize.checked_sub(colour.into())).map(Meaning::Play),
            Clue::Rank(rank) => held(len.checked_sub(rank.into())).map(match self {
                Self::Sob => Meaning::DoublePlay,
                _ => Meaning::Play,
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pointer_is_read_as_the_slot_that_it_was_chosen_for() {
        for dialect in [Dialect::Aww, Dialect::Rainbow, Dialect::Sob] {
            for (len, size) in [(5, 5), (4, 5), (4, 4), (3, 4)] {
                for slot in (0..len).map(Slot::new) {
                    let pointers = [
                        dialect.colour_pointer(slot),
                        dialect.rank_pointer(slot, len, size),
                    ];
                    assert_ne!(pointers, [None, None]);
                    for clue in pointers.into_iter().flatten() {
                        let read = dialect.meaning(clue, len, size).unwrap();
                        assert!([Meaning::Play(slot), Meaning::DoublePlay(slot)].contains(&read));
                    }
                }
            }
        }
    }
}
