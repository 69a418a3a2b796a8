//! The order of a deck, and shuffling.

use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Card;
use super::card::write_cards;

/// The most cards in a deck.
pub(crate) const MAX_DECK: usize = 64;

/// A card's place in the deal, from 0 at the top, opening hands included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Order(pub(super) u8);

impl Order {
    /// The place, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Every card of a variant, top of the deck first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Deal {
    cards: [Card; MAX_DECK],
    pub(super) len: u8,
}

impl Deal {
    pub(crate) fn unchecked(cards: impl Iterator<Item = Card>) -> Self {
        let mut deal = Self {
            cards: [Card::from_index(0); MAX_DECK],
            len: 0,
        };
        for card in cards {
            deal.cards[usize::from(deal.len)] = card;
            deal.len += 1;
        }
        deal
    }

    /// The cards, top first.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.len.into()]
    }

    #[inline]
    pub(super) fn card(&self, order: u8) -> Card {
        self.cards[usize::from(order) % MAX_DECK]
    }

    #[inline]
    pub(crate) fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.cards[..self.len.into()]
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cards(f, self.cards().iter().copied())
    }
}

impl fmt::Debug for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// Unbiased shuffles from a ChaCha8 stream. Written out here because `rand` may change its own.
pub(crate) struct Shuffler(ChaCha8Rng);

impl Shuffler {
    /// Stream `index` of `seed`. Deals use `purpose` 0; any other keeps clear of them.
    #[inline]
    pub(crate) fn new(seed: u64, purpose: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&purpose.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(index);
        Self(rng)
    }

    /// A uniform number below `bound`, by Lemire's multiply and reject.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i as u32 + 1) as usize);
        }
    }
}
