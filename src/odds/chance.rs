//! A chance as users get it.

use std::cmp::Ordering;

use super::bounds::{Bounds, Wins};

/// The chance of a target score: one exact fraction, or a range that is sure to hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub(super) wins: Bounds,
    pub(super) cases: Wins,
}

impl Chance {
    /// Of a position that is out of reach.
    pub(crate) const UNKNOWN: Self = Self {
        wins: Bounds { low: 0, high: 1 },
        cases: 1,
    };

    pub(super) fn certain(won: bool) -> Self {
        Self {
            wins: Bounds::exactly(won.into()),
            cases: 1,
        }
    }

    /// The chance of whichever of a position's moves is best.
    pub(crate) fn best(moves: impl IntoIterator<Item = Self>) -> Self {
        let better = |a: Self, b: Self| {
            let most = a.cases.max(b.cases);
            Self {
                wins: a.out_of(most).or(b.out_of(most)),
                cases: most,
            }
        };
        moves.into_iter().fold(Self::certain(false), better)
    }

    /// The wins among a multiple of its cases.
    pub(super) fn out_of(&self, cases: Wins) -> Bounds {
        let [low, high] = self.wins().map(|wins| wins * (cases / self.cases));
        Bounds { low, high }
    }

    /// Orders the moves of a position by the least that their chances can be, and then by the most.
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        let cases = self.cases.max(other.cases);
        let [a, b] = [self, other].map(|it| it.out_of(cases));
        (a.low, a.high).cmp(&(b.low, b.high))
    }

    /// Whether no case is won, for sure.
    pub(crate) fn is_nil(&self) -> bool {
        self.wins.high == 0
    }

    /// Whether the range has closed.
    pub fn is_exact(&self) -> bool {
        self.wins.is_exact()
    }

    /// The least and the most cases that are won, out of [`Self::cases`].
    pub fn wins(&self) -> [u128; 2] {
        [self.wins.low, self.wins.high]
    }

    /// The number of equally likely cases: as a rule, the orders of the undrawn cards.
    pub fn cases(&self) -> u128 {
        self.cases
    }

    /// The least and the most that the chance can be. They are equal only if it is exact, and are 0
    /// or 1 only if they are exactly that.
    pub fn interval(&self) -> [f64; 2] {
        let [low, high] = self
            .wins()
            .map(|wins| match wins as f64 / self.cases as f64 {
                share if wins < self.cases => share.min(1f64.next_down()),
                share => share,
            });
        [
            if low == high && !self.is_exact() {
                low.next_down()
            } else {
                low
            },
            high,
        ]
    }

    /// The chance in lowest terms, such as `4/5`, if it is exact.
    pub(crate) fn fraction(&self) -> Option<String> {
        let (mut divisor, mut rest) = (self.cases, self.wins.low);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.is_exact()
            .then(|| format!("{}/{}", self.wins.low / divisor, self.cases / divisor))
    }
}
