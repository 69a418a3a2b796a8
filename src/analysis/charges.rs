//! Lost points, summed by whatever they are charged to.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimate::Moments;
use crate::conventions::Decision;

/// The points charged to one thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Charge {
    /// Of each game's total, since losses within a game are not independent.
    pub(crate) points: Moments,
    /// The games with such a loss.
    pub(crate) games: u64,
}

impl Charge {
    /// Adds the total of one game.
    #[inline]
    pub(super) fn add(&mut self, points: i64) {
        self.points.add(points, 1);
        self.games += u64::from(points != 0);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.points.merge(other.points);
        self.games += other.games;
    }
}

/// What made a player choose a move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) rule: Cow<'static, str>,
    /// The case of the code, if a clue told the player to.
    pub(crate) case: Option<Cow<'static, str>>,
}

impl From<&Decision> for Origin {
    fn from(decision: &Decision) -> Self {
        Self {
            rule: decision.rule.into(),
            case: decision.told.map(|told| told.case.into()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Charges<K: Ord>(pub(crate) BTreeMap<K, Charge>);

impl<K: Ord> Default for Charges<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord> Charges<K> {
    /// Adds the losses of one game, which are few enough to group by scanning.
    pub(super) fn add_game(&mut self, losses: impl Iterator<Item = (K, i64)> + Clone) {
        for (place, (key, _)) in losses.clone().enumerate() {
            if losses
                .clone()
                .take(place)
                .all(|(earlier, _)| earlier != key)
            {
                let alike = losses
                    .clone()
                    .skip(place)
                    .filter(|(other, _)| *other == key);
                let points = alike.map(|(_, points)| points).sum();
                self.0.entry(key).or_default().add(points);
            }
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (key, more) in other.0 {
            self.0.entry(key).or_default().merge(more);
        }
    }

    pub(crate) fn get(&self, key: &K) -> Charge {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// Every charge, in the order of the keys.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, Charge)> {
        self.0.iter().map(|(key, &charge)| (key, charge))
    }

    /// Every charge, largest first.
    pub(crate) fn ranked(&self) -> Vec<(&K, Charge)> {
        let mut charges: Vec<_> = self.iter().collect();
        charges.sort_by_key(|(_, charge)| -charge.points.sum);
        charges
    }
}
