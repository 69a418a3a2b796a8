//! A seat that follows a code which every receiver decodes at once.

use super::turn::{Ear, Orders};
use crate::conventions::heard::Told;
use crate::game::{CardSet, Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, Slots, View};
use crate::hat::{Action, Advice, Code, Gauge, Kinds, Marks, Sight};
use crate::knowledge::{Known, Private};

pub(super) struct Listener<'a> {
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

impl<'a> Ear<'a> for Listener<'a> {
    /// The sum.
    type Plan<'v>
        = u8
    where
        'a: 'v;

    fn new(code: &'a Code, rules: &'a Rules, _: Seat) -> Self {
        Self {
            code,
            told: Told::default(),
            marks: Marks::NONE,
            known: Known::new(rules.hand_size(), rules.variant().faces()),
            played: CardSet::EMPTY,
            to_play: 0,
        }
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

    fn orders(&self, view: &View) -> Orders {
        // A faulty code can name a slot that the hand lacks.
        let held = |slot: &Slot| slot.index() < view.hand_len(view.seat());
        let (play, discard) = match self.told.follow(self.code) {
            Some(Move::Play(slot)) => (Some(slot).filter(held), None),
            other => (None, other.and_then(Move::slot).filter(held)),
        };
        Orders {
            play,
            discard,
            hold: self
                .told
                .slot(Action::Hold)
                .filter(held)
                .map(Slots::of)
                .unwrap_or_default(),
            keep: play.map(Slots::of).unwrap_or_default(),
            is_duplicate: self.told.slot(Action::Duplicate).is_some(),
            is_first: false,
        }
    }

    fn known(&self, _: &View) -> &Known {
        &self.known
    }

    fn plan<'v>(&self, view: &View<'v>) -> Option<u8>
    where
        'a: 'v,
    {
        let picks = self.code.picks(&Sight::new(view, view.seat(), self.marks));
        Some(self.code.clues.reduce(self.code.total(&picks)))
    }

    fn clue<'v>(&self, view: &View<'v>, &sum: &u8, error: u8) -> Option<Move>
    where
        'a: 'v,
    {
        let sum = self.code.clues.reduce(u32::from(sum) + u32::from(error));
        self.code
            .send(&Sight::new(view, view.seat(), self.marks), sum)
            .ok()
    }

    fn count<'v>(&self, view: &View<'v>, _: &u8, gauge: Gauge) -> i32
    where
        'a: 'v,
    {
        let (advice, others) = (self.advice(view, view.seat()), || {
            view.others_after(view.seat())
        });
        let (mut down, mut is_new) = (CardSet::EMPTY, [false; MAX_PLAYERS]);
        for (steps, seat, hand) in others() {
            if let Some(card) = advice[steps].slot_to(Action::Play).map(|it| hand.card(it)) {
                is_new[steps] = self.to_play >> seat.index() & 1 == 0 && !down.contains(card);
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
                .filter(|it| it.2.faces().meets(down.successors() & view.needed()))
                .count(),
            _ => 0,
        }) as i32
    }

    fn queued(&self) -> usize {
        self.to_play.count_ones() as usize
    }

    fn is_risky(&self, view: &View) -> bool {
        let may_be_played = |slot: Slot| {
            self.known[slot].meets(self.played)
                && Private::new(view, view.seat(), &self.known).known[slot].meets(self.played)
        };
        self.code.duplicates.is_none() && self.told.reading.advice.slot.is_some_and(may_be_played)
    }

    fn told(&self, slot: Slot) -> Option<(usize, &'static str)> {
        let advice = self.told.reading.advice;
        (advice.slot == Some(slot) && advice.action != Action::Nothing)
            .then(|| (self.told.turn.into(), advice.action.name()))
    }
}
