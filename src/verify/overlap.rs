//! A game of a code that is decoded in turn, watched with every hand in view.

use super::clue::queues_fit;
use super::{ClueCheck, Fault};
use crate::game::{Event, MAX_PLAYERS, Move, Outcome, Position, Rules};
use crate::hat::Code;
use crate::hat::in_turn::{Calls, Duty, Follower};

/// Seats a fresh follower in each place, and compares what each reads with what the giver meant.
pub(crate) struct Onlooker<'a> {
    code: &'a Code,
    seats: Vec<Follower<'a>>,
    /// The turn of each clue, and the value that it gave each seat.
    meant: Vec<(usize, [u8; MAX_PLAYERS])>,
}

impl<'a> Onlooker<'a> {
    /// `None` for a code that is decoded at once.
    pub(crate) fn new(code: &'a Code, rules: &'a Rules) -> Option<Self> {
        let seats = rules.seats().map(|seat| Follower::new(code, rules, seat));
        Some(Self {
            code,
            seats: seats.collect::<Option<_>>()?,
            meant: Vec::new(),
        })
    }

    /// The called cards as the mover knows them, unless the mover has one to play.
    pub(crate) fn calls(&self, position: &Position) -> Option<Calls> {
        self.seats[position.mover().index()]
            .standing()
            .calls(position)
    }

    /// The same, if the queues can be played out.
    pub(crate) fn sound_calls(&self, position: &Position) -> Option<Calls> {
        self.calls(position).filter(|it| queues_fit(position, it))
    }

    /// The turn of each clue that the mover has just misread.
    pub(crate) fn misread(&self, position: &Position) -> impl Iterator<Item = usize> {
        let mover = position.mover().index();
        let read = (0..).map_while(move |it| self.seats[mover].read.get(it));
        read.filter_map(move |&(turn, value)| {
            let (turn, values) = self.meant.iter().rfind(|it| it.0 == usize::from(turn))?;
            (values[mover] != value).then_some(*turn)
        })
    }

    /// The turn of the clue that called for a move, if the move is a misplay.
    pub(crate) fn struck(&self, event: &Event) -> Option<(usize, Fault)> {
        match (
            self.seats[event.seat.index()].standing().duty,
            event.outcome,
        ) {
            (Duty::Play { slot, told_on }, Outcome::Misplayed(_)) if event.slot() == Some(slot) => {
                Some((told_on.into(), Fault::Strike))
            }
            _ => None,
        }
    }

    /// Follows a move from this position. For a clue, it gives the check of that clue alone.
    pub(crate) fn follow(&mut self, position: &Position, event: &Event) -> Option<ClueCheck> {
        let (rules, is_clue) = (position.rules(), matches!(event.action, Move::Clue(..)));
        let calls = is_clue.then(|| self.calls(position)).flatten();
        let check = calls.and_then(|calls| ClueCheck::in_turn(self.code, position, &calls));
        if let Some(check) = &check {
            let mut values = [0; MAX_PLAYERS];
            for (steps, receiver) in (1..).zip(check.receivers()) {
                values[rules.after(event.seat, steps).index()] = receiver.assigned;
            }
            self.meant.push((position.turn(), values));
        }
        for (seat, follower) in rules.seats().zip(&mut self.seats) {
            follower.observe(&position.view(seat), event);
        }
        check
    }
}
