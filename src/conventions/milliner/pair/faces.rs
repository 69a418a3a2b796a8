//! A number for each face, and what matters about a face.

use super::lanes::Lanes;
use crate::game::{Card, CardSet, Copies, Rank, Suit, Table};

/// By [`Card::index`].
pub type ByFace = Lanes<2>;

impl ByFace {
    /// 1 for these faces.
    #[inline(always)]
    pub fn of(faces: CardSet) -> Self {
        let mut flags = Self::ZERO;
        for (it, flag) in flags.iter_mut().enumerate() {
            *flag = f32::from(faces.bits() & 1 << it != 0);
        }
        flags
    }

    /// The faces whose number is not zero.
    #[inline(always)]
    pub fn faces(&self) -> CardSet {
        CardSet::from_bits(self.nonzero().bits() as u32)
    }

    /// The number of each.
    #[inline(never)]
    pub fn counts(copies: Copies) -> Self {
        let mut counts = Self::ZERO;
        (0..Card::COUNT).for_each(|it| counts[it] = copies.count(Card::from_index(it)).into());
        counts
    }

    /// Scaled to a sum of 1, unless all are zero.
    #[inline(always)]
    pub fn shares(self) -> Self {
        self * (1.0 / (self.sum() + 1e-20))
    }

    /// Each face's number, at the face above it.
    #[inline(always)]
    pub fn raised(self) -> Self {
        let mut raised = Self::ZERO;
        raised[Suit::COUNT..Card::COUNT].copy_from_slice(&self[..Card::COUNT - Suit::COUNT]);
        raised
    }

    /// 1 less each.
    #[inline(always)]
    pub fn lacking(self) -> Self {
        Self::all(1.0) - self
    }

    /// The chance that a hand holds each face, roughly, from those of its cards.
    #[inline(always)]
    pub fn held(cards: &[Self]) -> Self {
        let lacks = |all: Self, card: &Self| all * card.lacking();
        cards.iter().fold(Self::ZERO.lacking(), lacks).lacking()
    }
}

/// The number of traits.
pub const TRAITS: usize = 16;
/// The places of some.
pub const NEEDED: usize = 0;
/// It fits now.
pub const FITS: usize = 1;
/// It fits once one more card is played.
pub const NEXT: usize = 2;
/// It is a last copy.
pub const CRITICAL: usize = 3;
/// It is no last copy, but none is known to be in the other hand.
pub const AT_RISK: usize = 4;
/// Those before this do not name a suit.
pub const SUITLESS: usize = 11;

/// What matters about each face of one hand. Trash has no trait.
pub struct Traits {
    /// For each trait, how far each face has it.
    pub faces: [ByFace; TRAITS],
    by_face: [Lanes<1>; Card::COUNT],
}

impl Traits {
    /// `other` is the chance that the other hand holds each face.
    #[inline(never)]
    pub fn new(table: &Table, other: ByFace) -> Self {
        let (needed, critical) = (table.needed(), table.critical());
        let of = |faces: CardSet| ByFace::of(faces & needed);
        let fits = table.playable();
        let plenty = (ByFace::counts(table.undiscarded()) - 2.0).clamp(0.0, 1.0);
        let risk = (plenty * 0.7).lacking();
        let rank = |number| of(CardSet::of_rank(Rank::new(number)));
        let suit = |index| of(CardSet::of_suit(Suit::new(index)));
        let faces = [
            of(needed),
            of(fits),
            of(fits.successors()),
            of(critical),
            of(needed - critical) * other.lacking() * risk,
            of(needed) * other,
            of(needed - fits) * other.raised(),
            rank(2),
            rank(3),
            rank(4),
            rank(5),
            suit(0),
            suit(1),
            suit(2),
            suit(3),
            suit(4),
        ];
        let mut by_face = [Lanes::ZERO; Card::COUNT];
        for card in needed.iter() {
            for (it, of_faces) in faces.iter().enumerate() {
                by_face[card.index()][it] = of_faces[card.index()];
            }
        }
        Self { faces, by_face }
    }

    /// Those of one card.
    #[inline(always)]
    pub fn of(&self, card: Card) -> &Lanes<1> {
        &self.by_face[card.index()]
    }

    /// Their means, for a card with these chances.
    #[inline(never)]
    pub fn mean(&self, chances: &ByFace) -> Lanes<1> {
        let mut sums = [Lanes::ZERO; 3];
        for (face, &row) in self.by_face.iter().enumerate() {
            sums[face % 3] = sums[face % 3] + row * chances[face];
        }
        sums[0] + sums[1] + sums[2]
    }

    /// The factor of each face, about e to the sum of its traits times their `worth`.
    #[inline(always)]
    pub fn factors(&self, worth: &[f32]) -> ByFace {
        let mut sums = ByFace::ZERO;
        for (&faces, &worth) in self.faces.iter().zip(worth) {
            sums = sums + faces * worth;
        }
        // The platforms' `exp` differ in the last bit.
        let root = sums.clamp(-12.0, 12.0) * (1.0 / 256.0) + 1.0;
        (0..8).fold(root, |power, _| power * power)
    }
}
