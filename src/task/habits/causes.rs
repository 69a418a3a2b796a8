//! The findings of many games, summed by habit and by player. Each sum keeps its games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Value, json};

use super::super::finding::ReviewFinding;
use super::super::review::Review;
use crate::loss::{Cause, FindingKind, MoveVerdict};

/// One finding, as the way to its game.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Instance {
    pub(crate) game: String,
    /// The game's number, from 1.
    #[serde(skip)]
    pub(crate) number: u64,
    pub(crate) turn: usize,
    pub(crate) points: u8,
    pub(crate) verdict: MoveVerdict,
    pub(crate) kind: FindingKind,
    pub(crate) cause_turn: Option<usize>,
    pub(crate) cause_player: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Instances(pub(crate) Vec<Instance>);

impl Instances {
    pub(crate) fn count(&self) -> u64 {
        self.0.len() as u64
    }

    pub(crate) fn points(&self) -> u64 {
        self.0.iter().map(|it| u64::from(it.points)).sum()
    }

    fn json(&self) -> Value {
        json!({"count": self.count(), "points": self.points(), "findings": self.0})
    }
}

/// What one player was found to have done.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerCauses {
    pub(crate) games: u64,
    pub(crate) errors: Instances,
    pub(crate) risks: Instances,
    /// The dangers that they saw and let pass, of which the missed saves are a part.
    pub(crate) team: Instances,
    pub(crate) missed_saves: Instances,
    /// The bombs that followed their clues, whoever was at fault.
    pub(crate) bombs_after_clues: Instances,
    /// The bad luck that fell on their turns.
    pub(crate) luck: Instances,
    /// The chance of a win that their moves gave up in endings, and that their draws added.
    pub(crate) ending_error: f64,
    pub(crate) ending_luck: f64,
}

impl PlayerCauses {
    /// Each list with its name in JSON and its heading.
    pub(crate) fn lists(&self) -> [(&'static str, &'static str, &Instances); 6] {
        [
            ("errors", "Errors", &self.errors),
            ("risks", "Risks", &self.risks),
            ("team", "Team", &self.team),
            ("missed_saves", "Missed saves", &self.missed_saves),
            (
                "bombs_after_clues",
                "Bombs after clues",
                &self.bombs_after_clues,
            ),
            ("luck", "Bad luck", &self.luck),
        ]
    }
}

/// One game in brief.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Outline {
    pub(crate) game: String,
    pub(crate) score: u8,
    pub(crate) max: u8,
    pub(crate) cards_gotten: u8,
    pub(crate) clues_spent: u8,
    /// The finding that first put the maximum out of reach.
    pub(crate) first_loss: Option<Instance>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Causes {
    pub(crate) games: Vec<Outline>,
    pub(crate) kinds: BTreeMap<FindingKind, Instances>,
    /// Lost games that were given up, which are no habit.
    pub(crate) given_up: Instances,
    pub(crate) players: BTreeMap<String, PlayerCauses>,
}

/// The points of a finding, with those of a strikeout shared among the strikes that led to it.
fn shared_points(review: &Review, finding: &ReviewFinding) -> u8 {
    let strikeout = review
        .losses
        .iter()
        .find(|it| it.reason == Cause::Strikeout);
    let last = strikeout.and_then(|it| review.finding(it.turn));
    let Some(last) = last.filter(|it| finding.strike && it.kind != FindingKind::GaveUp) else {
        return finding.points;
    };
    let share = last.points / review.strikes;
    match finding.turn == last.turn {
        true => last.points - share * (review.strikes - 1),
        false => finding.points + share,
    }
}

impl Causes {
    pub(super) fn add(&mut self, number: u64, review: &Review) {
        let Some(findings) = review.judged() else {
            return;
        };
        let instance = |it: &ReviewFinding| Instance {
            game: review.name(),
            number,
            turn: it.turn,
            points: shared_points(review, it),
            verdict: it.verdict,
            kind: it.kind,
            cause_turn: it.cause_turn,
            cause_player: it.cause_player.clone(),
        };
        self.games.push(Outline {
            game: review.name(),
            score: review.score,
            max: review.max,
            cards_gotten: review.cards_gotten,
            clues_spent: review.clues_spent,
            first_loss: review.first_loss().map(instance),
        });
        for name in BTreeSet::from_iter(&review.players) {
            self.players.entry(name.clone()).or_default().games += 1;
        }
        for finding in findings {
            if finding.kind == FindingKind::GaveUp {
                self.given_up.0.push(instance(finding));
                continue;
            }
            self.kinds
                .entry(finding.kind)
                .or_default()
                .0
                .push(instance(finding));
            let mut note =
                |name: Option<&String>, list: fn(&mut PlayerCauses) -> &mut Instances| {
                    if let Some(player) = name.and_then(|it| self.players.get_mut(it)) {
                        list(player).0.push(instance(finding));
                    }
                };
            let at_fault = finding.cause_player.as_ref();
            match finding.verdict {
                MoveVerdict::Error => note(at_fault, |it| &mut it.errors),
                MoveVerdict::Risk => note(at_fault, |it| &mut it.risks),
                MoveVerdict::Team => note(at_fault, |it| &mut it.team),
                MoveVerdict::Luck => note(finding.player.as_ref(), |it| &mut it.luck),
                MoveVerdict::Unclear => {}
            }
            if matches!(
                finding.kind,
                FindingKind::MissedSave | FindingKind::LastToken
            ) {
                note(at_fault, |it| &mut it.missed_saves);
            }
            let giver = finding.clue_turn.map(|turn| review.mover(turn));
            note(giver, |it| &mut it.bombs_after_clues);
        }
        let story = review
            .story
            .iter()
            .filter(|it| it.chance_target == review.max);
        for turn in story.flat_map(|it| &it.turns) {
            let player = self.players.entry(turn.player.clone()).or_default();
            player.ending_error += turn.error;
            player.ending_luck += turn.luck;
        }
    }

    pub(crate) fn wins(&self) -> u64 {
        self.games.iter().filter(|it| it.score == it.max).count() as u64
    }

    /// Cards gotten for each clue spent, over all the games.
    pub(crate) fn efficiency(&self) -> f64 {
        let sum =
            |part: fn(&Outline) -> u8| self.games.iter().map(|it| f64::from(part(it))).sum::<f64>();
        sum(|it| it.cards_gotten) / sum(|it| it.clues_spent)
    }

    /// Each kind, with its findings and those of them that first lost the maximum. The kind that lost
    /// the most games comes first.
    pub(crate) fn habits(&self) -> Vec<(FindingKind, &Instances, Instances)> {
        let firsts = self.games.iter().filter_map(|it| it.first_loss.as_ref());
        let of = |kind| {
            Instances(
                firsts
                    .clone()
                    .filter(|it| it.kind == kind)
                    .cloned()
                    .collect(),
            )
        };
        let mut habits =
            Vec::from_iter(self.kinds.iter().map(|(&kind, all)| (kind, all, of(kind))));
        habits.sort_by_key(|(_, all, first)| Reverse((first.count(), all.points())));
        habits
    }

    /// The fields that the summary's JSON gains.
    pub(super) fn json(&self) -> Value {
        let habit = |(kind, all, first): (FindingKind, &Instances, Instances)| json!({"kind": kind, "count": all.count(), "points": all.points(), "first_losses": first.count(), "findings": all.0});
        json!({
            "wins": self.wins(),
            "win_rate": self.wins() as f64 / self.games.len() as f64,
            "efficiency": self.efficiency(),
            "habits": Value::from_iter(self.habits().into_iter().map(habit)),
            "given_up": self.given_up.json(),
            "by_game": self.games,
        })
    }

    /// Those that a player's entry gains.
    pub(super) fn player_json(&self, name: &str) -> Vec<(&'static str, Value)> {
        let Some(player) = self.players.get(name) else {
            return Vec::new();
        };
        let ending = [
            ("ending_error", player.ending_error),
            ("ending_luck", player.ending_luck),
        ];
        let lists = player.lists().map(|(key, _, list)| (key, list.json()));
        lists
            .into_iter()
            .chain(ending.map(|(key, it)| (key, json!(it))))
            .collect()
    }
}
