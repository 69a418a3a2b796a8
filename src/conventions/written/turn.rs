//! The turn of a convention file: the first rule whose condition holds and whose move can be made.

use std::cell::LazyCell;

use crate::conventions::rule::{OLDEST, discard};
use crate::conventions::{Decision, Player};
use crate::game::{CardSet, Event, Move, Rules, Seat, Slot, Slots, View};
use crate::hat::{Code, Gauge, Script, Step, TurnRule};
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

/// How a seat follows the clues of a code, and works out its own.
pub(super) trait Ear<'a> {
    /// The clue that the seat would give.
    type Plan<'v>
    where
        'a: 'v;

    fn new(code: &'a Code, rules: &'a Rules, seat: Seat) -> Self;

    fn observe(&mut self, view: &View, event: &Event);

    fn orders(&self, view: &View) -> Orders;

    /// The candidates of its own cards.
    fn known(&self, view: &View) -> &Known;

    /// `None` if it may give no clue at all.
    fn plan<'v>(&self, view: &View<'v>) -> Option<Self::Plan<'v>>
    where
        'a: 'v;

    /// The clue for the plan's sum plus `error`, if there is a legal one.
    fn clue<'v>(&self, view: &View<'v>, plan: &Self::Plan<'v>, error: u8) -> Option<Move>
    where
        'a: 'v;

    /// A gauge of the clue.
    fn count<'v>(&self, view: &View<'v>, plan: &Self::Plan<'v>, gauge: Gauge) -> i32
    where
        'a: 'v;

    fn queued(&self) -> usize;

    fn is_risky(&self, view: &View) -> bool;

    /// The turn of the clue that named a card, and what it said.
    fn told(&self, slot: Slot) -> Option<(usize, &'static str)>;
}

pub(super) struct Mind<'a, E> {
    pub(super) code: &'a Code,
    pub(super) turn: &'a [TurnRule],
    pub(super) ear: E,
}

impl<'a, E: Ear<'a>> Mind<'a, E> {
    #[inline]
    fn decide<'v>(&self, view: &View<'v>) -> Decision
    where
        'a: 'v,
    {
        let (ear, orders) = (&self.ear, self.ear.orders(view));
        let plan = LazyCell::new(|| (view.tokens() > 0).then(|| ear.plan(view)).flatten());
        let own = LazyCell::new(|| Private::new(view, view.seat(), ear.known(view)));
        let clue = |error| ear.clue(view, plan.as_ref()?, error);
        let wrong_clue = || (1..self.code.modulus()).find_map(clue);
        let read = |gauge| match gauge {
            Gauge::ToldPlay => orders.play.is_some().into(),
            Gauge::ToldDiscard => orders.discard.is_some().into(),
            Gauge::ToldHold => (!orders.hold.is_empty()).into(),
            Gauge::ToldDuplicate => orders.is_duplicate.into(),
            Gauge::First => orders.is_first.into(),
            Gauge::Risky => (orders.play.is_some() && ear.is_risky(view)).into(),
            Gauge::Queued => ear.queued() as i32,
            Gauge::Blocked => (plan.is_some() && clue(0).is_none()).into(),
            _ => (gauge.on(view))
                .unwrap_or_else(|| plan.as_ref().map_or(0, |it| ear.count(view, it, gauge))),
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
            Step::PlayKnown => own.known.known_as(view.playable()).oldest().map(Move::Play),
            Step::Guess => least(own.known.possibly(view.playable()), &|it| {
                -chance(it, view.playable())
            })
            .map(Move::Play),
            Step::Clue => clue(0),
            Step::WrongClue => wrong_clue(),
            _ if !view.may_discard() => None,
            Step::Discard => orders.discard.map(Move::Discard),
            Step::DiscardKnown => own
                .known
                .known_as(CardSet::ALL - view.needed())
                .oldest()
                .map(Move::Discard),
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

impl<'a, E: Ear<'a>> Player for Mind<'a, E> {
    #[inline]
    fn act(&mut self, view: &View) -> Decision {
        let decision = self.decide(view);
        match decision.action.slot().and_then(|slot| self.ear.told(slot)) {
            Some((turn, case)) => decision.told(turn, case),
            None => decision,
        }
    }

    #[inline]
    fn observe(&mut self, view: &View, event: &Event) {
        self.ear.observe(view, event);
    }
}
