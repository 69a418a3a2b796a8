//! The fast path of a simulation: one record for a table at which everyone reads every clue rightly.
//!
//! While each move shows the others what the giver meant, every seat that has caught up holds the
//! same record, and every other has a card to play. So one record can serve them all, filled from the
//! givers' values. At the first move that could be misread, the game is played again seat by seat.

use super::follower::CLUES;
use super::give::Plan;
use super::record::{Duty, Obvious, Record, Standing};
use super::scene::Scene;
use crate::game::{Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slots, Table};
use crate::hat::code::Code;
use crate::hat::meaning::Action;

pub(crate) struct InStep<'a> {
    record: Record<'a>,
    /// The first responder, if they are to discard or clue.
    bound: Option<(Seat, Duty)>,
    /// By seat, the cards whose play might be taken for the value of a clue that gave no play.
    misleading: [Slots; MAX_PLAYERS],
}

impl<'a> InStep<'a> {
    /// The code must read back, as [`Code::reads_back`] says.
    #[inline]
    pub(crate) fn new(code: &'a Code, rules: &'a Rules) -> Option<Self> {
        Some(Self {
            record: Record::new(code, rules)?,
            bound: None,
            misleading: [Slots::EMPTY; MAX_PLAYERS],
        })
    }

    /// How the mover stands. One with a card to play would know less than this, and must play it.
    #[inline(always)]
    pub(crate) fn standing(&self, seat: Seat) -> Standing<'_, 'a> {
        let bound = self
            .bound
            .filter(|it| it.0 == seat)
            .map_or(Duty::Nothing, |it| it.1);
        Standing {
            record: &self.record,
            seat,
            duty: self.record.next_play(seat).unwrap_or(bound),
            lags: false,
        }
    }

    /// Follows a move from this table, with the mover's plan if it is a clue. `None` if a seat
    /// might now go wrong.
    #[inline(always)]
    pub(crate) fn follow(
        &mut self,
        table: &Table,
        event: &Event,
        plan: Option<&(Scene, Plan)>,
    ) -> Option<()> {
        let (rules, mover) = (self.record.rules, event.seat);
        let obeys = match (self.bound.take_if(|it| it.0 == mover), event.action) {
            (Some((_, Duty::Discard(slot))), made) => made == Move::Discard(slot),
            (Some(_), made) => matches!(made, Move::Clue(..)),
            (None, Move::Play(slot)) => !self.misleading[mover.index()].contains(slot),
            (None, _) => true,
        };
        let cancels = matches!(event.outcome, Outcome::Misplayed(_)) && table.deck_left() > 0;
        (obeys && !cancels).then_some(())?;
        self.record.see(table, event);
        if let Some(slot) = event.slot() {
            self.record.spend(mover, slot);
            self.misleading[mover.index()] = self.misleading[mover.index()].after_removing(slot);
            return Some(());
        }

        let (scene, plan) = plan?;
        let (steps, clue) = plan.clue.ok()?;
        (event.action == Move::Clue(rules.after(mover, steps), clue)).then_some(())?;
        let (mut values, mut obvious) = ([0; MAX_PLAYERS], Obvious::NONE);
        for steps in scene.responders() {
            let (seat, advice) = (
                rules.after(mover, steps),
                scene.advice(steps, plan.picks[steps].value),
            );
            values[steps] = advice.value;
            match advice.action {
                Action::Play => {}
                _ if scene.free() != Some(steps) => {
                    self.misleading[seat.index()] |= scene.callable(steps)
                }
                _ => {
                    self.bound = Some((
                        seat,
                        advice
                            .slot_to(Action::Discard)
                            .map_or(Duty::Clue, Duty::Discard),
                    ))
                }
            }
        }
        self.record.add_plays(table, &mut obvious);
        self.record
            .hear(scene, (mover, table.turn() as u8), &values, &obvious, None);
        let longest = self.record.called.iter().map(|it| it.len()).max()?;
        ((longest + 2) * rules.players() < CLUES).then_some(())
    }
}
