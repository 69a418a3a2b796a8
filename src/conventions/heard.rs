//! The latest hat clue, kept until the seat's turn so that a clue which is replaced costs nothing.

use super::Decision;
use crate::game::{Clue, Event, Move, Seat, Slot, View};
use crate::hat::{Action, Code, Marks, Reading, Sight, Since};

/// A clue as one receiver saw it.
#[derive(Clone, Copy, Debug)]
struct Heard {
    sight: Sight,
    giver: Seat,
    to: Seat,
    clue: Clue,
    turn: u8,
    since: Since,
}

/// One seat's instruction. A clue replaces it, and it lapses when the seat moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ear(Option<Heard>);

/// An instruction, decoded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Told {
    pub(super) reading: Reading,
    /// The move that it calls for now.
    pub(super) call: Option<Move>,
    pub(super) giver: Seat,
    turn: u8,
}

impl Ear {
    #[inline]
    pub(super) fn observe(&mut self, view: &View, event: &Event, marks: Marks) {
        if event.seat == view.seat() {
            self.0 = None;
        } else if let Move::Clue(to, clue) = event.action {
            self.0 = Some(Heard {
                sight: Sight::new(view, event.seat, marks),
                giver: event.seat,
                to,
                clue,
                turn: view.turn() as u8,
                since: Since::default(),
            });
        } else if let Some(heard) = &mut self.0 {
            heard.since.observe(heard.giver, view, event);
        }
    }

    #[inline]
    pub(super) fn decode(&self, code: &Code) -> Option<Told> {
        let heard = self.0.as_ref()?;
        let reading = code.read(&heard.sight, heard.to, heard.clue)?;
        Some(Told {
            call: code.follow(&reading, heard.since),
            reading,
            giver: heard.giver,
            turn: heard.turn,
        })
    }
}

impl Told {
    /// The slot that it names for this action.
    #[inline]
    pub(super) fn slot(&self, action: Action) -> Option<Slot> {
        let advice = self.reading.advice;
        advice.slot.filter(|_| advice.action == action)
    }

    /// Notes the clue on a decision that spends the card which it named.
    #[inline]
    pub(super) fn explain(&self, decision: Decision) -> Decision {
        let advice = self.reading.advice;
        match decision.action {
            Move::Play(slot) | Move::Discard(slot) if advice.slot == Some(slot) => {
                decision.told(self.turn.into(), advice.action.name())
            }
            _ => decision,
        }
    }
}

/// The clue that the code calls for from the viewer, if there is a token.
#[inline]
pub(super) fn hat_clue(code: &Code, view: &View, marks: Marks) -> Option<Move> {
    let sight = (view.tokens() > 0).then(|| Sight::new(view, view.seat(), marks))?;
    code.clue(view.rules().variant(), &sight)
}
