//! The first few deals of each kind, kept to be shown.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::conventions::Decision;
use crate::game::{Card, Deal, Move, Position, Rules};

/// The examples kept of each kind.
const KEPT: usize = 3;

/// A deal and the game played on it, if any, complete enough to show without its team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Example {
    pub(crate) index: u64,
    pub(crate) cards: Vec<Card>,
    pub(crate) moves: Vec<Move>,
    /// The rule that chose each move.
    pub(crate) rules: Vec<Cow<'static, str>>,
}

impl Example {
    pub(super) fn new(index: u64, deal: &Deal, log: &[Decision]) -> Self {
        Self {
            index,
            cards: deal.cards().to_vec(),
            moves: log.iter().map(|made| made.action).collect(),
            rules: log.iter().map(|made| made.rule.into()).collect(),
        }
    }

    pub(crate) fn start<'r>(&self, rules: &'r Rules) -> Option<Position<'r>> {
        let deal = Deal::new(rules.variant(), &self.cards).ok()?;
        Some(Position::new(rules, &deal))
    }
}

/// For each kind, the examples of lowest index, whatever the order of merging.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Examples<K: Ord>(pub(crate) BTreeMap<K, Vec<Example>>);

impl<K: Ord> Default for Examples<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Copy> Examples<K> {
    pub(crate) fn of(&self, kind: K) -> &[Example] {
        self.0.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// Keeps a game, unless this thread has already offered enough earlier ones of its kind.
    pub(super) fn offer(
        &mut self,
        offered: &mut Offered<K>,
        kind: K,
        index: u64,
        deal: &Deal,
        log: &[Decision],
    ) {
        let earlier = offered.entry(kind).or_default();
        if *earlier < KEPT && self.of(kind).last().is_none_or(|last| last.index != index) {
            *earlier += 1;
            (self.0.entry(kind).or_default()).push(Example::new(index, deal, log));
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (kind, more) in other.0 {
            let kept = self.0.entry(kind).or_default();
            kept.extend(more);
            kept.sort_by_key(|example| example.index);
            kept.truncate(KEPT);
        }
    }
}

/// How many examples of each kind one thread has offered. It meets deals in increasing order.
pub(super) type Offered<K> = BTreeMap<K, usize>;
