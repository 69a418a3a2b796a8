//! A game as the frames that the HTML report steps through.
//!
//! The rules engine works out every frame here, so the page's script only draws.

use std::collections::BTreeMap;

use serde::Serialize;

use super::board::{Cards, Clues, Layout, Look};
use crate::formats::live::Game;
use crate::game::{Move, Outcome, Slots};
use crate::task::LosingMove;
use crate::task::words::{describe_move, in_site_letters, tokens};

/// A game with its losing moves. `replay.js` declares the same fields.
#[derive(Clone, Serialize)]
pub(crate) struct Replay {
    pub(super) title: String,
    #[serde(skip)]
    pub(super) link: Option<String>,
    names: Vec<String>,
    /// What the addresses of its turns start with. Without one, the script numbers it.
    pub(super) address: Option<String>,
    look: Look,
    /// What each rule that chose a move does.
    rules: BTreeMap<String, String>,
    /// The deck at the first frame, top first.
    undrawn: Vec<usize>,
    max: u8,
    /// The best score from the deal.
    best: u8,
    frames: Vec<Frame>,
    pub(super) drops: Vec<Drop>,
    /// The turn of the losing move that the game is shown for.
    pub(super) focus: Option<usize>,
}

/// A position, and the move made from it.
#[derive(Clone, Serialize)]
struct Frame {
    hands: Vec<Cards>,
    stacks: Vec<u8>,
    tokens: f32,
    strikes: u8,
    deck: usize,
    mover: usize,
    #[serde(flatten)]
    step: Option<Step>,
}

#[derive(Clone, Serialize)]
struct Step {
    says: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discard: Option<usize>,
}

#[derive(Clone, Serialize)]
pub(super) struct Drop {
    turn: usize,
    /// The best score after the move.
    best: u8,
    pub(super) note: String,
    better: Vec<Frame>,
}

impl Replay {
    /// A game whose best score is `best`, with its losing moves marked.
    pub(crate) fn new(
        title: String,
        game: &Game,
        layout: Layout,
        best: u8,
        losses: &[LosingMove],
    ) -> Self {
        let (start, variant, names) = (game.start(), game.rules().variant(), game.names());
        let drop = |lost: &LosingMove| Drop {
            turn: lost.turn,
            best: lost.after,
            note: in_site_letters(variant, names, &lost.sentence),
            better: match &lost.better_moves[..] {
                [] => Vec::new(),
                line => frames(game, lost.turn, line),
            },
        };
        Self {
            title,
            link: None,
            address: None,
            look: Look::new(variant, layout),
            rules: BTreeMap::new(),
            undrawn: start.deck().iter().map(|card| card.index()).collect(),
            max: variant.max_score(),
            best,
            frames: frames(game, 1, game.moves()),
            names: names.to_vec(),
            drops: losses.iter().map(drop).collect(),
            focus: None,
        }
    }

    /// Marks a turn with this note, in place of any that its loss has.
    pub(crate) fn note(&mut self, turn: usize, note: String) {
        match self.drops.binary_search_by_key(&turn, |it| it.turn) {
            Ok(place) => self.drops[place].note = note,
            Err(place) => {
                let best = self.drops[..place].last().map_or(self.best, |it| it.best);
                let better = Vec::new();
                self.drops.insert(
                    place,
                    Drop {
                        turn,
                        best,
                        note,
                        better,
                    },
                );
            }
        }
    }

    /// Names the rule that chose each move, and says what it does if that is known.
    pub(crate) fn rules<'a>(
        &mut self,
        rules: impl IntoIterator<Item = &'a str>,
        about: impl Fn(&str) -> Option<String>,
    ) {
        let steps = self
            .frames
            .iter_mut()
            .filter_map(|frame| frame.step.as_mut());
        for (step, rule) in steps.zip(rules) {
            step.rule = Some(rule.into());
            self.rules
                .extend(about(rule).map(|about| (rule.into(), about)));
        }
    }
}

/// The frames of a line from a turn of the game, up to its end or its first illegal move.
fn frames(game: &Game, turn: usize, moves: &[Move]) -> Vec<Frame> {
    let (rules, names) = (game.rules(), game.names());
    let mut position = game.at_turn(turn).expect("a turn of the game");
    let (mut frames, mut moves, mut clues) = (Vec::new(), moves.iter(), Clues::before(game, turn));
    loop {
        let before = position;
        let mut hands: Vec<_> = rules.seats().map(|it| clues.hand(&before, it)).collect();
        let event = moves.next().and_then(|&action| position.apply(action).ok());
        if let Some(event) = &event {
            let (seat, slots) = match (event.action, event.outcome) {
                (Move::Clue(to, _), Outcome::Clued(slots)) => (to, slots),
                _ => (event.seat, event.slot().map_or(Slots::EMPTY, Slots::of)),
            };
            hands[seat.index()].ring(slots);
            clues.hear(&before, event);
        }
        let says = |action| describe_move(&before, names, action).unwrap_or_default();
        frames.push(Frame {
            hands,
            stacks: before.heights(),
            tokens: tokens(&before),
            strikes: before.strikes(),
            deck: before.deck_left(),
            mover: before.mover().index(),
            step: event.map(|event| Step {
                says: in_site_letters(rules.variant(), names, &says(event.action)),
                rule: None,
                discard: match event.outcome {
                    Outcome::Discarded(card) | Outcome::Misplayed(card) => Some(card.index()),
                    _ => None,
                },
            }),
        });
        if event.is_none() {
            return frames;
        }
    }
}
