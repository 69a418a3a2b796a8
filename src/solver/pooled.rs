//! Pooled hands: the goal as solitaire, with one hand of all the slots and no tokens or turns.

use hashbrown::HashMap;

use super::cpu::Cpu;
use super::deck::Deck;
use super::memory;
use super::node::{Node, playable};
use crate::game::CardSet;

const MAX_VERDICTS: usize = 1 << 16;

/// The need, the hand and the cards left at a forced discard.
type Key = (CardSet, CardSet, u8);

pub(super) struct Pooled {
    verdicts: HashMap<Key, bool>,
    /// Past this many forced discards the bound stops refuting, so its cost stays small.
    limit: usize,
}

impl Pooled {
    pub(super) fn new(bytes: u64) -> Self {
        Self {
            verdicts: HashMap::new(),
            limit: memory::entries::<(Key, bool)>(bytes, MAX_VERDICTS),
        }
    }

    pub(super) fn clear(&mut self) {
        super::table::empty(&mut self.verdicts);
    }

    /// Forgets a table that would leave the next goal little room, and gives the nodes that it cost.
    pub(super) fn make_room(&mut self) -> u64 {
        let len = self.verdicts.len();
        if len < self.limit / 2 {
            return 0;
        }
        self.verdicts.clear();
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
        if let Some(&wins) = self.verdicts.get(&(need, hand, left)) {
            return wins;
        } else if self.verdicts.len() >= self.limit {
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
        self.verdicts.insert((need, hand, left), wins);
        wins
    }
}
