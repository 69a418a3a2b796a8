//! A hand of cards in age order, and sets of its slots.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::card::write_cards;
use super::{Card, CardSet, lanes, mask_set};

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

    /// A 1 in the byte of each slot.
    #[inline(always)]
    pub(crate) const fn spread(self) -> u64 {
        (self.0 as u64 * 0x0008_1020_4081) & ONES
    }

    /// Whether the slot is in the set.
    #[inline]
    pub const fn contains(self, slot: Slot) -> bool {
        slot.0 < 8 && self.0 >> slot.0 & 1 != 0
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
}

mask_set!(Slots, Slot, Slot);

/// A 1 in each byte that can hold a card.
const ONES: u64 = 0x0101_0101_0101;

/// Up to six small numbers in order, one a byte from the lowest; the top byte counts them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub(super) struct Row([u8; 8]);

impl Row {
    /// Fills unused bytes. No card set has this bit, so set tests need not know the length.
    const VACANT: u64 = 31;
    pub(super) const EMPTY: Self = Self::of(Self::VACANT * 0x0001_0101_0101_0101);

    #[inline(always)]
    const fn of(word: u64) -> Self {
        Self(word.to_le_bytes())
    }

    #[inline(always)]
    const fn word(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    /// The first `len` bytes of `bytes`, whose others are ignored.
    #[inline]
    fn new(bytes: u64, len: usize) -> Self {
        let used = (1 << (8 * len)) - 1;
        Self::of(bytes & used | Self::EMPTY.word() & !used | (len as u64) << 56)
    }

    /// The `len` numbers from `first` up.
    #[inline]
    pub(super) fn counting(first: u8, len: usize) -> Self {
        Self::new(u64::from(first) * ONES + 0x0504_0302_0100, len)
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.0[7] as usize
    }

    #[inline]
    pub(super) const fn get(&self, index: usize) -> u8 {
        self.0[index % 8]
    }

    #[inline]
    pub(super) fn push(&mut self, value: u8) {
        debug_assert!(self.len() < MAX_HAND);
        *self = Self::of(
            (self.word() ^ (Self::VACANT ^ u64::from(value)) << (8 * self.len())) + (1 << 56),
        );
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) {
        debug_assert!(index < self.len());
        let moving = (1 << (8 * MAX_HAND)) - (1 << (8 * index));
        *self = Self::of((self.word() & !moving | self.word() >> 8 & moving) - (1 << 56));
    }

    /// A removal and then a push, in a row of `len` numbers. Two rows can so share their masks.
    #[inline(always)]
    pub(super) fn replace(&mut self, index: usize, len: usize, value: u8) {
        debug_assert!(index < len && len == self.len());
        let last = 1 << (8 * (len - 1));
        let moving = last - (1 << (8 * index));
        let staying = !(moving | (last * 0xff));
        *self =
            Self::of(self.word() & staying | self.word() >> 8 & moving | (last * u64::from(value)));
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
        (cards.len() <= MAX_HAND).then(|| Self::of(cards))
    }

    #[inline]
    pub(super) fn of(cards: &[Card]) -> Self {
        let bytes = (cards.iter().rev()).fold(0, |bytes, card| bytes << 8 | card.index() as u64);
        Self(Row::new(bytes, cards.len()))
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
        Card::from_index((self.0.word() >> (8 * slot.index())) as u8 as usize)
    }

    /// The slots that hold one of these faces.
    #[inline(always)]
    pub fn slots(self, faces: CardSet) -> Slots {
        let lacking = |bytes| lanes::zeros(lanes::one_hot(bytes).map(|face| face & faces.bits()));
        let mut slots = lacking(self.0.word() as u32) ^ 0xf;
        if self.len() > 4 {
            slots |= (!lacking((self.0.word() >> 32) as u32) & 3) << 4;
        }
        Slots(slots)
    }

    /// The faces in the hand.
    #[inline(always)]
    pub fn faces(self) -> CardSet {
        let face = |i| 1u32.wrapping_shl(self.0.get(i).into());
        let mut faces = face(0) | face(1) | face(2) | face(3);
        if self.len() > 4 {
            faces |= face(4) | face(5);
        }
        CardSet::from_bits(faces)
    }

    /// The cards, oldest first.
    #[inline]
    pub fn cards(self) -> impl DoubleEndedIterator<Item = Card> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |i| Card::from_index(self.0.get(i).into()))
    }

    /// Whether there are more than `count` cards. This and the next read no more than a byte.
    #[inline(always)]
    pub(crate) fn exceeds(&self, count: usize) -> bool {
        self.0.len() > count
    }

    /// The index of the card in a slot, or 31 if the slot is vacant.
    #[inline(always)]
    pub(crate) fn byte(&self, slot: usize) -> u8 {
        self.0.get(slot)
    }

    /// A 1 in the byte of each slot whose card the hand holds again. Vacant slots may get one too.
    #[inline(always)]
    pub(crate) fn repeats(self) -> u64 {
        let cards = self.0.word() & (ONES * 0xff);
        // Cards are below 32, so adding 31 to a difference sets bit 5 unless there is none.
        let differs =
            |by: u32| (cards ^ (cards >> by | cards << (48 - by))).wrapping_add(ONES * 31);
        let both_ways = |by: u32| {
            let bits = differs(by) & (ONES << 5);
            bits & (bits << by | bits >> (48 - by))
        };
        !(both_ways(8) & both_ways(16) & differs(24)) >> 5 & ONES
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, slot: Slot, len: usize, card: Card) {
        self.0.replace(slot.index(), len, card.index() as u8);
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
