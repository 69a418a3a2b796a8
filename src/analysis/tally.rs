//! What many deals added up to. Every field is an integer, so tallies merge in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimate::Moments;
use super::{Bound, Causes, Estimate, Histogram, Losses};
use crate::conventions::Fouls;
use crate::game::{MAX_PLAYERS, Position, Rules};
use crate::loss::Cause;
use crate::verify::Audit;

/// One team's games, and how they went against the first team's on the same deals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scores {
    pub(crate) scores: Histogram,
    pub(crate) strikeouts: u64,
    /// The deals on which the first team scored more, by its margin.
    pub(crate) behind: Histogram,
    /// The deals on which this team scored more.
    pub(crate) ahead: Histogram,
    /// The first team's perfect games less this team's.
    pub(crate) perfect_gap: Moments,
}

impl Scores {
    #[inline]
    pub(super) fn add(&mut self, end: &Position, first: u8) {
        let (score, max) = (end.score(), end.rules().variant().max_score());
        self.scores.add(score);
        self.strikeouts += u64::from(end.struck_out());
        if score != first {
            let side = if score < first {
                &mut self.behind
            } else {
                &mut self.ahead
            };
            side.add(score.abs_diff(first));
            self.perfect_gap
                .add(i64::from(first == max) - i64::from(score == max), 1);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.scores.merge(&other.scores);
        self.strikeouts += other.strikeouts;
        self.behind.merge(&other.behind);
        self.ahead.merge(&other.ahead);
        self.perfect_gap.merge(other.perfect_gap);
    }
}

/// The result of a [`Study`](super::Study). Teams are numbered from 0 in the order given, and a
/// number past the last panics. A figure that the study was not asked for is NaN.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub(crate) max: u8,
    pub(crate) deals: u64,
    pub(crate) teams: Vec<Scores>,
    pub(crate) bound: Bound,
    pub(crate) losses: Losses,
    pub(crate) audit: Audit,
    /// The serde form is as it was released, and a study of the public API finds no causes.
    #[serde(skip)]
    pub(crate) causes: Causes,
    /// By team and place.
    #[serde(skip)]
    pub(crate) fouls: BTreeMap<(usize, usize), Fouls>,
}

impl Tally {
    pub(super) fn new(rules: &Rules, teams: usize) -> Self {
        Self {
            max: rules.variant().max_score(),
            deals: 0,
            teams: vec![Scores::default(); teams],
            bound: Bound::default(),
            losses: Losses::default(),
            audit: Audit::default(),
            causes: Causes::default(),
            fouls: BTreeMap::new(),
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.deals += other.deals;
        for (scores, more) in self.teams.iter_mut().zip(&other.teams) {
            scores.merge(more);
        }
        self.bound.merge(other.bound);
        self.losses.merge(other.losses);
        self.audit.merge(&other.audit);
        self.causes.merge(other.causes);
        self.add_fouls(other.fouls);
    }

    #[inline]
    pub(super) fn add_fouls(&mut self, fouls: impl IntoIterator<Item = ((usize, usize), Fouls)>) {
        for (key, more) in fouls {
            *self.fouls.entry(key).or_default() += more;
        }
    }

    /// A team's fouls in the places of this mask.
    pub(crate) fn fouls_of(&self, team: usize, places: u8) -> Fouls {
        let mut sum = Fouls::default();
        for place in (0..MAX_PLAYERS).filter(|place| places >> place & 1 != 0) {
            sum += self.fouls.get(&(team, place)).copied().unwrap_or_default();
        }
        sum
    }

    /// The number of deals.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// A team's mean score.
    pub fn mean(&self, team: usize) -> Estimate {
        self.teams[team].scores.mean(self.max)
    }

    /// The share of a team's games that reach the maximum.
    pub fn perfect(&self, team: usize) -> Estimate {
        self.teams[team].scores.share(self.max)
    }

    /// The share of a team's games that end on the last strike.
    pub fn strikeouts(&self, team: usize) -> Estimate {
        Estimate::share(self.teams[team].strikeouts, self.deals)
    }

    /// The first team's score less this team's, paired deal by deal.
    pub fn difference(&self, team: usize) -> Estimate {
        let Scores { behind, ahead, .. } = &self.teams[team];
        let (mut margins, mut losses) = (behind.moments(), ahead.moments());
        losses.sum = -losses.sum;
        margins.merge(losses);
        let max = f64::from(self.max);
        margins.mean(self.deals).within(-max, max)
    }

    /// The first team's share of perfect games less this team's, paired deal by deal.
    pub fn perfect_difference(&self, team: usize) -> Estimate {
        self.teams[team]
            .perfect_gap
            .mean(self.deals)
            .within(-1.0, 1.0)
    }

    /// The mean best score. The interval also covers whatever the solver left open.
    pub fn mean_best(&self) -> Estimate {
        self.bound.widened(|scores| scores.mean(self.max))
    }

    /// The share of deals that allow the maximum. The interval also covers those left open.
    pub fn winnable(&self) -> Estimate {
        self.bound.widened(|scores| scores.share(self.max))
    }

    /// The deals whose best score the solver left open.
    pub fn unresolved_deals(&self) -> u64 {
        self.bound.unresolved
    }

    /// The first team's games with a point that the solver could not place.
    pub fn unresolved_games(&self) -> u64 {
        self.losses.undecided.games
    }

    /// The points a game that no line could have scored.
    pub fn unavoidable(&self) -> Estimate {
        self.per_game(self.losses.unavoidable.points)
    }

    /// The points a game that the solver could not place.
    pub fn undecided(&self) -> Estimate {
        self.per_game(self.losses.undecided.points)
    }

    /// The points a game that the first team loses for each reason, largest first.
    pub fn reasons(&self) -> Vec<(Cause, Estimate)> {
        let reasons = self.losses.by_cause.ranked().into_iter();
        reasons
            .map(|(&cause, charge)| (cause, self.per_game(charge.points)))
            .collect()
    }

    /// The check of the first team's clues.
    pub fn audit(&self) -> &Audit {
        &self.audit
    }

    /// Points that the ledger summed, as a mean.
    pub(crate) fn per_game(&self, points: Moments) -> Estimate {
        points.mean(self.losses.games).within(0.0, self.max.into())
    }
}
