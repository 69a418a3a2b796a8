//! A plan in words.

use serde::Serialize;

use super::super::words::{describe_move, phrase};
use crate::game::{Move, Position};
use crate::odds::Branch;

/// What to do once some cards have been drawn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlanBranch {
    /// The draws so far, each a card or `trash`. One that could be nothing else is not listed.
    pub after: Vec<String>,
    /// The chance of those draws.
    pub share: f64,
    /// The chance of the target from here.
    pub chance: f64,
    /// The moves up to the next draw that matters, or to the target. None if it is out of reach.
    pub moves: Vec<String>,
    /// Whether the plan stops here for want of room, with the game still open.
    pub goes_on: bool,
}

impl PlanBranch {
    pub(super) fn new(branch: &Branch, names: &[String]) -> Self {
        let (mut position, rules) = (branch.position, branch.position.rules());
        let draw = |&(card, is_trash)| {
            if is_trash && rules.cards_move_alike() {
                "trash".into()
            } else {
                rules.variant().card_name(card)
            }
        };
        let step = |&action| {
            let words = in_table_words(&position, names, action);
            position.apply(action).expect("a plan's moves are legal");
            words
        };
        Self {
            after: branch.draws.iter().map(draw).collect(),
            share: branch.share,
            chance: branch.chance.interval()[0],
            moves: branch.moves.iter().map(step).collect(),
            goes_on: branch.goes_on,
        }
    }
}

/// A legal move as the table's view has it, with no word on which clue or which trash it is unless
/// that can matter.
pub(super) fn in_table_words(position: &Position, names: &[String], action: Move) -> String {
    let (event, rules) = (
        position.preview(action).expect("a legal move"),
        position.rules(),
    );
    let (name, verb) = (
        &names[event.seat.index()],
        phrase(rules.variant(), names, &event).0,
    );
    match event.card() {
        _ if action == Move::PlayDeck => format!("{name} {verb}s the last card from the deck"),
        _ if !rules.cards_move_alike() => {
            describe_move(position, names, action).expect("a legal move")
        }
        Some(card) if position.trash().contains(card) => format!("{name} {verb}s trash"),
        Some(card) => format!("{name} {verb}s {}", rules.variant().card_name(card)),
        None => format!("{name} gives a clue"),
    }
}
