//! The ledgers of many games.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::charges::Charges;
use super::examples::Examples;
use super::{Charge, Estimate, Origin};
use crate::conventions::Decision;
use crate::game::Seat;
use crate::loss::{Cause, Ledger, Loss, Luck};

/// Expected losses are summed in these fractions of a point, so that they merge exactly.
const STEPS: f64 = 1024.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Losses {
    pub(crate) games: u64,
    pub(crate) unavoidable: Charge,
    pub(crate) undecided: Charge,
    pub(crate) by_cause: Charges<Cause>,
    pub(crate) by_origin: Charges<Origin>,
    pub(crate) by_cause_and_rule: Charges<(Cause, Cow<'static, str>)>,
    pub(crate) by_cause_and_origin: Charges<(Cause, Origin)>,
    pub(crate) by_turn: Charges<usize>,
    /// In a mixed team, by the mask of each seat and of each agent's seats.
    #[serde(skip)]
    pub(crate) by_seats: Charges<u8>,
    /// What the losing moves cost over reshuffles, by reason and, under `None`, in all.
    pub(crate) expected: Charges<Option<Cause>>,
    /// The rest of what they cost in the real order.
    pub(crate) deck_order: Charges<Option<Cause>>,
    /// The losing moves that the budget did not suffice to weigh in full.
    pub(crate) unweighed: u64,
    pub(crate) examples: Examples<Cause>,
}

impl Losses {
    pub(super) fn add(
        &mut self,
        ledger: &Ledger,
        log: &[Decision],
        seats: &[u8],
        place: impl Fn(Seat) -> usize + Copy,
    ) {
        self.games += 1;
        self.unavoidable.add(ledger.unavoidable.into());
        self.undecided.add(ledger.undecided.into());
        let losses = &ledger.losses;
        let made = |loss: &Loss| loss.decision(log);
        self.by_cause.add_game(keyed(losses, |loss| loss.reason));
        self.by_origin
            .add_game(keyed(losses, |loss| (&made(loss)).into()));
        self.by_cause_and_rule
            .add_game(keyed(losses, |loss| (loss.reason, made(loss).rule.into())));
        self.by_cause_and_origin
            .add_game(keyed(losses, |loss| (loss.reason, (&made(loss)).into())));
        self.by_turn.add_game(keyed(losses, |loss| loss.turn));
        for &mask in seats {
            let theirs = losses
                .iter()
                .filter(|loss| mask >> place(loss.seat) & 1 != 0);
            self.by_seats
                .add_game(theirs.map(|loss| (mask, loss.points().into())));
        }
    }

    /// Adds how each loss of a game splits. One that could not be weighed counts as expected.
    pub(super) fn add_luck(&mut self, losses: &[Loss], luck: &[Option<Luck>]) {
        self.unweighed += (losses.iter().zip(luck))
            .filter(|(loss, luck)| loss.action.is_some() && luck.is_none_or(|luck| luck.open > 0))
            .count() as u64;
        let split = losses.iter().zip(luck).flat_map(|(loss, luck)| {
            let points = f64::from(loss.points());
            let expected = (luck.map_or(points, |luck| luck.expected) * STEPS).round() as i64;
            let rest = (points * STEPS) as i64 - expected;
            [Some(loss.reason), None].map(|key| (key, expected, rest))
        });
        self.expected
            .add_game(split.clone().map(|(key, expected, _)| (key, expected)));
        self.deck_order
            .add_game(split.map(|(key, _, rest)| (key, rest)));
    }

    /// The points a game that were to be expected, and those owed to the order of the deck.
    pub(crate) fn luck(&self, cause: Option<Cause>) -> [Estimate; 2] {
        [&self.expected, &self.deck_order]
            .map(|part| part.get(&cause).points.mean_of_steps(self.games, STEPS))
    }

    /// The rules behind a reason, costliest first.
    pub(crate) fn rules_of(&self, cause: Cause) -> Vec<(&str, Charge)> {
        let ranked = self.by_cause_and_rule.ranked().into_iter();
        ranked
            .filter(|((of, _), _)| *of == cause)
            .map(|((_, rule), charge)| (&**rule, charge))
            .collect()
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.unavoidable.merge(other.unavoidable);
        self.undecided.merge(other.undecided);
        self.by_cause.merge(other.by_cause);
        self.by_origin.merge(other.by_origin);
        self.by_cause_and_rule.merge(other.by_cause_and_rule);
        self.by_cause_and_origin.merge(other.by_cause_and_origin);
        self.by_turn.merge(other.by_turn);
        self.by_seats.merge(other.by_seats);
        self.expected.merge(other.expected);
        self.deck_order.merge(other.deck_order);
        self.unweighed += other.unweighed;
        self.examples.merge(other.examples);
    }
}

fn keyed<K>(
    losses: &[Loss],
    key: impl Fn(&Loss) -> K + Clone,
) -> impl Iterator<Item = (K, i64)> + Clone {
    losses
        .iter()
        .map(move |loss| (key(loss), loss.points().into()))
}
