//! The best score of every deal of a small deck.

use anyhow::{Result, anyhow, ensure};
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use super::request::{Error, RuleChoices};
use super::side::USUAL_PLAYERS;
use crate::analysis::{Exhaustive, Work};
use crate::game::{Options, Rules, Variant};

/// What [`exhaustive`] is asked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExhaustiveRequest {
    /// The deck and the table. A deck too large to count is refused at once.
    pub rules: RuleChoices,
    /// The memory and the hook. Every score is proven, whatever the budget.
    pub work: Work,
}

/// The result of `bound --exhaustive`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DealCount {
    /// The rules in force.
    pub rules: Rules,
    /// The deals with each best score, from 0 to the maximum.
    pub histogram: Vec<u64>,
}

/// Counts the deals with each best score. Part of the count is no fair sample of it, so cancelling
/// gives an error.
pub fn exhaustive(request: ExhaustiveRequest) -> Result<DealCount, Error> {
    request.run(|_, _| ()).map_err(Error::new)
}

impl ExhaustiveRequest {
    /// `announce` is first told the number of deals, and roughly the seconds that one core needs.
    pub(crate) fn run(self, announce: impl FnOnce(u64, f64)) -> Result<DealCount> {
        let rules = (self.rules).rules(Variant::standard(), USUAL_PLAYERS, Options::DEFAULT)?;
        let all = Exhaustive::new(&rules).map_err(|error| {
            anyhow!(
                "{error}. Sample it with --deals N, or name a smaller deck with --suits and --copies"
            )
        })?;
        announce(all.deals(), all.seconds());
        let progress = self.work.hook.counter("deals");
        let histogram = all.count(self.work.clone(), |deals| progress(deals, all.deals()));
        ensure!(!self.work.hook.is_cancelled(), "the count was cancelled");
        Ok(DealCount { rules, histogram })
    }
}

impl DealCount {
    pub(crate) fn max(&self) -> usize {
        self.histogram.len() - 1
    }

    pub(crate) fn deals(&self) -> u64 {
        self.histogram.iter().sum()
    }

    pub(crate) fn share(&self, score: usize) -> f64 {
        self.histogram[score] as f64 / self.deals() as f64
    }

    /// The scores that occur, lowest first.
    pub(crate) fn scores(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..=self.max()).filter(|&score| self.histogram[score] > 0)
    }

    pub(crate) fn mean(&self) -> f64 {
        let points = |score| score as u128 * u128::from(self.histogram[score]);
        self.scores().map(points).sum::<u128>() as f64 / self.deals() as f64
    }
}

impl Serialize for DealCount {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let entry = |score: usize| (score.to_string(), self.histogram[score].into());
        json!({
            "deals": self.deals(),
            "max": self.max(),
            "mean_best": self.mean(),
            "winnable": self.share(self.max()),
            "unresolved": 0,
            "histogram": self.scores().map(entry).collect::<Map<_, _>>(),
            "exhaustive": true,
            "players": self.rules.players(),
            "variant": self.rules.variant().name(),
            "rules": self.rules.to_string(),
        })
        .serialize(to)
    }
}
