//! The information code of Cox et al. (2015): a card's value is the block that it falls in.

use crate::game::{Card, CardSet};

/// The faces that a card may publicly be, cut into at most `modulus` blocks.
///
/// The dead faces form the first block. Live ones follow in card order, alone for as long as the
/// rest still fit in blocks of eight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blocks {
    live: CardSet,
    dead: CardSet,
    singles: usize,
    width: usize,
}

impl Blocks {
    #[inline]
    pub(crate) fn new(candidates: CardSet, dead: CardSet, modulus: u8) -> Self {
        let (live, dead) = (candidates - dead, candidates & dead);
        let (entries, modulus) = (live.len() + usize::from(!dead.is_empty()), modulus.into());
        let width = entries.div_ceil(modulus).max(8);
        let singles = ((width * modulus - entries) / (width - 1)).min(modulus);
        Self {
            live,
            dead,
            singles,
            width,
        }
    }

    /// The block of the entry with this index, where all dead faces together are one entry.
    #[inline]
    fn of_entry(&self, entry: usize) -> u8 {
        (entry.min(self.singles) + entry.saturating_sub(self.singles) / self.width) as u8
    }

    /// The value of a hand whose target is this card, which is one of the candidates.
    #[inline]
    pub(crate) fn value(&self, card: Card) -> u8 {
        if self.dead.contains(card) {
            return 0;
        }
        let lower = self.live.bits() & (CardSet::of(card).bits() - 1);
        self.of_entry(lower.count_ones() as usize + usize::from(!self.dead.is_empty()))
    }

    /// The candidates that have this value.
    #[inline]
    pub(crate) fn faces(&self, value: u8) -> CardSet {
        (self.live | self.dead)
            .iter()
            .filter(|&card| self.value(card) == value)
            .collect()
    }
}
