//! Whether to discard: a token and a fresh card, against pace and the card given up.
//!
//! Each choice is the sign of a weighted sum. The weights are a logistic fit to positions that were
//! played out both ways, and that only one way won; 100 is a factor of e in the odds.

use super::outlook::Outlook;
use crate::game::{CardSet, View};
use crate::hat::milliner::{Common, SEATS, identified, surely};

/// From this many cards in the deck, the late weights apply.
const LATE_DECK: usize = 16;
/// A discard that costs this much is never made by choice.
const DEAR_COST: f32 = 0.2;
/// A later player is taken to discard willingly at this cost or less.
const SAFE_COST: f32 = 0.005;
/// A clue on the way may show a later player a better discard: the share of the danger left.
const TOLD_SHARE: f32 = 0.5;
/// Danger is capped, since the look-ahead is rough.
const MOST_DANGER: f32 = 0.3;
/// With more tokens than this, nobody will be forced to discard soon.
const SCARCE_TOKENS: u8 = 2;

/// A term's weight before [`LATE_DECK`], and from then on.
type Weight = [f32; 2];

/// The terms of the case for a sure play over a discard.
mod play {
    use super::Weight;

    pub(super) const BASE: Weight = [28.0, 94.0];
    /// The root of the discard's cost.
    pub(super) const COST: Weight = [850.0, 690.0];
    /// The danger that the play leaves, less the discard's.
    pub(super) const DANGER: Weight = [-540.0, -720.0];
    /// Each needed card in another hand that is not identified, and so will take a token.
    pub(super) const DOUBT: Weight = [-8.5, -12.0];
}

/// The terms of the case for a clue over a discard.
mod clue {
    use super::Weight;

    pub(super) const BASE: Weight = [79.0, -32.0];
    /// The root of the discard's cost.
    pub(super) const COST: Weight = [720.0, 750.0];
    /// The danger that the clue leaves, less the discard's.
    pub(super) const DANGER: Weight = [-430.0, -310.0];
    /// Each token.
    pub(super) const TOKEN: Weight = [3.5, 9.0];
    /// One over one more than the pace.
    pub(super) const HASTE: Weight = [-370.0, 100.0];
    /// Each held face that waits for a missing one. Bringing them out will take stalls.
    pub(super) const BLOCKED: Weight = [-8.0, -11.0];
    /// Each of the first two cards that must follow the deepest missing one.
    pub(super) const DEPTH: Weight = [0.0, -20.0];
    /// Each other player who holds a card that fits.
    pub(super) const READY: Weight = [9.0, 13.0];
    /// Each needed card that only the mover holds. A loaded hand should not draw the last cards.
    pub(super) const OWN_LOAD: Weight = [0.0, 17.0];
    /// The same for the most loaded other hand.
    pub(super) const MOST_LOAD: Weight = [-10.0, -4.0];
}

/// The mover's cheapest discard, to be weighed against another move.
pub(super) struct Tempo<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) common: &'a Common<'a>,
    pub(super) own: &'a Outlook<'a>,
    pub(super) cost: f32,
}

impl Tempo<'_> {
    /// Whether the discard is better than the play of a card with these possible faces.
    pub(super) fn beats_play(&self, played: CardSet) -> bool {
        let (view, common) = (self.view, self.common);
        if !self.is_affordable() {
            return false;
        }
        let doubts = view.others().flat_map(|(seat, hand)| {
            let cards = hand.cards().zip(common.hand(seat));
            cards.filter(|(card, set)| view.needed().contains(*card) && set.single().is_none())
        });
        let danger = self.danger(common, view.tokens(), played) - self.danger_after_discard();
        self.sum([
            (play::BASE, 1.0),
            (play::COST, self.cost.sqrt()),
            (play::DANGER, danger),
            (play::DOUBT, doubts.count() as f32),
        ]) < 0.0
    }

    /// Whether the discard is better than a clue. There must be a token.
    pub(super) fn beats_clue(&self) -> bool {
        let (view, common, own) = (self.view, self.common, self.own);
        if !self.is_affordable() {
            return false;
        }
        let danger = if view.tokens() <= SCARCE_TOKENS && !common.next_has_trash(view) {
            let told = common.after_clue(view);
            self.danger(&told, view.tokens() - 1, CardSet::EMPTY) - self.danger_after_discard()
        } else {
            0.0
        };
        let (needed, missing) = (view.needed(), own.missing());
        let mut hands = [CardSet::EMPTY; SEATS - 1];
        let (mut held, mut shared) = (identified(&own.sets), CardSet::EMPTY);
        for (faces, (_, hand)) in hands.iter_mut().zip(view.others()) {
            *faces = hand.faces() & needed;
            shared |= held & *faces;
            held |= *faces;
        }
        let ready = hands.iter().filter(|hand| hand.meets(view.playable()));
        let most_load = hands.iter().map(|&hand| (hand - shared).len()).max();
        let followed = [needed.predecessors(), needed.predecessors().predecessors()];
        let depth = followed.iter().filter(|faces| faces.meets(missing));
        self.sum([
            (clue::BASE, 1.0),
            (clue::COST, self.cost.sqrt()),
            (clue::DANGER, danger),
            (clue::TOKEN, view.tokens().into()),
            (clue::HASTE, 1.0 / (1.0 + f32::from(self.pace()))),
            (
                clue::BLOCKED,
                (missing.and_above() & held & needed).len() as f32,
            ),
            (clue::DEPTH, depth.count() as f32),
            (clue::READY, ready.count() as f32),
            (clue::OWN_LOAD, own.expected(needed - own.seen)),
            (clue::MOST_LOAD, most_load.unwrap_or(0) as f32),
        ]) < 0.0
    }

    fn pace(&self) -> i8 {
        self.view.pace().unwrap_or(0)
    }

    fn is_affordable(&self) -> bool {
        self.view.may_discard() && self.pace() > 0 && self.cost < DEAR_COST
    }

    fn sum<const N: usize>(&self, terms: [(Weight, f32); N]) -> f32 {
        let phase = usize::from(self.view.deck_left() <= LATE_DECK);
        terms.iter().map(|(weight, it)| weight[phase] * it).sum()
    }

    fn danger_after_discard(&self) -> f32 {
        self.danger(self.common, self.view.tokens() + 1, CardSet::EMPTY)
    }

    /// The root of the cost of the discard that a later player will be forced to make, if the mover
    /// leaves this knowledge and these tokens, and plays a card with the possible faces `played`.
    fn danger(&self, common: &Common, mut tokens: u8, mut played: CardSet) -> f32 {
        let view = self.view;
        let (mut playable, mut trash, mut told) = (view.playable(), view.trash(), false);
        for (seat, hand) in view.others() {
            if played.single().is_some() {
                playable = (playable - played) | played.successors();
                trash |= played;
                tokens += u8::from(played.successors().is_empty());
            }
            if !surely(common.hand(seat), trash).is_empty() || told && hand.faces().meets(trash) {
                break;
            }
            let mut outlook = Outlook::new(view, seat, *common.hand(seat));
            outlook.seen |= identified(&self.own.sets);
            let (slot, expected) = outlook.cheapest();
            if expected <= SAFE_COST {
                break;
            }
            let plays = if told {
                hand.slots(playable)
            } else {
                surely(&outlook.sets, playable)
            };
            played = (plays.oldest()).map_or(CardSet::EMPTY, |slot| CardSet::of(hand.card(slot)));
            if played.is_empty() && tokens == 0 {
                let real = outlook.cost(hand.card(slot), outlook.seen);
                let cost = if told {
                    TOLD_SHARE * real.min(expected)
                } else {
                    real
                };
                return cost.min(MOST_DANGER).sqrt();
            } else if played.is_empty() {
                (tokens, told) = (tokens - 1, true);
            }
        }
        0.0
    }
}
