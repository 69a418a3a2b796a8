//! Whether to discard: a token and a fresh card, against pace and the card given up.
//!
//! Each choice is the sign of a weighted sum. The weights are a logistic fit to positions that were
//! played out both ways, and that only one way won.

use super::own_hand::OwnHand;
use super::search::SEATS;
use super::turn::Turn;
use super::weights::Weight;
use crate::game::{CardSet, Slot};
use crate::hat::milliner::Common;

/// The discard that these weigh against another move is the mover's cheapest.
impl Turn<'_> {
    /// Whether the discard is better than the play of the card in `slot`.
    pub(super) fn discard_beats_play(&self, slot: Slot) -> bool {
        self.for_play(slot).is_some_and(|it| self.sum(it) < 0.0)
    }

    /// Whether the discard is better than a clue. There must be a token.
    pub(super) fn discard_beats_clue(&self) -> bool {
        self.for_clue().is_some_and(|it| self.sum(it) < 0.0)
    }

    /// The terms of the case for the play, or `None` if the discard is out of the question.
    #[inline]
    pub(super) fn for_play(&self, slot: Slot) -> Option<[(Weight, f32); 4]> {
        let (view, common, weights) = (self.view, self.common, self.own.weights);
        let cost = self.affordable_cost()?;
        let played = self.own.known[slot];
        let doubts = view.others().flat_map(|(seat, hand)| {
            let cards = hand.cards().zip(common.hand(seat).cards());
            cards.filter(|(card, set)| view.needed().contains(*card) && set.single().is_none())
        });
        let danger = self.danger(common, view.tokens(), played) - self.danger_after_discard();
        Some([
            (weights.play_base, 1.0),
            (weights.play_cost, cost.sqrt()),
            (weights.play_danger, danger),
            (weights.play_doubt, doubts.count() as f32),
        ])
    }

    /// The same for a clue.
    #[inline]
    pub(super) fn for_clue(&self) -> Option<[(Weight, f32); 10]> {
        let (view, common, own, weights) = (self.view, self.common, &self.own, self.own.weights);
        let cost = self.affordable_cost()?;
        let danger = if view.tokens() <= weights.scarce_tokens && !common.next_has_trash(view) {
            let told = common.after_clue(view);
            self.danger(&told, view.tokens() - 1, CardSet::EMPTY) - self.danger_after_discard()
        } else {
            0.0
        };
        let (needed, missing) = (view.needed(), own.missing());
        let mut hands = [CardSet::EMPTY; SEATS - 1];
        let (mut held, mut shared) = (own.known.identified_faces(), CardSet::EMPTY);
        for (faces, (_, hand)) in hands.iter_mut().zip(view.others()) {
            *faces = hand.faces() & needed;
            shared |= held & *faces;
            held |= *faces;
        }
        let blocked = missing.and_above() & held & needed;
        let ready = hands.iter().filter(|hand| hand.meets(view.playable()));
        let most_load = hands.iter().map(|&hand| (hand - shared).len()).max();
        let followed = [needed.predecessors(), needed.predecessors().predecessors()];
        let depth = followed.iter().filter(|faces| faces.meets(missing));
        Some([
            (weights.clue_base, 1.0),
            (weights.clue_cost, cost.sqrt()),
            (weights.clue_danger, danger),
            (weights.clue_token, view.tokens().into()),
            (weights.clue_haste, 1.0 / (1.0 + f32::from(self.pace()))),
            (weights.clue_blocked, blocked.len() as f32),
            (weights.clue_depth, depth.count() as f32),
            (weights.clue_ready, ready.count() as f32),
            (weights.clue_own_load, own.expected(needed - own.seen)),
            (weights.clue_most_load, most_load.unwrap_or(0) as f32),
        ])
    }

    fn pace(&self) -> i8 {
        self.view.pace().unwrap_or(0)
    }

    /// The cost of the discard, unless it is out of the question.
    fn affordable_cost(&self) -> Option<f32> {
        let cost = (self.view.may_discard() && self.pace() > 0).then(|| self.cheapest().1)?;
        (cost < self.own.weights.dear_cost).then_some(cost)
    }

    fn sum<const N: usize>(&self, terms: [(Weight, f32); N]) -> f32 {
        let phase = usize::from(self.view.deck_left() <= self.own.weights.late_deck);
        terms.iter().map(|(weight, it)| weight[phase] * it).sum()
    }

    fn danger_after_discard(&self) -> f32 {
        self.danger(self.common, self.view.tokens() + 1, CardSet::EMPTY)
    }

    /// The root of the cost of the discard that a later player will be forced to make, if the mover
    /// leaves this knowledge and these tokens, and plays a card with the possible faces `played`.
    fn danger(&self, common: &Common, mut tokens: u8, mut played: CardSet) -> f32 {
        let (view, weights) = (self.view, self.own.weights);
        let (mut playable, mut trash, mut told) = (view.playable(), view.trash(), false);
        for (seat, hand) in view.others() {
            if played.single().is_some() {
                playable = (playable - played) | played.successors();
                trash |= played;
                tokens += u8::from(played.successors().is_empty());
            }
            if !common.hand(seat).known_as(trash).is_empty() || told && hand.faces().meets(trash) {
                break;
            }
            let mut theirs = OwnHand::new(view, weights, seat, common.hand(seat));
            theirs.private.seen |= self.own.known.identified_faces();
            let (slot, expected) = theirs.cheapest();
            if expected <= weights.safe_cost {
                break;
            }
            let plays = if told {
                hand.slots(playable)
            } else {
                theirs.known.known_as(playable)
            };
            played = (plays.oldest()).map_or(CardSet::EMPTY, |slot| CardSet::of(hand.card(slot)));
            if played.is_empty() && tokens == 0 {
                let real = theirs.cost(hand.card(slot), theirs.seen);
                let cost = if told {
                    weights.told_share * real.min(expected)
                } else {
                    real
                };
                return cost.min(weights.most_danger).sqrt();
            } else if played.is_empty() {
                (tokens, told) = (tokens - 1, true);
            }
        }
        0.0
    }
}
