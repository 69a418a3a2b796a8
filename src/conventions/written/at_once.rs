//! The players of a code which every receiver decodes at once.

use std::cell::OnceCell;

use super::turn::{Ear, Orders, Written};
use crate::conventions::heard::Told;
use crate::conventions::{Convention, Decision, Player, Team};
use crate::game::{CardSet, Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, Slots, View};
use crate::hat::{Action, Advice, Code, Gauge, Kinds, Marks, Sight};
use crate::knowledge::{Known, Private};

struct Listener<'a> {
    written: &'a Written,
    code: &'a Code,
    told: Told,
    marks: Marks,
    /// Its own cards, by literal clues and by what its values claimed.
    known: Known,
    /// The faces played since the latest clue.
    played: CardSet,
    /// The other seats that the latest clue told to play and that have not moved since, as a mask.
    to_play: u8,
}

impl Listener<'_> {
    /// What the cases tell each receiver in sight, by steps, before any rule for duplicates.
    fn advice(&self, view: &View, giver: Seat) -> [Advice; MAX_PLAYERS] {
        let (picks, mut all) = (
            self.code.picks(&Sight::new(view, giver, self.marks)),
            [Advice::default(); MAX_PLAYERS],
        );
        for (steps, seat, hand) in view.others_after(giver) {
            let advice = self
                .code
                .advice(picks[steps].value, hand.len(), self.marks.of(seat));
            if advice.slot < Some(Slot::new(hand.len())) {
                all[steps] = advice;
            }
        }
        all
    }

    /// Takes in what its value claims, unless the clues contradict that.
    fn take_note(&mut self, view: &View) -> Option<()> {
        let advice = self.told.reading.advice;
        let slot = advice.slot.filter(|&it| self.known.held().contains(it))?;
        let faces = self.code.meaning(advice.value)?.faces(&Kinds::on(view));
        (self.known[slot].meets(faces)).then(|| self.known.restrict(slot, faces))
    }
}

struct Seats(Written);

pub(super) fn team(written: Written) -> Box<dyn Team> {
    Box::new(Seats(written))
}

impl Convention for Seats {
    type Player<'a> = Listener<'a>;

    fn takes_the_table(&self) -> bool {
        true
    }

    fn player<'a>(&'a self, rules: &'a Rules, _: Seat) -> Listener<'a> {
        Listener {
            written: &self.0,
            code: &self.0.code,
            told: Told::default(),
            marks: Marks::NONE,
            known: Known::new(rules.hand_size(), rules.variant().faces()),
            played: CardSet::EMPTY,
            to_play: 0,
        }
    }
}

impl Player for Listener<'_> {
    fn act(&mut self, view: &View) -> Decision {
        self.written
            .decide(view, &Mover { mind: self, view }, &OnceCell::new())
    }

    fn observe(&mut self, view: &View, event: &Event) {
        let (rules, is_own) = (view.rules(), event.seat == view.seat());
        self.told.observe(self.code, view, event, self.marks);
        self.to_play &= !(1 << event.seat.index());
        match (event.action, event.outcome) {
            (Move::Clue(to, clue), Outcome::Clued(touched)) => {
                if to == view.seat() {
                    self.known.hear(rules, clue, touched);
                }
                if !is_own {
                    self.take_note(view);
                }
                let advice = self.advice(view, event.seat);
                let plays = (1..rules.players()).filter(|&it| advice[it].action == Action::Play);
                self.to_play = plays
                    .map(|it| 1 << rules.after(event.seat, it).index())
                    .sum();
                self.played = CardSet::EMPTY;
            }
            (Move::Play(slot) | Move::Discard(slot), _) if is_own => {
                self.known.replace(
                    slot,
                    (view.deck_left() > 0).then(|| rules.variant().faces()),
                );
            }
            (_, Outcome::Played(card)) => self.played |= CardSet::of(card),
            _ => {}
        }
        self.marks.observe(self.code.marking, view, event);
    }
}

/// A seat on its turn.
struct Mover<'a> {
    mind: &'a Listener<'a>,
    view: &'a View<'a>,
}

impl Ear for Mover<'_> {
    /// The sum.
    type Plan = u8;

    fn orders(&self) -> Orders {
        // A faulty code can name a slot that the hand lacks.
        let held = |slot: &Slot| slot.index() < self.view.hand_len(self.view.seat());
        let (play, discard) = match self.mind.told.follow(self.mind.code) {
            Some(Move::Play(slot)) => (Some(slot).filter(held), None),
            other => (None, other.and_then(Move::slot).filter(held)),
        };
        Orders {
            play,
            discard,
            hold: self
                .mind
                .told
                .slot(Action::Hold)
                .filter(held)
                .map(Slots::of)
                .unwrap_or_default(),
            keep: play.map(Slots::of).unwrap_or_default(),
            is_duplicate: self.mind.told.slot(Action::Duplicate).is_some(),
            is_first: false,
        }
    }

    fn known(&self) -> &Known {
        &self.mind.known
    }

    fn plan(&self) -> Option<u8> {
        let picks = self
            .mind
            .code
            .picks(&Sight::new(self.view, self.view.seat(), self.mind.marks));
        Some(self.mind.code.clues.reduce(self.mind.code.total(&picks)))
    }

    fn clue(&self, &sum: &u8, error: u8) -> Option<Move> {
        let sum = self
            .mind
            .code
            .clues
            .reduce(u32::from(sum) + u32::from(error));
        self.mind
            .code
            .send(
                &Sight::new(self.view, self.view.seat(), self.mind.marks),
                sum,
            )
            .ok()
    }

    fn count(&self, _: &u8, gauge: Gauge) -> i32 {
        let (advice, others) = (self.mind.advice(self.view, self.view.seat()), || {
            self.view.others_after(self.view.seat())
        });
        let (mut down, mut is_new) = (CardSet::EMPTY, [false; MAX_PLAYERS]);
        for (steps, seat, hand) in others() {
            if let Some(card) = advice[steps].slot_to(Action::Play).map(|it| hand.card(it)) {
                is_new[steps] = self.mind.to_play >> seat.index() & 1 == 0 && !down.contains(card);
                down |= CardSet::of(card);
            }
        }
        let idle = others().filter(|it| advice[it.0].action != Action::Play);
        (match gauge {
            Gauge::Plays => is_new.iter().filter(|&&it| it).count(),
            Gauge::NextPlays => is_new[1].into(),
            Gauge::Needy => idle
                .filter(|it| advice[it.0].action != Action::Discard)
                .count(),
            Gauge::Unlocks => idle
                .filter(|it| it.2.faces().meets(down.successors() & self.view.needed()))
                .count(),
            _ => 0,
        }) as i32
    }

    fn queued(&self) -> usize {
        self.mind.to_play.count_ones() as usize
    }

    fn is_risky(&self) -> bool {
        let may_be_played = |slot: Slot| {
            self.mind.known[slot].meets(self.mind.played)
                && Private::new(self.view, self.view.seat(), &self.mind.known).known[slot]
                    .meets(self.mind.played)
        };
        self.mind.code.duplicates.is_none()
            && self
                .mind
                .told
                .reading
                .advice
                .slot
                .is_some_and(may_be_played)
    }

    fn told(&self, slot: Slot) -> Option<(usize, Action)> {
        let advice = self.mind.told.reading.advice;
        (advice.slot == Some(slot) && advice.action != Action::Nothing)
            .then(|| (self.mind.told.turn.into(), advice.action))
    }
}
