//! What clues have told each player of their own cards, taken literally.

use super::Known;
use crate::game::{CardSet, Event, MAX_PLAYERS, Move, Outcome, Position, Seat, Slot};

/// The candidates of every card in every hand, by the clues alone: no card is counted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clued([Known; MAX_PLAYERS]);

impl Clued {
    /// The hands of a position, before any clue.
    pub(crate) fn new(position: &Position) -> Self {
        let faces = position.rules().variant().faces();
        let held = |seat| position.hand(Seat::new(seat)).len();
        Self(std::array::from_fn(|seat| Known::new(held(seat), faces)))
    }

    pub(crate) fn of(&self, seat: Seat) -> &Known {
        &self.0[seat.index()]
    }

    /// Learns that a card is one of these faces.
    pub(crate) fn restrict(&mut self, seat: Seat, slot: Slot, faces: CardSet) {
        self.0[seat.index()].restrict(slot, faces);
    }

    /// Follows a move from this position.
    pub(crate) fn follow(&mut self, before: &Position, event: &Event) {
        let rules = before.rules();
        if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            self.0[to.index()].hear_as_told(rules, clue, touched);
        } else if let Some(slot) = event.slot() {
            let drawn = (before.deck_left() > 0).then_some(rules.variant().faces());
            self.0[event.seat.index()].replace(slot, drawn);
        }
    }
}
