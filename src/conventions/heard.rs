//! A seat's instruction from the latest hat clue.

use super::Decision;
use crate::game::{Event, Move, Seat, Slot, View};
use crate::hat::{Action, Code, Marks, Picks, Reading, Sight, Since};

/// One seat's instruction, or by default none. A clue replaces it, and it expires when the seat moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Told {
    pub(crate) reading: Reading,
    pub(super) giver: Seat,
    pub(super) turn: u8,
    since: Since,
}

impl Told {
    #[inline(always)]
    pub(crate) fn observe(&mut self, code: &Code, view: &View, event: &Event, marks: Marks) {
        if event.seat == view.seat() {
            self.expire();
        } else if let Move::Clue(to, clue) = event.action {
            let sight = Sight::new(view, event.seat, marks);
            self.reading = code.read(&sight, to, clue).unwrap_or_default();
            self.since = Since::default();
            (self.giver, self.turn) = (event.seat, view.turn() as u8);
        } else {
            self.since.observe(self.giver, view, event);
        }
    }

    /// The same for any table of clues. For a clue, it gives the picks that the seat sees.
    #[inline(always)]
    pub(crate) fn observe_any(
        &mut self,
        code: &Code,
        view: &View,
        event: &Event,
        marks: Marks,
    ) -> Option<Picks> {
        let sight = Sight::new(view, event.seat, marks);
        let picks = matches!(event.action, Move::Clue(..)).then(|| code.picks(&sight));
        match &picks {
            _ if event.seat == view.seat() => self.expire(),
            Some(picks) => {
                let reading = code
                    .sum_heard(view, event)
                    .map(|sum| code.read_picks(&sight, picks, sum));
                *self = Self {
                    reading: reading.unwrap_or_default(),
                    giver: event.seat,
                    turn: view.turn() as u8,
                    since: Since::default(),
                };
            }
            None => self.since.observe(self.giver, view, event),
        }
        picks
    }

    #[inline(always)]
    pub(super) fn expire(&mut self) {
        self.reading.advice.action = Action::Nothing;
    }

    /// The slot that it names for this action.
    #[inline(always)]
    pub(super) fn slot(&self, action: Action) -> Option<Slot> {
        self.reading.advice.slot_to(action)
    }

    /// The move that it calls for now, if any.
    #[inline(always)]
    pub(crate) fn follow(&self, code: &Code) -> Option<Move> {
        code.follow(&self.reading, self.since)
    }

    /// That, if it is a play.
    #[inline(always)]
    pub(super) fn play(&self, code: &Code) -> Option<Move> {
        self.follow(code).filter(|it| matches!(it, Move::Play(_)))
    }

    /// Notes the clue on a decision that spends the card which it named.
    #[inline(always)]
    pub(super) fn explain(&self, decision: Decision) -> Decision {
        let advice = self.reading.advice;
        let spent = decision.action.slot();
        if advice.action != Action::Nothing && spent.is_some() && advice.slot == spent {
            return decision.told(self.turn.into(), advice.action.name());
        }
        decision
    }
}
