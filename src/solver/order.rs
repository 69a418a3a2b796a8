//! Which step to try first. Nothing here can change an answer, only its cost.

use super::deck::Deck;
use super::node::{Act, Node, blocked, playable};
use crate::game::{Card, CardSet, Tokens};

pub static mut W: [i32; 32] = [
    10, 3, 2, 2, 4, 0, 2, 0, 0, 0, // pass, rank, unlock, dup, waste5, nextplay, load
    8, 2, 2, 0, 0, 100, 0, 0, 0, 0, // trash base, per token, pace short
    10, 10, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0,
];
#[inline(always)]
pub fn w(i: usize) -> i32 {
    unsafe { W[i] }
}

/// What the steps from one node have in common.
pub(super) struct Judge<'a> {
    deck: &'a Deck,
    node: &'a Node,
    held: CardSet,
    /// The needed cards held by two players or more.
    shared: CardSet,
    pace: i32,
    draws_needed: bool,
}

impl<'a> Judge<'a> {
    #[inline(always)]
    pub(super) fn new(deck: &'a Deck, node: &'a Node) -> Self {
        let (mut held, mut shared) = (node.wild, CardSet::EMPTY);
        for hand in node.hands {
            shared |= held & hand;
            held |= hand;
        }
        let pace = i32::from(node.left + node.last_turns) - node.need.len() as i32;
        let draws_needed = !(deck.useful(node.left - 1, node.need) - held).is_empty();
        Self {
            deck,
            node,
            held,
            shared,
            pace,
            draws_needed,
        }
    }

    /// The cards of a hand that the goal can do without.
    #[inline(always)]
    pub(super) fn spare(&self, hand: CardSet) -> CardSet {
        hand & (self.shared | self.deck.to_come(self.node.left, self.node.need))
    }

    /// Lower is tried sooner.
    #[inline(always)]
    pub(super) fn cost(&self, passes: u8, seat: u8, half_tokens: u8, act: Act) -> i32 {
        let hand = self.node.hands[usize::from(seat)];
        let tokens = i32::from(half_tokens / Tokens::CLUE);
        let base =
            w(0) * i32::from(passes) + w(6) * i32::from(self.draws_needed) * hand.len() as i32;
        let discard = || {
            base + w(10)
                + w(11) * tokens
                + w(12) * (w(13) - self.pace).max(0)
                + w(15) * i32::from(tokens == 8)
                + w(14) * i32::from(hand.meets(playable(self.node.need)))
                + w(16) * hand.len() as i32
        };
        match act {
            Act::Play(card) => {
                let face = CardSet::of(card);
                let next = self.node.hands[usize::from(self.deck.next_seat(seat))];
                base + w(1) * card.rank().index() as i32
                    - w(2) * i32::from((self.held - hand).meets(face.successors()))
                    + w(3) * i32::from(self.shared.meets(face))
                    + w(4) * i32::from(self.deck.tops.meets(face)) * (tokens - 4)
                    - w(5) * i32::from(next.meets(face.successors()))
                    - w(7) * i32::from(hand.meets(face.successors()))
                    - w(8) * hand.len() as i32
            }
            Act::Trash | Act::Deck => discard(),
            Act::Discard(card) => discard() + w(20) + self.harm(card),
        }
    }

    /// How much it hurts to wait for another copy of this card.
    #[inline(always)]
    fn harm(&self, card: Card) -> i32 {
        let (deck, node, face) = (self.deck, self.node, CardSet::of(card));
        if self.shared.meets(face) {
            return 0;
        }
        let arrival = deck.arrival(card, node.left);
        let above = (face.and_above() & node.need).len() as i32;
        let late = w(23) * (w(24) + 2 * above - i32::from(arrival)).max(0);
        let waits_anyway =
            blocked(node.need, self.held | deck.between(node.left, arrival)).meets(face);
        if waits_anyway {
            w(25) + late
        } else {
            w(21) + late + w(22) * i32::from(node.left - arrival) + w(26) * above
        }
    }
}
