//! How many deals had each score.

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, Moments};
use crate::game::Card;

/// A count for each number of points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Histogram(pub(crate) [u64; Card::COUNT + 1]);

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, score: u8) {
        self.0[usize::from(score)] += 1;
    }

    /// Adds this score until there are `total`.
    pub(super) fn fill(&mut self, score: u8, total: u64) {
        self.0[usize::from(score)] += total - self.total();
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }

    pub(crate) fn count(&self, score: u8) -> u64 {
        self.0.get(usize::from(score)).copied().unwrap_or(0)
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The scores that occur, lowest first, with their counts.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (u8, u64)> + Clone + use<> {
        let counts = self.0.into_iter().enumerate();
        counts
            .filter(|&(_, count)| count > 0)
            .map(|(score, count)| (score as u8, count))
    }

    pub(super) fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        for (score, count) in self.iter() {
            moments.add(score.into(), count);
        }
        moments
    }

    /// The mean of scores that cannot pass `max`.
    pub(crate) fn mean(&self, max: u8) -> Estimate {
        self.moments().mean(self.total()).within(0.0, max.into())
    }

    pub(crate) fn share(&self, score: u8) -> Estimate {
        Estimate::share(self.count(score), self.total())
    }
}
