//! A game as the frames that the HTML report steps through.
//!
//! The rules engine works out every frame here, so the page's script only draws.

use serde::Serialize;

use crate::formats::live::Game;
use crate::game::{Card, Move, Outcome, Position};
use crate::task::LosingMove;
use crate::task::words::describe_move;

/// A game with its losing moves. `replay.js` declares the same fields.
#[derive(Clone, Serialize)]
pub(crate) struct Replay {
    pub(super) title: String,
    #[serde(skip)]
    pub(super) link: Option<String>,
    names: Vec<String>,
    /// Each card's name, by [`Card::index`].
    faces: Vec<String>,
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
    hands: Vec<Vec<usize>>,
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
    /// The hand that the move points at, and a mask of its slots.
    marks: (usize, u8),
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
    pub(crate) fn new(title: String, game: &Game, best: u8, losses: &[LosingMove]) -> Self {
        let (start, variant, names) = (game.start(), game.rules().variant(), game.names());
        let drop = |lost: &LosingMove| Drop {
            turn: lost.turn,
            best: lost.after,
            note: lost.sentence.clone(),
            better: match &lost.better_moves[..] {
                [] => Vec::new(),
                line => frames(lost.position(game), line, names),
            },
        };
        let mut faces = vec![String::new(); Card::COUNT];
        for card in variant.faces().iter() {
            faces[card.index()] = variant.card_name(card);
        }
        Self {
            title,
            link: None,
            faces,
            undrawn: start.deck().iter().map(|card| card.index()).collect(),
            max: variant.max_score(),
            best,
            frames: frames(start, game.moves(), names),
            names: names.to_vec(),
            drops: losses.iter().map(drop).collect(),
            focus: None,
        }
    }

    /// Names the rule that chose each move.
    pub(crate) fn rules<'a>(&mut self, rules: impl IntoIterator<Item = &'a str>) {
        let steps = self
            .frames
            .iter_mut()
            .filter_map(|frame| frame.step.as_mut());
        for (step, rule) in steps.zip(rules) {
            step.says += &format!(" ({rule})");
        }
    }
}

/// The frames of a line, up to its end or its first illegal move.
fn frames(mut position: Position, moves: &[Move], names: &[String]) -> Vec<Frame> {
    let rules = position.rules();
    let (mut frames, mut moves) = (Vec::new(), moves.iter());
    loop {
        let before = position;
        let event = moves.next().and_then(|&action| position.apply(action).ok());
        let hand = |seat| before.hand(seat).cards().map(Card::index).collect();
        frames.push(Frame {
            hands: rules.seats().map(hand).collect(),
            stacks: before.heights(),
            tokens: f32::from(before.half_tokens()) / 2.0,
            strikes: before.strikes(),
            deck: before.deck_left(),
            mover: before.mover().index(),
            step: event.map(|event| Step {
                says: describe_move(&before, names, event.action).unwrap_or_default(),
                marks: match (event.action, event.outcome) {
                    (Move::Clue(to, _), Outcome::Clued(slots)) => (to.index(), slots.bits()),
                    _ => (
                        event.seat.index(),
                        event.slot().map_or(0, |slot| 1 << slot.index()),
                    ),
                },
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
