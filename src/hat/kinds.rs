//! What the stacks and discards make of a card.

use std::ops::{BitAnd, BitOr, Not};

use crate::game::{Card, CardSet, Rank, Table};

/// Where a face stands against its stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Status {
    /// A copy is on the stack.
    Played,
    /// A lower card of the suit has lost every copy.
    CutOff,
    /// The next card of the stack.
    Playable,
    /// Needed, but not yet.
    Later,
}

impl Status {
    pub(crate) const ALL: [Self; 4] = [Self::Played, Self::CutOff, Self::Playable, Self::Later];
}

/// A set of *kinds* of card. A kind is a face in one of eight *standings*: its [`Status`], and
/// whether it is spare, that is, whether two or more copies are outside the discards.
///
/// A position gives each face one standing, so it is a `Kinds` too, and a filter is applied to
/// every face at once by intersecting the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Kinds([CardSet; Self::STANDINGS]);

impl Kinds {
    pub(crate) const STANDINGS: usize = 8;
    pub(crate) const NONE: Self = Self([CardSet::EMPTY; Self::STANDINGS]);
    pub(crate) const ANY: Self = Self([CardSet::ALL; Self::STANDINGS]);

    fn by_standing(faces: impl Fn(usize) -> CardSet) -> Self {
        Self(std::array::from_fn(faces))
    }

    fn standings(wanted: impl Fn(usize) -> bool) -> Self {
        Self::by_standing(|i| CardSet::only_if(wanted(i), CardSet::ALL))
    }

    /// The kind of every face on this table.
    #[inline]
    pub(crate) fn on(table: &Table) -> Self {
        let spare = table.undiscarded().several();
        let (played, playable, needed) = (table.played(), table.playable(), table.needed());
        let cut_off = CardSet::ALL - played - playable - needed;
        let statuses = [played, cut_off, playable, needed - playable];
        Self(std::array::from_fn(|i| {
            if i < 4 {
                statuses[i] - spare
            } else {
                statuses[i - 4] & spare
            }
        }))
    }

    /// One kind.
    pub(crate) fn one(card: Card, status: Status, spare: bool) -> Self {
        let mut one = Self::NONE;
        one.0[status as usize + 4 * usize::from(spare)] = CardSet::of(card);
        one
    }

    pub(crate) fn status(status: Status) -> Self {
        Self::standings(|i| i % 4 == status as usize)
    }

    pub(crate) fn playable() -> Self {
        Self::status(Status::Playable)
    }

    /// Played already, or cut off.
    pub(crate) fn worthless() -> Self {
        Self::status(Status::Played) | Self::status(Status::CutOff)
    }

    pub(crate) fn spare() -> Self {
        Self::standings(|i| i >= 4)
    }

    /// The last copy of a needed card.
    pub(crate) fn critical() -> Self {
        !Self::worthless() & !Self::spare()
    }

    /// These faces, whatever their standing.
    pub(crate) fn faces(faces: CardSet) -> Self {
        Self([faces; Self::STANDINGS])
    }

    pub(crate) fn ranks(ranks: impl IntoIterator<Item = u8>) -> Self {
        let of_rank = |rank| Self::faces(CardSet::of_rank(Rank::new(rank)));
        ranks
            .into_iter()
            .map(of_rank)
            .fold(Self::NONE, BitOr::bitor)
    }

    /// The faces that have a kind in both sets.
    #[inline]
    pub(crate) fn among(&self, other: &Self) -> CardSet {
        (0..Self::STANDINGS).fold(CardSet::EMPTY, |faces, i| faces | self.0[i] & other.0[i])
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        !self.among(other).is_empty()
    }

    /// The faces that have this standing.
    #[inline]
    pub(crate) fn with(&self, status: Status, spare: bool) -> CardSet {
        self.0[status as usize + 4 * usize::from(spare)]
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::by_standing(|i| self.0[i] & other.0[i])
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::by_standing(|i| self.0[i] | other.0[i])
    }
}

impl Not for Kinds {
    type Output = Self;

    fn not(self) -> Self {
        Self::by_standing(|i| CardSet::ALL - self.0[i])
    }
}
