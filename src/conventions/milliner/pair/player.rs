//! One of two seats' minds.

use super::belief::Belief;
use super::choice::{PairWeights, Turn, Weighed};
use super::reading::{Reading, Scene};
use crate::conventions::milliner::turn::{DISCARD, FEED, PLAY, PROMPT, RULES, STALL};
use crate::conventions::rule::last_resort;
use crate::conventions::{Convention, Decision, Player, Without};
use crate::game::{CardSet, Event, Move, Outcome, Rules, Seat, Slot, Slots, View};

/// The convention for two players.
#[derive(Clone, Copy)]
pub struct Pair {
    weights: &'static PairWeights,
    without: Without,
}

impl Pair {
    /// A rule that is off takes its kind of move out of the choice.
    pub fn new(weights: &'static PairWeights, without: Without) -> Self {
        Self { weights, without }
    }
}

impl Convention for Pair {
    type Player<'a> = Partner;

    fn takes_the_table(&self) -> bool {
        true
    }

    fn player(&self, rules: &Rules, _: Seat) -> Partner {
        Partner {
            pair: *self,
            belief: Belief::new(rules),
        }
    }
}

/// One seat's player.
pub struct Partner {
    pair: Pair,
    /// The other seat's is the same.
    pub belief: Belief,
}

/// The chance to fit from which a card counts as a play, in the name of a move.
const LIKELY: f32 = 0.8;

impl Player for Partner {
    fn act(&mut self, view: &View) -> Decision {
        let turn = Turn::new(self.pair.weights, &self.belief, view);
        let (mut reading, mut weighed) = (Reading::BLANK, Weighed::BLANK);
        let mut best: Option<((bool, f32), Move, usize)> = None;
        let has_play = Slots::below(view.hand_len(view.seat()))
            .iter()
            .any(|it| turn.fit(it) >= LIKELY);
        for action in turn.moves() {
            turn.weigh(action, &mut reading, &mut weighed);
            let rule = match action {
                Move::Clue(..) if weighed.seen.sees_a_play >= LIKELY => PROMPT,
                Move::Clue(..) => STALL,
                Move::Discard(_) if has_play => FEED,
                Move::Discard(_) => DISCARD,
                _ => PLAY,
            };
            let offer = (!self.pair.without.contains(rule), weighed.worth());
            if best.is_none_or(|(most, ..)| offer > most) {
                best = Some((offer, action, rule));
            }
        }
        let (action, rule) = match best {
            Some(((true, _), action, rule)) => (action, rule),
            Some((_, action, _)) => (action, DISCARD),
            None => (last_resort(view, || None), DISCARD),
        };
        Decision::new(action, RULES[rule].name())
    }

    fn observe(&mut self, view: &View, event: &Event) {
        let touched = match event.outcome {
            Outcome::Clued(touched) => touched,
            _ => Slots::EMPTY,
        };
        let mut reading = Reading::BLANK;
        Scene::new(&self.pair.weights.reader, &self.belief, view).read(
            event.action,
            touched,
            &mut reading,
        );
        self.belief.follow(view, event, reading.cards);
    }

    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        self.belief.faces(seat, slot.index())
    }
}
