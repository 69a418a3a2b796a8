//! Which clues touched which cards, as the whole table saw it.

use super::game::Game;
use crate::game::{Card, CardSet, Event, Move, Order, Outcome, Seat, Slot, Slots};

impl Game<'_> {
    /// The slot in which a seat holds this card of the deal, before the move at `index`.
    pub(super) fn slot_of(&self, index: usize, seat: Seat, order: Order) -> Option<Slot> {
        let position = &self.positions[index];
        (Slots::below(position.hand_len(seat)).iter())
            .find(|&slot| position.order(seat, slot) == Some(order))
    }

    /// The receiver of the move at `index` and the slots that it touched, if it is a clue.
    pub(super) fn clue_at(&self, index: usize) -> Option<(Seat, Slots)> {
        let event = self.events[index];
        match (event.action, event.outcome) {
            (Move::Clue(to, _), Outcome::Clued(touched)) => Some((to, touched)),
            _ => None,
        }
    }

    /// The indices of the clues before `index` that touched a card which a seat then holds.
    pub(super) fn clues_on(&self, index: usize, seat: Seat, slot: Slot) -> Vec<usize> {
        let order = self.positions[index].order(seat, slot);
        let touches = |&clue: &usize| {
            let touched = self.clue_at(clue).filter(|it| it.0 == seat);
            let mut slots = touched.into_iter().flat_map(|it| it.1.iter());
            slots.any(|slot| self.positions[clue].order(seat, slot) == order)
        };
        (0..index).filter(touches).collect()
    }

    /// A seat's cards that no clue has touched.
    pub(super) fn unclued(&self, index: usize, seat: Seat) -> Slots {
        let held = Slots::below(self.positions[index].hand_len(seat)).iter();
        held.filter(|&slot| self.clues_on(index, seat, slot).is_empty())
            .fold(Slots::EMPTY, |all, slot| all | Slots::of(slot))
    }

    /// The oldest of those.
    pub(super) fn chop(&self, index: usize, seat: Seat) -> Option<Slot> {
        self.unclued(index, seat).oldest()
    }

    /// The slots that the clue at `index` speaks of: those that it touched for the first time, or all
    /// that it touched if there are none.
    pub(super) fn fresh(&self, index: usize) -> Option<(Seat, Slots)> {
        let (to, touched) = self.clue_at(index)?;
        let fresh = touched & self.unclued(index, to);
        Some((to, if fresh.is_empty() { touched } else { fresh }))
    }

    /// The receiver of the clue at `index` and the card on their chop, if the clue touched it.
    pub(super) fn chop_touched(&self, index: usize) -> Option<(Seat, Card)> {
        let (to, touched) = self.clue_at(index)?;
        let chop = self.chop(index, to).filter(|&it| touched.contains(it))?;
        Some((to, self.positions[index].hand(to).card(chop)))
    }

    /// Whether the move at `index` is a clue that a successful play of an unclued card answered
    /// within the round, as in a finesse.
    pub(super) fn got_blind_play(&self, index: usize) -> bool {
        let round =
            (index + 1..self.events.len()).take(self.positions[index].rules().players() - 1);
        let mut answers = round.take_while(|&it| self.clue_at(it).is_none());
        self.clue_at(index).is_some()
            && answers.any(|it| match self.events[it] {
                Event {
                    seat,
                    action: Move::Play(slot),
                    outcome: Outcome::Played(_),
                } => self.unclued(it, seat).contains(slot),
                _ => false,
            })
    }

    /// The faces in a seat's clued cards.
    pub(super) fn clued_faces(&self, index: usize, seat: Seat) -> CardSet {
        let hand = self.positions[index].hand(seat);
        let clued = Slots::below(hand.len()) - self.unclued(index, seat);
        clued.iter().map(|slot| hand.card(slot)).collect()
    }

    /// The indices of the moves since the mover's previous turn.
    pub(super) fn last_round(&self, index: usize) -> std::ops::Range<usize> {
        (index + 1).saturating_sub(self.positions[index].rules().players())..index
    }

    /// The clue that still asks for one of the mover's cards: it spoke of the card, and the mover has
    /// since neither discarded nor spent another card of that clue.
    pub(super) fn asking_clue(&self, index: usize, slot: Slot) -> Option<usize> {
        let seat = self.positions[index].mover();
        let order = self.positions[index].order(seat, slot)?;
        let speaks = |&clue: &usize| {
            let (fresh, then) = (self.fresh(clue), self.slot_of(clue, seat, order));
            fresh
                .zip(then)
                .is_some_and(|(it, slot)| it.1.contains(slot))
        };
        let clue = self.clues_on(index, seat, slot).into_iter().rfind(speaks)?;
        let lapses = |later: usize| match self.events[later] {
            event if event.seat != seat => false,
            event => event.slot().is_some_and(|slot| {
                matches!(event.action, Move::Discard(_))
                    || self.clues_on(later, seat, slot).contains(&clue)
            }),
        };
        (!(clue..index).any(lapses)).then_some(clue)
    }
}
