//! `aww`, `aww-rainbow` and `sob`: conventions in which a clue points at a slot.
//!
//! They keep the slips of their originals, since the published scores include them.

mod dialect;
mod mind;
mod pointing;
mod turn;

use dialect::Dialect;
use mind::Mind;

use super::entry::{EMPTY_CLUES, Need};
use super::{Convention, Decision, Entry, Player, Without};
use crate::game::{CardSet, Event, Move, Rules, Seat, Slot, View};

pub(super) const AWW: Entry = Entry {
    name: "aww",
    about: "A clue points at the slot to play; one colour saves a card. With finesses.",
    variant: "standard",
    rules: turn::AWW,
    build: |choices, _| Ok(Box::new(Aww(Dialect::Aww, choices.without))),
    ..RAINBOW
};

pub(super) const RAINBOW: Entry = Entry {
    name: "aww-rainbow",
    about: "Aww for six suits, in which a discard also says that the next player has no play.",
    players: 2..=5,
    usual_players: 4,
    variant: "rainbow",
    options: EMPTY_CLUES,
    needs: &[
        Need::EmptyClues,
        Need::TenClues,
        Need::HandAtLeast(4),
        Need::HandAtMost(5),
    ],
    rules: turn::RAINBOW,
    settings: &[],
    code: None,
    build: |choices, _| Ok(Box::new(Aww(Dialect::Rainbow, choices.without))),
};

pub(super) const SOB: Entry = Entry {
    name: "sob",
    about: "Aww for six suits, in which a rank clue calls for two plays in a row.",
    players: 3..=5,
    rules: turn::SOB,
    build: |choices, _| Ok(Box::new(Aww(Dialect::Sob, choices.without))),
    ..RAINBOW
};

struct Aww(Dialect, Without);

impl Convention for Aww {
    type Player<'a> = Mind;

    fn takes_the_table(&self) -> bool {
        true
    }

    fn player(&self, rules: &Rules, _: Seat) -> Mind {
        Mind::new(self.0, self.1, rules)
    }
}

impl Player for Mind {
    fn act(&mut self, view: &View) -> Decision {
        self.start_turn(view);
        let decision = turn::decide(self, view, self.without);
        match self.told {
            Some((slot, turn, kind)) if decision.action == Move::Play(slot) => {
                decision.told(turn, kind)
            }
            _ => decision,
        }
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        self.follow(view, event);
    }

    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        self.public.faces(seat, slot)
    }
}
