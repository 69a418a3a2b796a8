//! A seat that follows a code which is decoded in turn.

use super::turn::{Ear, Orders};
use crate::game::{Event, Move, Rules, Seat, Slot, Slots, View};
use crate::hat::in_turn::{Duty, Follower, Plan, Scene};
use crate::hat::{Action, Code, Gauge};
use crate::knowledge::Known;

pub(super) struct Listener<'a> {
    code: &'a Code,
    follower: Follower<'a>,
}

impl<'a> Ear<'a> for Listener<'a> {
    type Plan<'v>
        = (Scene<'v>, Plan)
    where
        'a: 'v;

    #[inline]
    fn new(code: &'a Code, rules: &'a Rules, seat: Seat) -> Self {
        let follower = Follower::new(code, rules, seat).expect("a code that is decoded in turn");
        Self { code, follower }
    }

    #[inline]
    fn observe(&mut self, view: &View, event: &Event) {
        self.follower.observe(view, event);
    }

    #[inline]
    fn orders(&self, view: &View) -> Orders {
        // A misread clue may have called a slot that the last round has emptied.
        let (own, held) = (
            self.follower.own(),
            Slots::below(view.hand_len(view.seat())),
        );
        let duty = self.follower.duty();
        let (play, discard) = match duty {
            Duty::Play(slot) => (Some(slot), own.discard.oldest()),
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
            is_first: matches!(duty, Duty::Discard(_) | Duty::Clue),
        }
    }

    fn known(&self, view: &View) -> &Known {
        self.follower.public.of(view.seat())
    }

    #[inline]
    fn plan<'v>(&self, view: &View<'v>) -> Option<Self::Plan<'v>>
    where
        'a: 'v,
    {
        let scene = Scene::new(
            self.code,
            view,
            view.seat(),
            self.follower.calls(view)?,
            &[],
        )?;
        let plan = scene.give(view);
        (!plan.withheld).then_some((scene, plan))
    }

    #[inline]
    fn clue<'v>(&self, view: &View<'v>, (scene, plan): &Self::Plan<'v>, error: u8) -> Option<Move>
    where
        'a: 'v,
    {
        let clue = if error == 0 {
            plan.clue
        } else {
            scene.send(plan.total + u32::from(error))
        };
        clue.ok()
            .map(|(steps, clue)| Move::Clue(view.rules().after(view.seat(), steps), clue))
    }

    #[inline]
    fn count<'v>(&self, _: &View<'v>, (scene, plan): &Self::Plan<'v>, gauge: Gauge) -> i32
    where
        'a: 'v,
    {
        scene.count(gauge, &plan.picks, 0)
    }

    fn queued(&self) -> usize {
        self.follower.queued()
    }

    fn is_risky(&self, _: &View) -> bool {
        false
    }

    #[inline]
    fn told(&self, slot: Slot) -> Option<(usize, &'static str)> {
        let action = match self.follower.own() {
            own if own.discard.contains(slot) => Action::Discard,
            own if own.hold.contains(slot) => Action::Hold,
            _ => Action::Play,
        };
        Some((self.follower.called_on(slot)?, action.name()))
    }
}
