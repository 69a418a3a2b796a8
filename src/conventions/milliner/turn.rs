//! The rules of a turn.

use super::ending;
use super::own_hand::OwnHand;
use super::weights::{Reach, Weights};
use crate::conventions::rule::discard;
use crate::conventions::{Decision, Rule, Without};
use crate::game::{Card, CardSet, Move, Slot, View};
use crate::hat::milliner::Common;

pub(super) const RULES: &[Rule] = Turn::RULES;
/// Their places in [`RULES`].
const ENDING: usize = 0;
pub(super) const FEED: usize = 1;
pub(super) const PLAY: usize = 2;
pub(super) const PROMPT: usize = 3;
pub(super) const STALL: usize = 4;
pub(super) const DISCARD: usize = 5;

/// What the mover knows.
pub(super) struct Turn<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) common: &'a Common<'a>,
    pub(super) own: OwnHand<'a>,
    without: Without,
    reach: Reach,
}

impl<'a> Turn<'a> {
    crate::rules! {
        "ending" ending "Near the end, make the move that wins most often, if the rules below miss it. Two players do not search.";
        "feed" feed "Put off a play and discard, when the next players are short of tokens. With two players, any discard beside a likely play.";
        "play" play "Play a card that is sure to fit or, with two players, likely to.";
        "prompt" prompt "Clue if one of the next two players holds a card that will fit, and knows of none. With two players, any clue that leaves the partner a play.";
        "stall" stall "Clue if that weighs more than the cheapest discard.";
        else "discard" last "Discard the card that costs least.";
    }

    pub(super) fn new(
        view: &'a View<'a>,
        common: &'a Common<'a>,
        weights: &'a Weights,
        (without, reach): (Without, Reach),
    ) -> Self {
        Self {
            view,
            common,
            own: OwnHand::new(view, weights, view.seat(), common.hand(view.seat())),
            without,
            reach,
        }
    }

    pub(super) fn choose(&self) -> Decision {
        self.decide(self.without)
    }

    fn clue(&self) -> Option<Move> {
        (self.view.tokens() > 0).then(|| self.common.clue(self.view))?
    }

    /// The cheapest discard. Trash that all know comes first, since the choice of it can signal.
    pub(super) fn cheapest(&self) -> (Slot, f32) {
        let public = self
            .common
            .hand(self.view.seat())
            .known_as(self.view.trash());
        (public.oldest()).map_or_else(|| self.own.cheapest(), |slot| (slot, 0.0))
    }

    /// The best of the cards that are sure to fit; the oldest of equals.
    pub(super) fn best_play(&self) -> Option<Slot> {
        let (view, own) = (self.view, &self.own);
        let sure = own.known.known_as(view.playable());
        if sure.len() < 2 {
            return sure.oldest();
        }
        let ready = view.needed() - own.missing().and_above();
        let only_mine = own.known.identified_faces() - own.seen;
        let worth = |card: Card| {
            let higher = CardSet::of(card).successors().and_above();
            own.weights.follower * (higher & ready).len() as f32
                + own.weights.own_follower * (higher & only_mine).len() as f32
                + own.weights.held_elsewhere * f32::from(own.seen.contains(card))
        };
        let scored = sure
            .iter()
            .map(|slot| (slot, own.mean(slot, view.needed(), worth)));
        scored.min_by(|a, b| b.1.total_cmp(&a.1)).map(|it| it.0)
    }

    fn ending(&self) -> Option<Move> {
        if self.view.deck_left() > self.reach.deck {
            return None;
        }
        let usual = self.decide(self.without.and(ENDING)).action;
        ending::improve(self.view, self.common, &self.own, usual, self.reach)
    }

    fn feed(&self) -> Option<Move> {
        if !self.common.is_short_of_tokens(self.view) {
            return None;
        }
        (self.discard_beats_play(self.best_play()?)).then(|| Move::Discard(self.cheapest().0))
    }

    fn play(&self) -> Option<Move> {
        self.best_play().map(Move::Play)
    }

    fn prompt(&self) -> Option<Move> {
        self.common.must_clue(self.view).then(|| self.clue())?
    }

    fn stall(&self) -> Option<Move> {
        (self.view.tokens() > 0 && !self.discard_beats_clue()).then(|| self.clue())?
    }

    fn last(&self) -> Move {
        let (slot, _) = self.cheapest();
        (discard(self.view, Some(slot)).or_else(|| self.clue())).unwrap_or(Move::Play(slot))
    }
}
