//! Pooled hands: the goal as solitaire, with one hand of all the slots and no tokens or turns.

use hashbrown::HashMap;

use super::cpu::Cpu;
use super::deck::Deck;
use super::node::{Node, playable};
use crate::game::CardSet;

/// Verdicts at the forced discards met so far, by need, hand and cards left.
#[derive(Default)]
pub(super) struct Pooled(HashMap<(CardSet, CardSet, u8), bool>);

impl Pooled {
    /// Past this many forced discards the bound stops refuting, so its cost stays small.
    const LIMIT: usize = 1 << 16;

    pub(super) fn clear(&mut self) {
        super::table::empty(&mut self.0);
    }

    /// Forgets a table that would leave the next goal little room, and gives the nodes that it cost.
    pub(super) fn make_room(&mut self) -> u64 {
        let len = self.0.len();
        if len < Self::LIMIT / 2 {
            return 0;
        }
        self.0.clear();
        len as u64
    }

    /// Whether even one player with every slot could not reach the goal. A play from the deck
    /// needs no slot, so the bound does not hold where that is allowed.
    pub(super) fn refutes(&mut self, cpu: impl Cpu, deck: &Deck, node: &Node) -> bool {
        !deck.deck_plays && !self.wins(cpu, deck, node.need, node.held(), node.left)
    }

    /// A play frees a slot and costs no pace, so play whenever possible. The order is immaterial:
    /// every order has played the same cards by the time that it runs out of plays.
    #[inline(always)]
    fn wins(
        &mut self,
        cpu: impl Cpu,
        deck: &Deck,
        mut need: CardSet,
        mut hand: CardSet,
        mut left: u8,
    ) -> bool {
        while left > 0 && !need.is_subset(hand) {
            if let Some(card) = (hand & playable(need)).first() {
                need -= CardSet::of(card);
                hand &= need;
            } else if need.len() >= usize::from(left + deck.players) {
                return false;
            } else if hand.len() >= deck.slots() {
                return self.wins_after_a_discard(cpu, deck, need, hand, left);
            }
            left -= 1;
            hand |= deck.useful(left, need);
        }
        need.is_subset(hand) && need.len() <= usize::from(left + deck.players)
    }

    fn wins_after_a_discard(
        &mut self,
        cpu: impl Cpu,
        deck: &Deck,
        need: CardSet,
        hand: CardSet,
        left: u8,
    ) -> bool {
        if let Some(&wins) = self.0.get(&(need, hand, left)) {
            return wins;
        } else if self.0.len() >= Self::LIMIT {
            return true;
        }
        let drawn = deck.useful(left - 1, need);
        let mut spare = hand & deck.to_come(left, need);
        let mut wins = false;
        while let Some(card) = spare.last().filter(|_| !wins) {
            spare -= CardSet::of(card);
            let hand = (hand - CardSet::of(card)) | drawn;
            wins = cpu.run(
                #[inline(always)]
                || self.wins(cpu, deck, need, hand, left - 1),
            );
        }
        self.0.insert((need, hand, left), wins);
        wins
    }
}
