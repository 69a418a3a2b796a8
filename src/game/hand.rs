//! A hand of cards in age order, and sets of its slots.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::card::{set_operators, write_cards};
use super::{Card, CardSet};

/// The most cards in a hand: hanab.live's five and its option of one more.
pub(crate) const MAX_HAND: usize = 6;

/// A place in a hand. Slot 0 holds the oldest card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Slot(u8);

impl Slot {
    /// The slot with this index. The engine refuses a move from a slot that holds no card.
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

/// A set of slots of one hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slots(u8);

impl Slots {
    /// No slot.
    pub const EMPTY: Self = Self(0);

    /// The set of one slot.
    #[inline]
    pub const fn of(slot: Slot) -> Self {
        Self(1 << slot.0)
    }

    /// Every slot of a hand of `len` cards.
    #[inline]
    pub const fn below(len: usize) -> Self {
        Self(((1u32 << len) - 1) as u8)
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The mask, with slot 0 in the lowest bit.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether the slot is in the set.
    #[inline]
    pub const fn contains(self, slot: Slot) -> bool {
        slot.0 < 8 && self.0 >> slot.0 & 1 != 0
    }

    /// Whether the set has no slot.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of slots.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The slot of the oldest card.
    #[inline]
    pub const fn oldest(self) -> Option<Slot> {
        if self.0 == 0 {
            None
        } else {
            Some(Slot(self.0.trailing_zeros() as u8))
        }
    }

    /// The slot of the newest card.
    #[inline]
    pub const fn newest(self) -> Option<Slot> {
        if self.0 == 0 {
            None
        } else {
            Some(Slot(self.0.ilog2() as u8))
        }
    }

    /// The same cards' slots once the card in `slot` has left the hand.
    #[inline]
    pub const fn after_removing(self, slot: Slot) -> Self {
        let older = Self::below(slot.index()).0;
        Self(self.0 & older | self.0 >> 1 & !older)
    }

    /// The slots, oldest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Slot> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let slot = Self(rest).oldest()?;
            rest &= rest - 1;
            Some(slot)
        })
    }
}

set_operators!(Slots);

/// Up to six small numbers in order, one a byte from the lowest; the top byte counts them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Row(u64);

impl Row {
    /// Fills unused bytes. No card set has this bit, so set tests need not know the length.
    const VACANT: u64 = 31;
    pub(super) const EMPTY: Self = Self(Self::VACANT * 0x0001_0101_0101_0101);

    #[inline]
    pub(super) const fn len(self) -> usize {
        (self.0 >> 56) as usize
    }

    #[inline]
    pub(super) const fn get(self, index: usize) -> u8 {
        (self.0 >> (8 * index)) as u8
    }

    #[inline]
    pub(super) fn push(&mut self, value: u8) {
        debug_assert!(self.len() < MAX_HAND);
        self.0 = (self.0 ^ (Self::VACANT ^ u64::from(value)) << (8 * self.len())) + (1 << 56);
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) {
        debug_assert!(index < self.len());
        let moving = (1 << (8 * MAX_HAND)) - (1 << (8 * index));
        self.0 = (self.0 & !moving | self.0 >> 8 & moving) - (1 << 56);
    }
}

/// The cards of one hand, oldest first, packed a byte each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hand(Row);

impl Hand {
    /// A hand with no cards.
    pub const EMPTY: Self = Self(Row::EMPTY);

    /// The hand of these cards, oldest first, unless there are more than six.
    pub fn new(cards: &[Card]) -> Option<Self> {
        (cards.len() <= MAX_HAND).then(|| {
            let mut hand = Self::EMPTY;
            cards.iter().for_each(|&card| hand.push(card));
            hand
        })
    }

    /// The number of cards.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.len()
    }

    /// Whether the hand has no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The card in a slot. Panics if the slot is empty.
    #[inline]
    pub const fn card(self, slot: Slot) -> Card {
        assert!(slot.index() < self.len());
        Card::from_index(self.0.get(slot.index()) as usize)
    }

    /// The slots that hold one of these faces.
    #[inline]
    pub fn slots(self, faces: CardSet) -> Slots {
        let holds = |i| faces.bits().wrapping_shr(self.0.get(i).into()) & 1;
        Slots((0..MAX_HAND).fold(0, |slots, i| slots | holds(i) << i) as u8)
    }

    /// The faces in the hand.
    #[inline]
    pub fn faces(self) -> CardSet {
        let face = |i| 1u32.wrapping_shl(self.0.get(i).into());
        CardSet::from_bits((0..MAX_HAND).fold(0, |faces, i| faces | face(i)))
    }

    /// The cards, oldest first.
    #[inline]
    pub fn cards(self) -> impl DoubleEndedIterator<Item = Card> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |i| Card::from_index(self.0.get(i).into()))
    }

    #[inline]
    pub(crate) fn push(&mut self, card: Card) {
        self.0.push(card.index() as u8);
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: Slot) {
        self.0.remove(slot.index());
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cards(f, self.cards())
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
