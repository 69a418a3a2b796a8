//! The mishaps of many games, and what lifting each source of them gains.

use std::collections::BTreeMap;

use super::{Estimate, Example, Moments};
use crate::conventions::Decision;
use crate::game::Deal;
use crate::loss::mishap::{Measured, Source};

/// The mishaps of one source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Worth {
    pub(crate) times: Moments,
    /// Over the games. One without such a mishap gains nothing.
    pub(crate) gain: Moments,
    /// The games in which it could not be lifted.
    pub(crate) unmeasured: u64,
    /// The first game that has one, and the turn.
    pub(crate) example: (Example, usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Causes {
    /// The games in which they were looked for.
    pub(crate) games: u64,
    pub(crate) sources: BTreeMap<Source<String>, Worth>,
}

/// One source with its figures a game.
pub(crate) struct Ranked<'a> {
    pub(crate) source: &'a Source<String>,
    pub(crate) per_game: Estimate,
    /// There is none unless it was lifted in every game.
    pub(crate) gain: Option<Estimate>,
    pub(crate) example: &'a (Example, usize),
}

impl Causes {
    /// Adds a game that comes after all those added so far.
    pub(super) fn add(&mut self, mishaps: &[Measured], index: u64, deal: &Deal, log: &[Decision]) {
        self.games += 1;
        for it in mishaps {
            let worth = self
                .sources
                .entry(it.source.into_owned())
                .or_insert_with(|| Worth {
                    times: Moments::default(),
                    gain: Moments::default(),
                    unmeasured: 0,
                    example: (Example::new(index, deal, log), it.first_turn),
                });
            worth.times.add(it.times as i64, 1);
            worth.gain.add(it.gain.unwrap_or(0), 1);
            worth.unmeasured += u64::from(it.gain.is_none());
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.games += other.games;
        for (source, more) in other.sources {
            let Some(worth) = self.sources.get_mut(&source) else {
                self.sources.insert(source, more);
                continue;
            };
            worth.times.merge(more.times);
            worth.gain.merge(more.gain);
            worth.unmeasured += more.unmeasured;
            if more.example.0.index < worth.example.0.index {
                worth.example = more.example;
            }
        }
    }

    /// Every source, the largest gain first, and then those with none, the commonest first.
    pub(crate) fn ranked(&self) -> Vec<Ranked<'_>> {
        let mut sources = Vec::from_iter(&self.sources);
        sources.sort_by_key(|(_, it)| {
            std::cmp::Reverse(((it.unmeasured == 0).then_some(it.gain.sum), it.times.sum))
        });
        let ranked = sources.into_iter().map(|(source, it)| Ranked {
            source,
            per_game: it.times.mean(self.games).within(0.0, f64::INFINITY),
            gain: (it.unmeasured == 0).then(|| it.gain.mean(self.games)),
            example: &it.example,
        });
        ranked.collect()
    }
}
