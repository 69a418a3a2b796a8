//! Chances as whole numbers of wins, so that sums and comparisons are exact.

/// A chance times its position's scale, which in the table's view is the number of orders of the deck.
pub(super) type Wins = u128;

/// The most undrawn cards: 27! is the last factorial that fits the 96 bits of a stored bound.
pub(crate) const MAX_UNDRAWN: usize = 27;

/// The orders of this many cards.
#[inline]
pub(super) fn orders(cards: usize) -> Wins {
    const FACTORIALS: [Wins; MAX_UNDRAWN + 1] = {
        let (mut table, mut cards) = ([1; MAX_UNDRAWN + 1], 1);
        while cards <= MAX_UNDRAWN {
            table[cards] = table[cards - 1] * cards as Wins;
            cards += 1;
        }
        table
    };
    FACTORIALS[cards]
}

/// What is proven of a number of wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) low: Wins,
    pub(super) high: Wins,
}

impl Bounds {
    #[inline]
    pub(super) fn exactly(wins: Wins) -> Self {
        let (low, high) = (wins, wins);
        Self { low, high }
    }

    #[inline]
    pub(super) fn at_most(high: Wins) -> Self {
        Self { low: 0, high }
    }

    #[inline]
    pub(super) fn is_exact(self) -> bool {
        self.low == self.high
    }

    /// Whether a search can stop: the value is known, or is no better than `alpha`.
    #[inline]
    pub(super) fn settles(self, alpha: Wins) -> bool {
        self.high <= self.low.max(alpha)
    }

    /// What two proofs about the same position give together.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        debug_assert!(low <= high, "{self:?} contradicts {other:?}");
        Self { low, high }
    }

    /// The better of two moves.
    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        let (low, high) = (self.low.max(other.low), self.high.max(other.high));
        Self { low, high }
    }

    /// Adds an outcome that can come about in `ways` ways.
    #[inline]
    pub(super) fn plus(self, ways: u64, outcome: Self) -> Self {
        Self {
            low: self.low + Wins::from(ways) * outcome.low,
            high: self.high + Wins::from(ways) * outcome.high,
        }
    }

    /// Takes such an outcome out again.
    #[inline]
    pub(super) fn less(self, ways: u64, outcome: Self) -> Self {
        Self {
            low: self.low - Wins::from(ways) * outcome.low,
            high: self.high - Wins::from(ways) * outcome.high,
        }
    }
}
