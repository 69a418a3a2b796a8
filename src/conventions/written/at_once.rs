//! The players of a code which every receiver decodes at once.

use std::cell::OnceCell;

use super::turn::{Ear, Orders, Written};
use crate::conventions::heard::Told;
use crate::conventions::{BuiltIn, Convention, Decision, Player};
use crate::game::{CardSet, Event, Move, Outcome, Rules, Seat, Slot, Slots, View};
use crate::hat::{Action, Code, Gauge, Kinds, Marks, Picks, Sight};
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
    /// Takes in what its value claims, unless the clues contradict that.
    fn take_note(&mut self, view: &View) -> Option<()> {
        let advice = self.told.reading.advice;
        let slot = advice.slot.filter(|&it| self.known.held().contains(it))?;
        let faces = self.code.meaning(advice.value)?.faces(&Kinds::on(view));
        (self.known[slot].meets(faces)).then(|| self.known.restrict(slot, faces))
    }
}

struct Seats(Written);

pub(super) fn team(written: Written) -> Box<dyn BuiltIn> {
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
        let picks = self.told.observe_any(self.code, view, event, self.marks);
        self.to_play &= !(1 << event.seat.index());
        match (event.action, event.outcome) {
            (Move::Clue(to, clue), Outcome::Clued(touched)) => {
                if to == view.seat() {
                    self.known.hear(rules, clue, touched);
                }
                if !is_own {
                    self.take_note(view);
                }
                self.to_play = 0;
                for ((steps, seat, _), picks) in
                    view.others_after(event.seat).zip(picks.iter().cycle())
                {
                    self.to_play |= u8::from(self.code.action(picks[steps].value) == Action::Play)
                        << seat.index();
                }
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

impl Mover<'_> {
    fn sight(&self) -> Sight<'_> {
        Sight::new(self.view, self.view.seat(), self.mind.marks)
    }
}

impl Ear for Mover<'_> {
    type Plan = Picks;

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

    fn plan(&self) -> Option<Picks> {
        Some(self.mind.code.picks(&self.sight()))
    }

    fn clue(&self, picks: &Picks, error: u8) -> Option<Move> {
        let code = self.mind.code;
        code.send(
            &self.sight(),
            code.clues.reduce(code.total(picks) + u32::from(error)),
        )
        .ok()
    }

    /// It goes by the cases, before any rule for duplicates, but counts a card's play once.
    fn count(&self, picks: &Picks, gauge: Gauge) -> i32 {
        let (
            Listener {
                code,
                marks,
                to_play,
                ..
            },
            view,
        ) = (self.mind, self.view);
        let (mut down, mut is_new) = (CardSet::EMPTY, 0u8);
        for (steps, seat, hand) in view.others_after(view.seat()) {
            let slot = code
                .advice(picks[steps].value, hand.len(), marks.of(seat))
                .slot_to(Action::Play);
            // A vacant slot has a byte that is no face.
            let card = slot.map_or(CardSet::EMPTY, |it| {
                CardSet::from_bits(1 << hand.byte(it.index()))
            });
            is_new |= (u8::from(!card.is_subset(down)) & !(to_play >> seat.index())) << steps;
            down |= card;
        }
        let action = |steps: usize| code.action(picks[steps].value);
        let idle = view
            .others_after(view.seat())
            .filter(|it| action(it.0) != Action::Play);
        (match gauge {
            Gauge::Plays => is_new.count_ones() as usize,
            Gauge::NextPlays => usize::from(is_new >> 1 & 1),
            Gauge::Needy => idle.filter(|it| action(it.0) != Action::Discard).count(),
            Gauge::Unlocks => idle
                .filter(|it| it.2.faces().meets(down.successors() & view.needed()))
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
