//! One seat's mind.

use super::turn::{PROMPT, Turn};
use super::weights::{Reach, Weights};
use crate::conventions::{Convention, Decision, Player, Without};
use crate::game::{CardSet, Event, Rules, Seat, Slot, View};
use crate::hat::milliner::weights::CodeWeights;
use crate::hat::milliner::{Code, Common};

/// The convention, for one set of rules.
pub struct Milliner {
    code: Code,
    weights: Weights,
    without: Without,
    pub(super) reach: Reach,
}

impl Milliner {
    /// With the quickest search. `None` if the code does not serve the variant.
    pub fn new(rules: &Rules, without: Without, tables: (CodeWeights, Weights)) -> Option<Self> {
        let mut code = Code::new(rules)?;
        (code.prompts, code.weights) = (!without.contains(PROMPT), tables.0);
        Some(Self {
            code,
            weights: tables.1,
            without,
            reach: Reach::QUICK,
        })
    }
}

impl Convention for Milliner {
    type Player<'a> = Mind<'a>;

    fn takes_the_table(&self) -> bool {
        true
    }

    fn player<'a>(&'a self, rules: &'a Rules, _: Seat) -> Mind<'a> {
        Mind {
            common: Common::new(&self.code, rules),
            weights: &self.weights,
            limits: (self.without, self.reach),
        }
    }
}

/// One seat's player.
#[derive(Clone, Copy)]
pub struct Mind<'a> {
    pub(super) common: Common<'a>,
    pub(super) weights: &'a Weights,
    pub(super) limits: (Without, Reach),
}

impl Player for Mind<'_> {
    fn act(&mut self, view: &View) -> Decision {
        let mut decision = Turn::new(view, &self.common, self.weights, self.limits).choose();
        decision.action = self.common.signal(view, decision.action);
        decision
    }

    #[inline]
    fn observe(&mut self, view: &View, event: &Event) {
        self.common.observe(view, event);
    }

    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        let set = *self.common.hand(seat).cards().get(slot.index())?;
        (!set.is_empty()).then_some(set)
    }
}
