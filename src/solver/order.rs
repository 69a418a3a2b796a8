//! Which step to try first. Nothing here can change an answer, only its cost.
//!
//! The costs were tuned one at a time to the fewest nodes on random deals.

use super::deck::Deck;
use super::node::{Act, Node, Step, blocked, playable};
use crate::game::{Card, CardSet, Tokens};

/// What the steps from one node have in common.
pub(super) struct Judge<'a> {
    deck: &'a Deck,
    node: &'a Node,
    held: CardSet,
    shared: CardSet,
    pace: i32,
    draws_needed: bool,
}

impl<'a> Judge<'a> {
    #[inline(always)]
    pub(super) fn new(deck: &'a Deck, node: &'a Node) -> Self {
        let held = node.held();
        Self {
            deck,
            node,
            held,
            shared: node.shared(),
            pace: i32::from(node.left + node.last_turns) - node.need.len() as i32,
            draws_needed: !deck.useful(node.left - 1, node.need).is_subset(held),
        }
    }

    /// The card of a hand that the goal can best do without, if it can do without any.
    #[inline(always)]
    pub(super) fn least_harmful(&self, hand: CardSet) -> Option<Card> {
        let spare = hand & (self.shared | self.deck.to_come(self.node.left, self.node.need));
        spare.iter().min_by_key(|&card| self.harm(card))
    }

    /// Lower is tried sooner.
    #[inline(always)]
    pub(super) fn cost(&self, passes: u8, step: Step) -> i32 {
        let hand = self.node.hands[usize::from(step.seat)];
        let tokens = i32::from(step.half_tokens / Tokens::CLUE);
        let crowding = i32::from(self.draws_needed) * hand.len() as i32;
        let discard = || {
            8 + 2 * tokens
                + 8 * (4 - self.pace).max(0)
                + 100 * i32::from(step.bends())
                + 4 * i32::from(hand.meets(playable(self.node.need)))
        };
        let act = match step.act {
            Act::Play(card) => {
                let face = CardSet::of(card);
                let unlocks = |hand: CardSet| i32::from(hand.meets(face.successors()));
                let next = self.node.hands[usize::from(self.deck.next_seat(step.seat))];
                2 * i32::from(self.deck.tops.meets(face)) * (tokens - 4)
                    + i32::from(self.shared.meets(face))
                    - card.rank().index() as i32
                    - 18 * unlocks(next)
                    - 3 * unlocks(hand)
                    - 2 * unlocks(self.held - hand)
            }
            Act::Trash | Act::Deck => discard(),
            Act::Discard(card) => discard() + 8 + self.harm(card),
        };
        26 * i32::from(passes) + 4 * crowding + act
    }

    /// How much it hurts to wait for another copy of this card.
    #[inline(always)]
    fn harm(&self, card: Card) -> i32 {
        let (deck, node, face) = (self.deck, self.node, CardSet::of(card));
        if self.shared.meets(face) {
            return 0;
        }
        let arrival = deck.arrival(card, node.left);
        if blocked(node.need, self.held | deck.between(node.left, arrival)).meets(face) {
            return 1;
        }
        let above = (face.and_above() & node.need).len() as i32;
        10 + 5 * i32::from(node.left - arrival) - 4 * above
    }
}
