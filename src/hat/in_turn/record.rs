//! What the whole table comes to know in a game: literal clues, and the calls that follow from values.

use super::called::{Called, Calls};
use super::cases::InTurn;
use super::scene::Scene;
use crate::game::{
    Card, CardSet, Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, Slots, Table, View,
};
use crate::hat::code::Code;
use crate::hat::meaning::Action;
use crate::knowledge::{Known, Public};

/// The obvious plays that one clue can add to the queues.
const PLAYS: usize = 4;

/// What a seat must do on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    Play {
        slot: Slot,
        told_on: u8,
    },
    /// As the first responder.
    Discard(Slot),
    /// The same.
    Clue,
    Nothing,
}

/// What literal clues show at one clue, by steps from its giver.
#[derive(Clone, Copy)]
pub(super) struct Obvious {
    /// The cards that are trash, critical and not critical before it.
    marks: [[Slots; 3]; MAX_PLAYERS],
    /// The steps, slot and candidates of the cards that are playable after it.
    plays: [(u8, Slot, CardSet); PLAYS],
}

impl Obvious {
    pub(super) const NONE: Self = Self {
        marks: [[Slots::EMPTY; 3]; MAX_PLAYERS],
        plays: [(0, Slot::new(0), CardSet::EMPTY); PLAYS],
    };

    #[inline(always)]
    pub(super) fn has_plays(&self) -> bool {
        !self.plays[0].2.is_empty()
    }
}

pub(super) struct Record<'a> {
    pub(super) code: &'a Code,
    pub(super) in_turn: &'a InTurn,
    pub(super) rules: &'a Rules,
    public: Public,
    /// By seat.
    pub(super) called: [Called; MAX_PLAYERS],
    /// By seat, the turn of the clue that last named each card, a byte a slot.
    turns: [u64; MAX_PLAYERS],
}

impl<'a> Record<'a> {
    #[inline]
    pub(super) fn new(code: &'a Code, rules: &'a Rules) -> Option<Self> {
        Some(Self {
            code,
            in_turn: code.in_turn.as_deref()?,
            rules,
            public: Public::new(rules),
            called: [Called::NONE; MAX_PLAYERS],
            turns: [0; MAX_PLAYERS],
        })
    }

    /// Takes in what a move shows literally. `table` is as it was before it.
    #[inline(always)]
    pub(super) fn see(&mut self, table: &Table, event: &Event) {
        match (event.action, event.outcome) {
            (Move::Clue(to, clue), Outcome::Clued(touched)) => {
                self.public.hear(self.rules, to, clue, touched)
            }
            _ => self.public.spend(table, event),
        }
        self.public.eliminate();
    }

    /// Follows a card out of a hand's calls.
    #[inline(always)]
    pub(super) fn spend(&mut self, seat: Seat, slot: Slot) {
        self.called[seat.index()].spend(slot);
        let (turns, older) = (&mut self.turns[seat.index()], (1 << (8 * slot.index())) - 1);
        *turns = *turns & older | *turns >> 8 & !older;
    }

    /// What is obvious before the mover's clue.
    #[inline(always)]
    pub(super) fn obvious(&self, table: &Table) -> Obvious {
        let (mut obvious, trash, critical) = (Obvious::NONE, table.trash(), table.critical());
        for steps in 1..self.rules.players() * usize::from(self.in_turn.obvious) {
            let known = self.public.of(self.rules.after(table.mover(), steps));
            obvious.marks[steps] = [
                known.surely(trash),
                known.surely(critical),
                known.surely(CardSet::ALL - critical),
            ];
        }
        obvious
    }

    /// Adds the plays that are obvious once it has seen that clue.
    #[inline(always)]
    pub(super) fn add_plays(&self, table: &Table, obvious: &mut Obvious) {
        let mut count = 0;
        for steps in 0..self.rules.players() * usize::from(self.in_turn.obvious) {
            let known = self.public.of(self.rules.after(table.mover(), steps));
            let mut slots = known.surely(table.playable());
            while let Some(slot) = slots.newest().filter(|_| count < PLAYS) {
                obvious.plays[count] = (steps as u8, slot, known[slot]);
                (slots, count) = (slots - Slots::of(slot), count + 1);
            }
        }
    }

    #[inline(always)]
    pub(super) fn calls(&self, giver: Seat, obvious: &Obvious) -> Calls {
        let mut calls = [Called::NONE; MAX_PLAYERS];
        for (steps, calls) in calls.iter_mut().enumerate().take(self.rules.players()) {
            *calls = self.called[self.rules.after(giver, steps).index()]
                .with_obvious(obvious.marks[steps]);
        }
        calls
    }

    /// Makes the calls of a clue's values, and then queues each obvious play that can be no copy
    /// of a called card. `unseen` is a card that it calls to be played and the scene does not show.
    #[inline(always)]
    pub(super) fn hear(
        &mut self,
        scene: &Scene,
        (giver, turn): (Seat, u8),
        values: &[u8; MAX_PLAYERS],
        obvious: &Obvious,
        unseen: Option<Card>,
    ) {
        for steps in scene.responders() {
            let advice = scene.advice(steps, values[steps]);
            if let Some(slot) = advice.slot.filter(|it| it.index() < self.rules.hand_size()) {
                self.call(self.rules.after(giver, steps), advice.action, slot, turn);
            }
        }
        if !obvious.has_plays() {
            return;
        }
        let told = |all, steps: usize| all | scene.told(steps, values[steps], Action::Play);
        let mut promised = scene.responders().fold(scene.promised, told)
            | unseen.map(CardSet::of).unwrap_or_default();
        // One who must discard or clue now could not keep the time of a queue.
        let bound = scene
            .free()
            .filter(|&it| scene.advice(it, values[it]).action != Action::Play);
        for &(steps, slot, candidates) in obvious.plays.iter().take_while(|it| !it.2.is_empty()) {
            let seat = self.rules.after(giver, steps.into());
            let has_room = self.called[seat.index()].len() < self.in_turn.queue;
            if has_room && !candidates.meets(promised) && bound != Some(steps.into()) {
                self.call(seat, Action::Play, slot, turn);
                promised |= candidates;
            }
        }
    }

    #[inline(always)]
    fn call(&mut self, seat: Seat, action: Action, slot: Slot, turn: u8) {
        self.called[seat.index()].call(action, slot);
        let (turns, shift) = (&mut self.turns[seat.index()], 8 * slot.index());
        *turns = *turns & !(0xff << shift) | u64::from(turn) << shift;
    }

    #[inline(always)]
    pub(super) fn turn_of(&self, seat: Seat, slot: Slot) -> u8 {
        (self.turns[seat.index()] >> (8 * slot.index())) as u8
    }

    /// The head of a seat's queue.
    #[inline(always)]
    pub(super) fn next_play(&self, seat: Seat) -> Option<Duty> {
        let slot = self.called[seat.index()].nth(0)?;
        Some(Duty::Play {
            slot,
            told_on: self.turn_of(seat, slot),
        })
    }
}

/// What a seat knows of the calls on its own turn.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'s, 'a> {
    pub(super) record: &'s Record<'a>,
    pub(super) seat: Seat,
    pub(crate) duty: Duty,
    /// It has clues still to read.
    pub(super) lags: bool,
}

impl<'a> Standing<'_, 'a> {
    #[inline(always)]
    pub(crate) fn code(&self) -> &'a Code {
        self.record.code
    }

    /// The calls as the seat would give a clue now, if it has read every clue and has no queue.
    #[inline(always)]
    pub(crate) fn calls(&self, table: &Table) -> Option<Calls> {
        let is_idle = !self.lags && self.own().len() == 0;
        is_idle.then(|| self.record.calls(self.seat, &self.record.obvious(table)))
    }

    /// The seat's own called cards, or none while it lags.
    #[inline(always)]
    pub(crate) fn own(&self) -> Called {
        if self.lags {
            Called::NONE
        } else {
            self.record.called[self.seat.index()]
        }
    }

    /// What literal clues show of them.
    #[inline(always)]
    pub(crate) fn known(&self) -> &Known {
        self.record.public.of(self.seat)
    }

    /// The cards in the others' queues, as far as the seat has read.
    #[inline]
    pub(crate) fn queued(&self) -> usize {
        let called = &self.record.called;
        called.iter().map(Called::len).sum::<usize>() - called[self.seat.index()].len()
    }

    /// Their faces, or none while the seat lags.
    #[inline]
    pub(crate) fn promised(&self, view: &View) -> CardSet {
        let mut faces = CardSet::EMPTY;
        for (_, seat, hand) in view.others_after(self.seat).filter(|_| !self.lags) {
            let queued = self.record.called[seat.index()].queued();
            queued
                .iter()
                .for_each(|slot| faces |= CardSet::from_bits(1 << hand.byte(slot.index())));
        }
        faces
    }

    /// The turn of the clue that called one of its own cards, and what for.
    #[inline(always)]
    pub(crate) fn told(&self, slot: Slot) -> Option<(usize, Action)> {
        let (own, turn) = (self.own(), self.record.turn_of(self.seat, slot).into());
        match self.duty {
            Duty::Play { slot: due, told_on } if due == slot => {
                Some((told_on.into(), Action::Play))
            }
            _ if own.discard.contains(slot) => Some((turn, Action::Discard)),
            _ if own.hold.contains(slot) => Some((turn, Action::Hold)),
            _ => own.queued().contains(slot).then_some((turn, Action::Play)),
        }
    }
}
