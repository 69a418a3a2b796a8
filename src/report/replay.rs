//! A game as the frames that the HTML report steps through.
//!
//! The rules engine works out every frame here, so the page's script only draws.

use serde::Serialize;

use crate::formats::live::usual_names;
use crate::game::{Card, Event, Move, Outcome, Position, Seat, Suit, Variant};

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
    focus: Option<usize>,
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
    /// A game from its opening position, whose best score is `best`. Missing names are made up.
    pub(crate) fn new(
        title: String,
        start: &Position,
        moves: &[Move],
        names: &[String],
        best: u8,
    ) -> Self {
        let (rules, variant) = (start.rules(), start.rules().variant());
        let names: Vec<_> = rules.seats().map(|seat| name(names, seat)).collect();
        Self {
            title,
            link: None,
            faces: (0..Card::COUNT)
                .map(Card::from_index)
                .map(|card| {
                    if variant.faces().contains(card) {
                        variant.card_name(card)
                    } else {
                        String::new()
                    }
                })
                .collect(),
            undrawn: start.deck().iter().map(|card| card.index()).collect(),
            max: variant.max_score(),
            best,
            frames: frames(*start, moves, &names),
            names,
            drops: Vec::new(),
            focus: None,
        }
    }

    /// Marks the move from `before` as one that left `best`, with a better line from there.
    /// Mark moves in the order played.
    pub(crate) fn mark(&mut self, before: &Position, best: u8, note: String, better: &[Move]) {
        self.drops.push(Drop {
            turn: before.turn(),
            best,
            note,
            better: match better {
                [] => Vec::new(),
                line => frames(*before, line, &self.names),
            },
        });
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

    /// Makes the losing move of this turn the first that the reader is led to.
    pub(crate) fn focus(&mut self, turn: usize) {
        self.focus = Some(turn);
    }

    /// Gives the game its hanab.live replay link.
    pub(crate) fn link(&mut self, url: String) {
        self.link = Some(url);
    }
}

/// The frames of a line, up to its end or its first illegal move.
fn frames(mut position: Position, moves: &[Move], names: &[String]) -> Vec<Frame> {
    let (rules, variant) = (position.rules(), position.rules().variant());
    let (mut frames, mut moves) = (Vec::new(), moves.iter());
    loop {
        let before = position;
        let event = moves.next().and_then(|&action| position.apply(action).ok());
        let hand = |seat| before.hand(seat).cards().map(Card::index).collect();
        frames.push(Frame {
            hands: rules.seats().map(hand).collect(),
            stacks: (0..variant.suits())
                .map(|suit| before.stack(Suit::new(suit)))
                .collect(),
            tokens: f32::from(before.half_tokens()) / 2.0,
            strikes: before.strikes(),
            deck: before.deck_left(),
            mover: before.mover().index(),
            step: event.map(|event| Step {
                says: describe_move(variant, names, &event),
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

fn name(names: &[String], seat: Seat) -> String {
    let usual = || usual_names(seat.index() + 1).swap_remove(seat.index());
    names.get(seat.index()).cloned().unwrap_or_else(usual)
}

/// A move in words, such as "Bob discards g4". Missing names are made up.
pub(crate) fn describe_move(variant: &Variant, names: &[String], event: &Event) -> String {
    let mover = name(names, event.seat);
    let card = event
        .card()
        .map(|card| variant.card_name(card))
        .unwrap_or_default();
    match (event.action, event.outcome) {
        (Move::Clue(to, clue), _) => {
            format!(
                "{mover} clues {} to {}",
                variant.clue_name(clue),
                name(names, to)
            )
        }
        (_, Outcome::Played(_)) => format!("{mover} plays {card}"),
        (_, Outcome::Misplayed(_)) => format!("{mover} misplays {card}"),
        _ => format!("{mover} discards {card}"),
    }
}
