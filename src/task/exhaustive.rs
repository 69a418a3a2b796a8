//! The best score of every deal of a small deck.

use anyhow::{Result, anyhow, ensure};
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use super::request::{Error, RuleChoices};
use super::side::USUAL_PLAYERS;
use crate::analysis::{Counted, Exhaustive, Work};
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
    /// The deck's deals, of which a command that was interrupted has counted only some.
    pub(crate) all_deals: u64,
}

/// Counts the deals with each best score. Part of the count is no fair sample of it, so cancelling
/// gives an error.
pub fn exhaustive(request: ExhaustiveRequest) -> Result<DealCount, Error> {
    let count = || {
        let (mut counted, ..) = request.start()?;
        let result = request.go_on(&mut counted, |_| ())?;
        ensure!(!request.work.hook.is_cancelled(), "the count was cancelled");
        Ok(result)
    };
    count().map_err(Error::new)
}

impl ExhaustiveRequest {
    /// An empty count, the number of deals, and roughly the seconds that one core needs for them.
    pub(crate) fn start(&self) -> Result<(Counted, u64, f64)> {
        let rules = (self.rules).rules(Variant::standard(), USUAL_PLAYERS, Options::DEFAULT)?;
        let all = Exhaustive::new(&rules).map_err(|error| {
            anyhow!(
                "{error}. Sample it with --deals N, or name a smaller deck with --suits and --copies"
            )
        })?;
        Ok((all.start(), all.deals(), all.seconds()))
    }

    /// Takes that count to its end, or until the hook cancels it. `each` sees it as it grows.
    pub(crate) fn go_on(
        &self,
        counted: &mut Counted,
        mut each: impl FnMut(&Counted) + Send,
    ) -> Result<DealCount> {
        let rules = counted.rules.clone();
        let all = Exhaustive::new(&rules)?;
        let (all_deals, progress) = (all.deals(), self.work.hook.counter("deals"));
        let (left, progress) = (all_deals.saturating_sub(counted.deals()), &progress);
        all.count(counted, self.work.clone(), move |counted, deals| {
            progress(deals, left);
            each(counted);
        });
        Ok(DealCount {
            rules,
            histogram: counted.histogram.clone(),
            all_deals,
        })
    }
}

impl DealCount {
    pub(crate) fn max(&self) -> usize {
        self.histogram.len() - 1
    }

    pub(crate) fn deals(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The deals that were never counted.
    pub(crate) fn missing(&self) -> u64 {
        self.all_deals.saturating_sub(self.deals())
    }

    /// The least and the most share of all deals that can allow the maximum.
    pub(crate) fn winnable(&self) -> [f64; 2] {
        let known = self.histogram[self.max()];
        [known, known + self.missing()].map(|deals| deals as f64 / self.all_deals as f64)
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
        // Part of a count is no fair sample, so it has no mean.
        let is_whole = self.missing() == 0;
        let mut object = json!({
            "deals": self.deals(),
            "max": self.max(),
            "mean_best": is_whole.then(|| self.mean()),
            "winnable": is_whole.then(|| self.share(self.max())),
            "unresolved": 0,
            "histogram": self.scores().map(entry).collect::<Map<_, _>>(),
            "exhaustive": true,
            "players": self.rules.players(),
            "variant": self.rules.variant().name(),
            "rules": self.rules.to_string(),
        });
        if !is_whole {
            object["all_deals"] = json!(self.all_deals);
            object["winnable_interval"] = json!(self.winnable());
        }
        object.serialize(to)
    }
}
