//! Many reviews summed: their causes, the ledger by reason and by player, and the unwinnable deals.

mod causes;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

pub(crate) use causes::{Causes, Instance, Instances};

use super::losing_move::LosingMove;
use super::review::Review;
use super::words::variant_title;
use crate::loss::Cause;

/// The games that a page shows in full, which bounds its size and the memory.
pub(crate) const SHOWN_GAMES: usize = 100;
/// The example games of each reason.
const EXAMPLES: usize = 2;

/// Losing moves and their points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub(crate) moves: u64,
    pub(crate) points: u64,
    /// The points that were down to the order of the deck.
    pub(crate) deck_order: f64,
}

impl Cost {
    fn add(&mut self, lost: &LosingMove) {
        self.moves += 1;
        self.points += u64::from(lost.points);
        self.deck_order += lost.luck.and_then(|luck| luck.deck_order).unwrap_or(0.0);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerCosts {
    pub(crate) games: u64,
    pub(crate) total: Cost,
    pub(crate) reasons: BTreeMap<Cause, Cost>,
}

/// A deal that no line wins.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Unwinnable {
    pub(crate) game: String,
    pub(crate) upper: u8,
    pub(crate) reason: String,
    /// The game's number, from 1.
    #[serde(skip)]
    pub(crate) number: u64,
    #[serde(skip)]
    pub(crate) reason_on_page: String,
}

/// A team's habits: sums over reviewed games. Its serde form is that of `review --summary`.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub(crate) games: u64,
    pub(crate) max: u64,
    pub(crate) score: u64,
    recorded: u64,
    pub(crate) unavoidable: u64,
    pub(crate) undecided: u64,
    pub(crate) with_luck: bool,
    /// Of the games that have findings.
    pub(crate) causes: Causes,
    pub(crate) rules: BTreeSet<String>,
    pub(crate) variants: BTreeSet<String>,
    pub(crate) reasons: BTreeMap<Cause, Cost>,
    pub(crate) players: BTreeMap<String, PlayerCosts>,
    /// By turn, from 1. Stops are left out.
    pub(crate) points_by_turn: Vec<f64>,
    pub(crate) unwinnable: Vec<Unwinnable>,
    /// Games, each with the turn that shows the reason.
    pub(crate) examples: BTreeMap<Cause, Vec<(Review, usize)>>,
    pub(crate) shown: Vec<Review>,
    /// The entries that could not be reviewed, and the source and cause of the first few.
    pub(crate) refusals: u64,
    pub(crate) refused: Vec<[String; 2]>,
}

impl Habits {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Adds one game.
    pub fn add(&mut self, review: Review) {
        self.games += 1;
        self.max += u64::from(review.max);
        self.score += u64::from(review.score);
        self.recorded += u64::from(review.recorded);
        self.unavoidable += u64::from(review.unavoidable());
        self.undecided += u64::from(review.undecided);
        self.with_luck = review.with_luck;
        self.rules.insert(review.rules.clone());
        (self.variants).insert(variant_title(review.game.rules().variant()).into());
        for name in BTreeSet::from_iter(&review.players) {
            self.players.entry(name.clone()).or_default().games += 1;
        }
        self.causes.add(self.games, &review);
        for lost in &review.losses {
            let (reason, turn) = (lost.reason, lost.turn);
            self.reasons.entry(reason).or_default().add(lost);
            if let Some(player) = lost.player.as_ref().and_then(|it| self.players.get_mut(it)) {
                player.total.add(lost);
                player.reasons.entry(reason).or_default().add(lost);
                (self.points_by_turn).resize(turn.max(self.points_by_turn.len()), 0.0);
                self.points_by_turn[turn - 1] += f64::from(lost.points);
            }
            let examples = self.examples.entry(reason).or_default();
            let is_same = |(other, _): &(Review, _)| {
                other.game.moves() == review.game.moves()
                    && other.game.start().deal() == review.game.start().deal()
            };
            if examples.len() < EXAMPLES && !examples.iter().any(is_same) {
                examples.push((review.clone(), turn));
            }
        }
        if review.unavoidable() > 0 {
            let reason = review.deal_reason.clone().unwrap_or_default();
            self.unwinnable.push(Unwinnable {
                game: review.name(),
                upper: review.upper,
                number: self.games,
                reason_on_page: review.on_page(&reason),
                reason,
            });
        }
        if self.shown.len() < SHOWN_GAMES {
            self.shown.push(review);
        }
    }

    /// Notes an entry that could not be reviewed, for the page to list.
    pub(crate) fn refuse(&mut self, source: String, cause: String) {
        self.refusals += 1;
        if self.refused.len() < SHOWN_GAMES {
            self.refused.push([source, cause]);
        }
    }

    pub(crate) fn ranked_players(&self) -> Vec<(&String, &PlayerCosts)> {
        let mut players = Vec::from_iter(&self.players);
        players.sort_by_key(|(_, player)| Reverse(player.total.points));
        players
    }

    pub(crate) fn cost_json(&self, key: &str, name: &str, cost: &Cost) -> Value {
        let mut fields = json!({key: name, "turns": cost.moves, "points": cost.points});
        if self.with_luck {
            fields["deck_order"] = json!(cost.deck_order);
        }
        fields
    }

    fn reasons_json(&self, reasons: &BTreeMap<Cause, Cost>) -> Value {
        let json = |(reason, cost): (Cause, Cost)| self.cost_json("reason", reason.name(), &cost);
        ranked(reasons).into_iter().map(json).collect()
    }
}

impl Serialize for Habits {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let players = self.ranked_players().into_iter().map(|(name, player)| {
            let mut fields = self.cost_json("player", name, &player.total);
            fields["games"] = json!(player.games);
            fields["reasons"] = self.reasons_json(&player.reasons);
            for (key, value) in self.causes.player_json(name) {
                fields[key] = value;
            }
            fields
        });
        let mut fields = json!({
            "games": self.games,
            "max": self.max,
            "score": self.score,
            "unavoidable": self.unavoidable,
            "undecided": self.undecided,
            "rules": self.rules,
            "reasons": self.reasons_json(&self.reasons),
            "players": players.collect::<Value>(),
            "unwinnable": self.unwinnable,
            "recorded": self.recorded,
        });
        let causes = (!self.causes.games.is_empty()).then(|| self.causes.json());
        for (key, value) in causes.iter().filter_map(Value::as_object).flatten() {
            fields[key] = value.clone();
        }
        fields.serialize(to)
    }
}

/// The reasons, costliest first.
pub(crate) fn ranked(reasons: &BTreeMap<Cause, Cost>) -> Vec<(Cause, Cost)> {
    let mut reasons = Vec::from_iter(reasons.clone());
    reasons.sort_by_key(|(_, cost)| Reverse(cost.points));
    reasons
}
