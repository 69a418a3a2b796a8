//! Files played on the same deals.

use crate::analysis::{Estimate, Moments};
use crate::conventions::{Recipe, Team};
use crate::formats::code_file;
use crate::game::{Deal, Position, Rules};
use crate::work::{Hook, parallel};

/// The games that one thread takes at a time.
const CHUNK: u64 = 500;

/// The team of a file's text, unless the file is faulty or cannot be played under these rules.
pub(super) fn team(text: &str, rules: &Rules) -> Option<Box<dyn Team>> {
    Recipe::stock(code_file::parse(text, "").ok()?.code)
        .team(rules)
        .ok()
}

/// One file's scores less another's, deal by deal.
#[derive(Clone, Copy, Default)]
pub(super) struct Gain {
    points: Moments,
    games: u64,
}

impl Gain {
    pub(super) fn of(scores: &[u8], others: &[u8]) -> Self {
        let mut gain = Self::default();
        gain.add(scores, others);
        gain
    }

    pub(super) fn add(&mut self, scores: &[u8], others: &[u8]) {
        for (&score, &other) in scores.iter().zip(others) {
            self.points.add(i64::from(score) - i64::from(other), 1);
            self.games += 1;
        }
    }

    pub(super) fn estimate(self) -> Estimate {
        self.points.mean(self.games)
    }

    /// The mean, moved by so many standard errors. It needs no function that platforms round apart.
    pub(super) fn mean_plus(self, errors: f64) -> f64 {
        let (games, mean) = (
            self.games as f64,
            self.points.sum as f64 / self.games as f64,
        );
        mean + errors * ((self.points.squares as f64 / games - mean * mean) / games).sqrt()
    }

    /// Whether any score differed.
    pub(super) fn differs(self) -> bool {
        self.points.squares > 0
    }
}

/// Each team's score on these deals of a seed. `None` for one that makes an illegal move, and for
/// all once the hook cancels.
pub(super) fn scores(
    teams: &[&dyn Team],
    rules: &Rules,
    seed: u64,
    deals: std::ops::Range<u64>,
    hook: &Hook,
) -> Vec<Option<Vec<u8>>> {
    let starts = Vec::from_iter(deals.clone().step_by(CHUNK as usize));
    let jobs = teams
        .iter()
        .flat_map(|&team| starts.iter().map(move |&start| (team, start)));
    let mut played = parallel::map(jobs, |(team, start)| {
        let mut log = Vec::new();
        let play = |index| {
            let start = Position::new(rules, &Deal::random(rules.variant(), seed, index));
            Some(team.play(start, &mut log).ok()?.score())
        };
        (!hook.is_cancelled()).then(|| {
            (start..deals.end.min(start + CHUNK))
                .map(play)
                .collect::<Option<Vec<_>>>()
        })?
    })
    .into_iter();
    let of_team = |_| {
        Vec::from_iter(played.by_ref().take(starts.len()))
            .into_iter()
            .collect::<Option<Vec<_>>>()
    };
    teams
        .iter()
        .map(of_team)
        .map(|chunks| Some(chunks?.concat()))
        .collect()
}
