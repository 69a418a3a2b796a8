//! How likely a node is to win, beside others with as many cards left. No answer depends on it.
//!
//! The weights are a conditional logit, fitted to tell the nodes on a wide beam's winning line from
//! the others of their layers, on a thousand deals that plain search found hard. A difference of 64
//! is a factor of e in the odds.

use super::deck::Deck;
use super::node::{Node, blocked, count, playable};
use crate::game::CardSet;

/// The faces drawn before three points near the end of the deck: what all nodes of a layer share.
pub(super) struct LateDraws([CardSet; 3]);

impl LateDraws {
    #[inline(always)]
    pub(super) fn new(deck: &Deck, left: u8) -> Self {
        Self([4, 8, 13].map(|cut| deck.between(left, left.min(cut))))
    }

    /// The cards that wait for the last eight draws.
    #[inline(always)]
    pub(super) fn late(&self, node: &Node) -> CardSet {
        blocked(node.need, node.held() | self.0[1])
    }

    #[inline(always)]
    pub(super) fn value<const PLAYERS: usize>(&self, deck: &Deck, node: &Node) -> i32 {
        let (need, held, shared) = (node.need, node.held(), node.shared());
        let [last, late, later_half] = self.0.map(|drawn| blocked(need, held | drawn));
        let waiting = blocked(need, held);
        let (tokens, left) = (i32::from(node.half_tokens), i32::from(node.left));
        let pace = left + PLAYERS as i32 - count(need);

        let thrift = (50 - left / 4) * tokens
            + 100 * count(need & deck.tops)
            + 69 * pace.min(2)
            + 30 * i32::from(node.cap_discards)
            - 200 * count(need);
        let cards = 150 * count(held & waiting) + 38 * count(held & playable(need))
            - 194 * count(waiting)
            - 24 * count(later_half)
            - 31 * count(late);
        let choice = 28 * count(shared) + 54 * count(shared & waiting) + 49 * count(shared & late);

        // Players who can take a turn in the last round, and players who cannot discard.
        let spare = deck.to_come(node.left, need) | shared;
        let mut hands = -19 * count(held - spare);
        for &hand in &node.hands[..PLAYERS] {
            hands += 28 * i32::from(!hand.is_empty())
                + 22 * i32::from(hand.meets(deck.tops | deck.tops.predecessors()))
                - 19 * i32::from((hand - spare).len() == usize::from(deck.hand_size));
        }

        let seating = Seating::<PLAYERS>::new(node);
        let order = -18 * seating.detour(last)
            - 13 * seating.detour(late)
            - 9 * seating.detour(waiting)
            - 4 * seating.detour(need)
            - 42 * seating.squeezed(last)
            - 15 * seating.squeezed(later_half);

        thrift + cards + choice + hands + order - idle_turns::<PLAYERS>(node, need - waiting)
    }
}

/// How far round the table each held card lies from the one below it.
struct Seating<const PLAYERS: usize> {
    /// `within[k]`: the cards held at most k + 1 seats after their predecessor.
    within: [CardSet; PLAYERS],
    /// The cards held next after the card two below, which leaves no turn for the one between.
    squeezed: CardSet,
}

impl<const PLAYERS: usize> Seating<PLAYERS> {
    #[inline(always)]
    fn new(node: &Node) -> Self {
        let hand = |seat: usize| node.hands[seat % PLAYERS];
        let (mut within, mut near) = ([CardSet::EMPTY; PLAYERS], CardSet::EMPTY);
        let mut squeezed = CardSet::EMPTY;
        for (k, within) in within.iter_mut().enumerate() {
            for seat in 0..PLAYERS {
                near |= hand(seat).successors() & hand(seat + k + 1);
            }
            *within = near;
            squeezed |= hand(k).successors().successors() & hand(k + 1);
        }
        Self { within, squeezed }
    }

    /// Twice the turns between consecutive cards of a set, beyond what random seats would give.
    #[inline(always)]
    fn detour(&self, cards: CardSet) -> i32 {
        let pairs = self.within[PLAYERS - 1] & cards.successors();
        let mut detour = (PLAYERS as i32 - 1) * count(pairs);
        for &within in &self.within[..PLAYERS - 1] {
            detour -= 2 * count(pairs & within);
        }
        detour
    }

    #[inline(always)]
    fn squeezed(&self, cards: CardSet) -> i32 {
        count(self.squeezed & cards.successors().successors())
    }
}

/// The cost of the turns without a play while the cards that wait for no draw go round. The first
/// ones are the surest to be lost.
#[inline(always)]
fn idle_turns<const PLAYERS: usize>(node: &Node, mut ready: CardSet) -> i32 {
    let (mut seat, mut plays) = (usize::from(node.seat), 0);
    let mut cost = 75 * i32::from(ready.is_empty());
    while !ready.is_empty() {
        let own = playable(ready) & (node.hands[seat] | node.wild);
        ready -= own.lowest();
        cost += i32::from(own.is_empty()) * [44, 24, 24, 15][plays.min(3)];
        plays += usize::from(!own.is_empty());
        seat = if seat + 1 == PLAYERS { 0 } else { seat + 1 };
    }
    cost
}
