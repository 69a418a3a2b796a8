//! The players of a code that is decoded in turn.

use std::cell::OnceCell;

use super::turn::{Ear, Orders, Written};
use crate::conventions::{BuiltIn, Convention, Decision, PlayError, Player, Takes, Team};
use crate::game::{CardSet, Event, Move, Position, Rules, Seat, Slot, Slots, View};
use crate::hat::in_turn::{Duty, Follower, InStep, Plan, Scene, Standing};
use crate::hat::{Action, Gauge, Step};
use crate::knowledge::Known;

/// A seat on its turn.
struct Mover<'s, 'v> {
    view: &'s View<'v>,
    standing: Standing<'s, 'v>,
}

impl<'v> Ear for Mover<'_, 'v> {
    type Plan = (Scene<'v>, Plan);

    #[inline(always)]
    fn orders(&self) -> Orders {
        // A misread clue may have called a slot that the last round has emptied.
        let (own, held) = (
            self.standing.own(),
            Slots::below(self.view.hand_len(self.view.seat())),
        );
        let (play, discard) = match self.standing.duty {
            Duty::Play { slot, .. } => (Some(slot), own.discard.oldest()),
            Duty::Discard(slot) => (None, Some(slot)),
            Duty::Clue => (None, None),
            Duty::Nothing => (None, own.discard.oldest()),
        };
        Orders {
            play: play.filter(|&it| held.contains(it)),
            discard: discard.filter(|&it| held.contains(it)),
            hold: own.hold & held,
            keep: own.hold | play.map(Slots::of).unwrap_or_default(),
            is_duplicate: false,
            is_first: matches!(self.standing.duty, Duty::Discard(_) | Duty::Clue),
        }
    }

    fn known(&self) -> &Known {
        self.standing.known()
    }

    #[inline]
    fn plan(&self) -> Option<Self::Plan> {
        let (view, standing) = (self.view, self.standing);
        let scene = Scene::new(
            standing.code(),
            view,
            view.seat(),
            standing.calls(view)?,
            &[],
        )?;
        let plan = scene.give(view);
        (!plan.withheld).then_some((scene, plan))
    }

    #[inline]
    fn clue(&self, (scene, plan): &Self::Plan, error: u8) -> Option<Move> {
        let clue = if error == 0 {
            plan.clue
        } else {
            scene.send(plan.total + u32::from(error))
        };
        clue.ok()
            .map(|(steps, clue)| Move::Clue(self.view.rules().after(self.view.seat(), steps), clue))
    }

    #[inline]
    fn count(&self, (scene, plan): &Self::Plan, gauge: Gauge) -> i32 {
        scene.count(gauge, &plan.picks, 0)
    }

    fn queued(&self) -> usize {
        self.standing.queued()
    }

    fn promised(&self) -> CardSet {
        self.standing.promised(self.view)
    }

    fn is_risky(&self) -> bool {
        false
    }

    #[inline(always)]
    fn told(&self, slot: Slot) -> Option<(usize, Action)> {
        self.standing.told(slot)
    }
}

struct Seats(Written);

struct Mind<'a>(&'a Written, Follower<'a>);

impl Convention for Seats {
    type Player<'a> = Mind<'a>;

    fn takes_the_table(&self) -> bool {
        true
    }

    fn player<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Mind<'a> {
        Mind(
            &self.0,
            Follower::new(&self.0.code, rules, seat).expect("a code that is decoded in turn"),
        )
    }
}

impl Player for Mind<'_> {
    fn act(&mut self, view: &View) -> Decision {
        self.0.decide(
            view,
            &Mover {
                view,
                standing: self.1.standing(),
            },
            &OnceCell::new(),
        )
    }

    fn observe(&mut self, view: &View, event: &Event) {
        self.1.observe(view, event);
    }
}

/// The same seats, which share one record for as long as that makes no difference to their moves.
struct Table(Seats);

pub(super) fn team(written: Written, rules: &Rules) -> Box<dyn BuiltIn> {
    let (code, first) = (&written.code, written.turn.first());
    let plays_first = first.is_some_and(|it| it.step == Step::Play && it.condition.0.is_empty());
    match plays_first && code.reads_back(rules) {
        true => Box::new(Table(Seats(written))),
        false => Box::new(Seats(written)),
    }
}

impl Table {
    /// `None` if the seats may have fallen out of step.
    fn in_step<'r>(
        &self,
        mut position: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Option<Position<'r>> {
        let written = &self.0.0;
        let mut table = InStep::new(&written.code, position.rules())?;
        log.clear();
        while !position.is_over() {
            let (view, plan) = (&position.view(position.mover()), OnceCell::new());
            let standing = table.standing(view.seat());
            let decision = written.decide(view, &Mover { view, standing }, &plan);
            let event = position.preview_before_end(decision.action).ok()?;
            table.follow(view, &event, plan.get().and_then(Option::as_ref))?;
            position.commit(&event);
            log.push(decision);
        }
        Some(position)
    }
}

impl BuiltIn for Table {
    fn guest<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Option<Box<dyn Player + Send + 'a>> {
        self.0.guest(rules, seat)
    }
}

impl Team for Table {
    fn play<'r>(
        &self,
        start: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        self.in_step(start, log)
            .map_or_else(|| self.0.play(start, log), Ok)
    }

    fn seat<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Option<Box<dyn Player + 'a>> {
        self.0.seat(rules, seat)
    }

    fn takes(&self, log: &[Decision]) -> Takes {
        self.0.takes(log)
    }
}
