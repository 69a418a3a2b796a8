//! The rules of a turn.

use super::ending;
use crate::conventions::rule::{any_clue, discard};
use crate::conventions::{Decision, Rule, Without};
use crate::game::{Card, CardSet, Copies, Move, Slot, View};
use crate::hat::milliner::{Common, SILENCE_TOKENS, SLOTS, Sets, identified, surely};

/// The search starts at this many cards in the deck.
pub(super) const ENDING_DECK: i32 = 4;
const RISK_CHANCE: f32 = 0.75;
const RISK_PACE: i32 = 3;
const EARLY_PACE: i32 = -2;
const EARLY_TOKENS: i32 = 6;
const IDLE_TOKENS: i32 = 4;
const SAFE_COST: f32 = 0.02;
const TWIN_COST: f32 = 0.005;
const SPARE_COST: f32 = 1.0;
const SPARE_STEP: f32 = 1.0;
const PLAY_RANK: f32 = 1.0;
const PLAY_UNLOCK: f32 = 2.0;
const PLAY_OWN: f32 = 1.0;
const PLAY_TWIN: f32 = 3.0;
const PLAY_FIVE: f32 = 3.0;
const PLAY_VAGUE: f32 = 2.0;
const PLAY_CRITICAL: f32 = 0.0;
const FEED_COST: f32 = 0.03;
const FEED_PACE: i32 = 2;

pub(super) const RULES: &[Rule] = Turn::RULES;

/// What the mover knows.
pub(super) struct Turn<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) common: &'a Common<'a>,
    without: Without,
    /// The mover's own sets, less the faces whose copies are all in sight.
    pub(super) own: Sets,
    /// The copies in the mover's hand or in the deck.
    pub(super) unseen: Copies,
    /// Those of them that the mover cannot place.
    unplaced: Copies,
    /// The faces in the other hands.
    seen: CardSet,
}

impl<'a> Turn<'a> {
    crate::rules! {
        "ending" ending "Near the end, make the move that wins most often, if the rules below miss it.";
        "play" play "Play a card that is sure to fit.";
        "feed" feed "Discard so that the next player need not give up a useful card.";
        "prompt" prompt "Clue if another player holds a card that will fit and knows of none.";
        "risk" risk "With strikes and pace to spare, play a card that likely fits and is otherwise trash.";
        "discard-early" discard_early "With pace to spare and few tokens, make a safe discard.";
        "stall" stall "Clue while another player can play, tokens abound or no discard is safe.";
        else "discard" last "Discard the card that costs least.";
    }

    pub(super) fn new(view: &'a View<'a>, common: &'a Common<'a>, without: Without) -> Self {
        let (mut unseen, mut seen) = (view.unspent(), CardSet::EMPTY);
        for card in view.others().flat_map(|(_, hand)| hand.cards()) {
            unseen.remove(CardSet::of(card));
            seen |= CardSet::of(card);
        }
        let (mut own, mut unplaced) = (*common.hand(view.seat()), unseen);
        let mut placed = [false; SLOTS];
        loop {
            let left = unplaced.any();
            for (set, placed) in own.iter_mut().zip(&mut placed).filter(|it| !*it.1) {
                *set &= left;
                if set.single().is_some() {
                    unplaced.remove(*set);
                    *placed = true;
                }
            }
            if unplaced.any() == left {
                break;
            }
        }
        Self {
            view,
            common,
            without,
            own,
            unseen,
            unplaced,
            seen,
        }
    }

    pub(super) fn choose(&self) -> Decision {
        self.decide(self.without)
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + Clone + use<> {
        (0..self.view.hand_len(self.view.seat())).map(Slot::new)
    }

    /// The chance that one of the mover's cards is among `faces`.
    fn chance(&self, slot: Slot, faces: CardSet) -> f32 {
        let set = self.own[slot.index()];
        if !set.meets(faces) {
            0.0
        } else if set.is_subset(faces) {
            1.0
        } else {
            self.unplaced.total(set & faces) as f32 / self.unplaced.total(set).max(1) as f32
        }
    }

    /// The mean of `worth` over the faces that a card may have, counting zero outside `faces`.
    fn mean(&self, slot: Slot, faces: CardSet, worth: impl Fn(Card) -> f32) -> f32 {
        let set = self.own[slot.index()];
        if let Some(card) = set.single() {
            return if faces.contains(card) {
                worth(card)
            } else {
                0.0
            };
        }
        let weighted = |card| f32::from(self.unplaced.count(card)) * worth(card);
        (set & faces).iter().map(weighted).sum::<f32>() / self.unplaced.total(set).max(1) as f32
    }

    fn pace(&self) -> i32 {
        self.view.pace().map_or(0, i32::from)
    }

    fn clue(&self) -> Option<Move> {
        (self.view.tokens() > 0).then(|| self.common.clue(self.view))?
    }

    /// Roughly, the chance that the loss of a face loses the game. `twins` are held elsewhere.
    fn loss(&self, card: Card, twins: CardSet) -> f32 {
        if self.view.critical().contains(card) {
            1.0
        } else if twins.contains(card) {
            TWIN_COST
        } else {
            let above = f32::from(4 - card.rank().number().min(4));
            let risk = (SPARE_COST + SPARE_STEP * above) / (self.view.deck_left() as f32 + 4.0);
            if self.view.undiscarded().count(card) > 2 {
                risk * 0.3
            } else {
                risk
            }
        }
    }

    /// The mover's cheapest discard and its cost.
    fn cheapest(&self) -> (Slot, f32) {
        if let Some(slot) = (surely(self.common.hand(self.view.seat()), self.view.trash()).oldest())
            .or(surely(&self.own, self.view.trash()).oldest())
        {
            return (slot, 0.0);
        }
        let costs = self.slots().map(|slot| {
            let mut rest = self.own;
            rest[slot.index()] = CardSet::EMPTY;
            let twins = self.seen | identified(&rest);
            (
                slot,
                self.mean(slot, self.view.needed(), |card| self.loss(card, twins)),
            )
        });
        costs
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((Slot::new(0), 1.0))
    }

    fn safe_discard(&self) -> Option<Move> {
        let (slot, cost) = self.cheapest();
        discard(self.view, (cost <= SAFE_COST).then_some(slot))
    }

    fn ending(&self) -> Option<Move> {
        if self.view.deck_left() > ENDING_DECK as usize {
            return None;
        }
        let usual = self.decide(self.without.and(0)).action;
        ending::improve(self, usual)
    }

    fn play(&self) -> Option<Move> {
        let sure = surely(&self.own, self.view.playable());
        if sure.len() < 2 {
            return sure.oldest().map(Move::Play);
        }
        let mine = identified(&self.own);
        let worth = |card: Card| {
            let next = CardSet::of(card).successors();
            let bonus = |holds: bool, worth: f32| if holds { worth } else { 0.0 };
            bonus(next.meets(self.seen), PLAY_UNLOCK) + bonus(next.meets(mine), PLAY_OWN)
                - bonus(self.seen.contains(card), PLAY_TWIN)
                + bonus(next.is_empty() && self.view.tokens() < 2, PLAY_FIVE)
                + bonus(self.view.critical().contains(card), PLAY_CRITICAL)
                - PLAY_RANK * f32::from(card.rank().number())
        };
        let scored = sure.iter().map(|slot| {
            let vague = f32::from(self.own[slot.index()].single().is_none());
            (
                slot,
                -self.mean(slot, CardSet::ALL, worth) - PLAY_VAGUE * vague,
            )
        });
        scored
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|it| Move::Play(it.0))
    }

    fn feed(&self) -> Option<Move> {
        if self.view.tokens() != 1 || self.pace() < FEED_PACE || SILENCE_TOKENS <= 1 {
            return None;
        }
        let (_, hand) = self.view.others().next()?;
        let twins = self
            .view
            .others()
            .skip(1)
            .fold(identified(&self.own), |all, it| all | it.1.faces());
        let cost = |card| {
            if self.view.needed().contains(card) && !self.view.playable().contains(card) {
                self.loss(card, twins)
            } else {
                0.0
            }
        };
        let least = hand.cards().map(cost).fold(1.0, f32::min);
        let (slot, own) = self.cheapest();
        (least > own + FEED_COST).then_some(Move::Discard(slot))
    }

    fn prompt(&self) -> Option<Move> {
        (self.view.tokens() as i32 >= SILENCE_TOKENS.min(PROMPT_TOKENS)
            && self.common.waiting(self.view) > 0)
            .then(|| self.clue())?
    }

    fn risk(&self) -> Option<Move> {
        let view = self.view;
        if view.strikes() + 1 >= view.rules().options().strikes || self.pace() < RISK_PACE {
            return None;
        }
        let harmless = surely(&self.own, view.playable() | view.trash());
        let chances = harmless
            .iter()
            .map(|slot| (slot, self.chance(slot, view.playable())));
        let (slot, chance) = chances.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (chance > RISK_CHANCE).then_some(Move::Play(slot))
    }

    fn discard_early(&self) -> Option<Move> {
        let spare = self.pace() >= self.view.rules().players() as i32 + EARLY_PACE;
        (spare && i32::from(self.view.tokens()) <= EARLY_TOKENS).then(|| self.safe_discard())?
    }

    fn stall(&self) -> Option<Move> {
        let wanted = self.seen.meets(self.view.playable())
            || i32::from(self.view.tokens()) > IDLE_TOKENS
            || self.safe_discard().is_none();
        wanted.then(|| self.clue())?
    }

    fn last(&self) -> Move {
        let (slot, _) = self.cheapest();
        (discard(self.view, Some(slot))
            .or_else(|| self.clue())
            .or_else(|| any_clue(self.view)))
        .unwrap_or(Move::Play(slot))
    }
}
const PROMPT_TOKENS: i32 = 1;
