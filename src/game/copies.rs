//! A count for every face.

use std::fmt;

use super::{Card, CardSet};

/// How many copies there are of each face, up to [`Copies::MAX`].
///
/// The counts are binary numbers held in three bit planes, so that "any left" and "more than one
/// left" come out for all faces at once.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Copies([u32; 3]);

impl Copies {
    /// The most copies of one face.
    pub const MAX: u8 = 7;

    pub(crate) const NONE: Self = Self([0; 3]);

    /// The copies of one face.
    #[inline]
    pub fn count(self, card: Card) -> u8 {
        let [ones, twos, fours] = self.0.map(|plane| (plane >> card.index() & 1) as u8);
        ones | twos << 1 | fours << 2
    }

    /// The faces with at least one copy.
    #[inline]
    pub fn any(self) -> CardSet {
        CardSet::from_bits(self.0[0] | self.0[1] | self.0[2])
    }

    /// The faces with at least two copies.
    #[inline]
    pub fn several(self) -> CardSet {
        CardSet::from_bits(self.0[1] | self.0[2])
    }

    /// The copies of all these faces together.
    #[inline]
    pub fn total(self, faces: CardSet) -> u32 {
        let [ones, twos, fours] = self.0.map(|plane| (plane & faces.bits()).count_ones());
        ones + 2 * twos + 4 * fours
    }

    /// Adds one copy of each face, none of which may be at the maximum.
    #[inline]
    pub fn add(&mut self, faces: CardSet) {
        let mut carry = faces.bits();
        for plane in &mut self.0 {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
        }
        debug_assert_eq!(carry, 0);
    }

    /// Takes away one copy of each face that has any.
    #[inline]
    pub fn remove(&mut self, faces: CardSet) {
        let mut borrow = (faces & self.any()).bits();
        for plane in &mut self.0 {
            (*plane, borrow) = (*plane ^ borrow, !*plane & borrow);
        }
    }

    #[inline]
    pub(crate) fn without(mut self, card: Card) -> Self {
        self.remove(CardSet::of(card));
        self
    }

    /// Every copy, in sorted order.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        let copies = move |card| std::iter::repeat_n(card, self.count(card).into());
        self.any().iter().flat_map(copies)
    }
}

impl fmt::Debug for Copies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cards()).finish()
    }
}
