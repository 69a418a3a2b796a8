//! The ways in which the search skips work, so that tests can see each one used.

/// A reason to leave positions unsearched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// A move was not tried, since its ceiling was too low.
    Moves,
    /// A move was left with draws still open.
    Draws,
    /// Even as solitaire, a draw leaves the cards too late.
    Solitaire,
    /// Too few turns, since a seat holds no needed card.
    IdleSeat,
    /// One suit takes too many turns to go round its holders.
    Suit,
    /// One seat has more cards to play than turns.
    Seat,
    /// Tokens past those that could ever be spent were dropped.
    Tokens,
    /// A hand with trash was not tried with another discard.
    TrashFirst,
    /// Of two suits that stand alike, only one was tried.
    AlikeSuits,
    /// A game with fewer choices raised the lower end of a range.
    Narrowed,
}

impl Cut {
    /// Every kind.
    pub const ALL: [Self; 10] = [
        Self::Moves,
        Self::Draws,
        Self::Solitaire,
        Self::IdleSeat,
        Self::Suit,
        Self::Seat,
        Self::Tokens,
        Self::TrashFirst,
        Self::AlikeSuits,
        Self::Narrowed,
    ];
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cuts(u16);

impl Cuts {
    #[inline(always)]
    pub(super) fn note(&mut self, cut: Cut) {
        self.note_if(true, cut);
    }

    #[inline(always)]
    pub(super) fn note_if(&mut self, holds: bool, cut: Cut) -> bool {
        self.0 |= u16::from(holds) << cut as u16;
        holds
    }

    pub(super) fn has(self, cut: Cut) -> bool {
        self.0 >> cut as u16 & 1 != 0
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
