//! The best scores of many deals.

use serde::{Deserialize, Serialize};

use super::charges::Charges;
use super::examples::Examples;
use super::{Estimate, Histogram};
use crate::solver::ReasonKind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bound {
    /// The highest score that a line was found for.
    pub(crate) best: Histogram,
    /// The highest score not ruled out.
    pub(crate) upper: Histogram,
    pub(crate) unresolved: u64,
    /// The points short of the maximum, by the simplest argument for them.
    pub(crate) reasons: Charges<ReasonKind>,
    /// The counting reasons that the independent checker confirmed.
    pub(crate) certified: u64,
    pub(crate) examples: Examples<ReasonKind>,
}

impl Bound {
    #[inline]
    pub(super) fn add(&mut self, best: u8, upper: u8) {
        self.best.add(best);
        self.upper.add(upper);
        self.unresolved += u64::from(best != upper);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.best.merge(&other.best);
        self.upper.merge(&other.upper);
        self.unresolved += other.unresolved;
        self.reasons.merge(other.reasons);
        self.certified += other.certified;
        self.examples.merge(other.examples);
    }

    /// Each kind of reason with its number of deals, commonest first.
    pub(crate) fn kinds(&self) -> Vec<(ReasonKind, u64)> {
        let kinds = self.reasons.iter();
        let mut kinds: Vec<_> = kinds.map(|(&kind, charge)| (kind, charge.games)).collect();
        kinds.sort_by_key(|&(_, deals)| std::cmp::Reverse(deals));
        kinds
    }

    /// A figure of the scores found, with an interval that reaches that of the scores still possible.
    pub(super) fn widened(&self, figure: impl Fn(&Histogram) -> Estimate) -> Estimate {
        let (found, possible) = (figure(&self.best), figure(&self.upper));
        Estimate {
            high: possible.high.max(found.high),
            ..found
        }
    }
}
