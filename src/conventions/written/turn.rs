//! The turn of a convention file: the first rule whose condition holds and whose move can be made.

use std::cell::{LazyCell, OnceCell};

use crate::conventions::Decision;
use crate::conventions::rule::{OLDEST, discard};
use crate::game::{CardSet, Move, Slot, Slots, View};
use crate::hat::{Action, Code, Gauge, Script, Step, TurnRule};
use crate::knowledge::{Known, Private};

/// What a seat has been told of its own cards.
#[derive(Clone, Copy, Default)]
pub(super) struct Orders {
    pub(super) play: Option<Slot>,
    pub(super) discard: Option<Slot>,
    pub(super) hold: Slots,
    /// The cards that a blind discard spares if it can.
    pub(super) keep: Slots,
    pub(super) is_duplicate: bool,
    pub(super) is_first: bool,
}

/// What a seat knows on its turn, however its code is decoded.
pub(super) trait Ear {
    /// The clue that it would give.
    type Plan;

    fn orders(&self) -> Orders;

    /// The candidates of its own cards.
    fn known(&self) -> &Known;

    /// `None` if it may give no clue at all.
    fn plan(&self) -> Option<Self::Plan>;

    /// The clue for the plan's sum plus `error`, if there is a legal one.
    fn clue(&self, plan: &Self::Plan, error: u8) -> Option<Move>;

    /// A gauge of the clue.
    fn count(&self, plan: &Self::Plan, gauge: Gauge) -> i32;

    fn queued(&self) -> usize;

    /// The faces in the others' queues.
    fn promised(&self) -> CardSet {
        CardSet::EMPTY
    }

    fn is_risky(&self) -> bool;

    /// The turn of the clue that named a card, and what it said.
    fn told(&self, slot: Slot) -> Option<(usize, Action)>;
}

/// A file's code, and those rules of its turn that are on.
pub(super) struct Written {
    pub(super) code: Code,
    pub(super) turn: Vec<TurnRule>,
}

impl Written {
    /// It leaves in `plan` the clue that the seat would give, if a rule asks.
    #[inline(always)]
    pub(super) fn decide<E: Ear>(
        &self,
        view: &View,
        ear: &E,
        plan: &OnceCell<Option<E::Plan>>,
    ) -> Decision {
        let orders = ear.orders();
        let decision = match (self.turn.first(), orders.play) {
            (Some(rule), Some(slot)) if rule.step == Step::Play && rule.condition.0.is_empty() => {
                Decision::new(Move::Play(slot), rule.name)
            }
            _ => self.first_rule(view, ear, orders, plan),
        };
        match decision.action.slot().and_then(|slot| ear.told(slot)) {
            Some((turn, action)) => decision.told(turn, action.name()),
            None => decision,
        }
    }

    fn first_rule<E: Ear>(
        &self,
        view: &View,
        ear: &E,
        orders: Orders,
        plan: &OnceCell<Option<E::Plan>>,
    ) -> Decision {
        let plan = || {
            plan.get_or_init(|| (view.tokens() > 0).then(|| ear.plan()).flatten())
                .as_ref()
        };
        let own = LazyCell::new(|| Private::new(view, view.seat(), ear.known()));
        // Counting is slow, so it waits for a card that the faces in sight might settle.
        let known_as = |faces: CardSet| {
            let counted = view.faces_seen()
                | ear.known().identified_faces()
                | (CardSet::ALL - view.unspent().any());
            (!ear.known().surely(faces | counted).is_empty())
                .then(|| own.known.known_as(faces).oldest())?
        };
        let clue = |error| ear.clue(plan()?, error);
        let wrong_clue = || (1..self.code.modulus()).find_map(clue);
        let read = |gauge| match gauge {
            Gauge::ToldPlay => orders.play.is_some().into(),
            Gauge::ToldDiscard => orders.discard.is_some().into(),
            Gauge::ToldHold => (!orders.hold.is_empty()).into(),
            Gauge::ToldDuplicate => orders.is_duplicate.into(),
            Gauge::First => orders.is_first.into(),
            Gauge::Risky => (orders.play.is_some() && ear.is_risky()).into(),
            Gauge::Queued => ear.queued() as i32,
            Gauge::Blocked => (plan().is_some() && clue(0).is_none()).into(),
            _ => (gauge.on(view)).unwrap_or_else(|| plan().map_or(0, |it| ear.count(it, gauge))),
        };
        let held = Slots::below(view.hand_len(view.seat()));
        let loose = Some(held - orders.keep)
            .filter(|it| !it.is_empty())
            .unwrap_or(held);
        let chance = |slot, faces| own.mean(slot, faces, |_| 1.0);
        // Of equal chances it takes the oldest card.
        let least = |slots: Slots, chance: &dyn Fn(Slot) -> f32| {
            (slots.iter().map(|it| (chance(it), it)))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|it| it.1)
        };
        let make = |step| match step {
            Step::Play => orders.play.map(Move::Play),
            Step::PlayKnown => known_as(view.playable() - ear.promised()).map(Move::Play),
            Step::Guess => least(own.known.possibly(view.playable()), &|it| {
                -chance(it, view.playable())
            })
            .map(Move::Play),
            Step::Clue => clue(0),
            Step::WrongClue => wrong_clue(),
            _ if !view.may_discard() => None,
            Step::Discard => orders.discard.map(Move::Discard),
            Step::DiscardKnown => known_as(CardSet::ALL - view.needed()).map(Move::Discard),
            Step::DiscardHeld => orders.hold.oldest().map(Move::Discard),
            Step::DiscardSafest => {
                least(loose, &|it| chance(it, view.critical())).map(Move::Discard)
            }
            Step::DiscardOldest => loose.oldest().map(Move::Discard),
            Step::DiscardNewest => loose.newest().map(Move::Discard),
        };
        let follow = |rule: &TurnRule| {
            let action = rule.condition.holds(read).then(|| make(rule.step))??;
            Some(Decision::new(action, rule.name))
        };
        self.turn.iter().find_map(follow).unwrap_or_else(|| {
            let action = discard(view, loose.oldest()).or_else(|| clue(0));
            Decision::new(
                action.unwrap_or(Move::Play(loose.oldest().unwrap_or(OLDEST))),
                Script::LAST,
            )
        })
    }
}
