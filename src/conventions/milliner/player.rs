//! One seat's mind.

use super::turn::{PROMPT, Turn};
use crate::conventions::{Convention, Decision, Player, Without};
use crate::game::{CardSet, Event, Rules, Seat, Slot, View};
use crate::hat::milliner::{Code, Common};

pub(super) struct Milliner {
    code: Code,
    without: Without,
}

impl Milliner {
    pub(super) fn new(rules: &Rules, without: Without) -> Option<Self> {
        let mut code = Code::new(rules)?;
        code.prompts = !without.contains(PROMPT);
        Some(Self { code, without })
    }
}

impl Convention for Milliner {
    type Player<'a> = Mind<'a>;

    fn player<'a>(&'a self, rules: &'a Rules, _: Seat) -> Mind<'a> {
        Mind {
            common: Common::new(&self.code, rules),
            without: self.without,
        }
    }
}

pub(super) struct Mind<'a> {
    pub(super) common: Common<'a>,
    without: Without,
}

impl Player for Mind<'_> {
    fn act(&mut self, view: &View) -> Decision {
        let mut decision = Turn::new(view, &self.common, self.without).choose();
        decision.action = self.common.signal(view, decision.action);
        decision
    }

    #[inline]
    fn observe(&mut self, view: &View, event: &Event) {
        self.common.observe(view, event);
    }

    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        let set = *self.common.hand(seat).get(slot.index())?;
        (!set.is_empty()).then_some(set)
    }
}
