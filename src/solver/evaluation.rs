//! How likely a node is to win, beside others with as many cards left. No answer depends on it.

use super::deck::Deck;
use super::node::{Node, blocked, count, playable};
use super::weights::Evaluation;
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
        let [waiting_4, waiting_8, waiting_13] = self.0.map(|drawn| blocked(need, held | drawn));
        let waiting = blocked(need, held);
        let (tokens, left) = (i32::from(node.half_tokens), i32::from(node.left));
        let pace = left + PLAYERS as i32 - count(need);
        let (_, w) = deck.weights();

        let thrift = (w.half_token + w.half_token_per_draws * left / 16) * tokens
            + w.top * count(need & deck.tops)
            + w.pace * pace.min(2)
            + w.cap_discard * i32::from(node.cap_discards)
            + w.needed * count(need);
        let cards = w.held_waiting * count(held & waiting)
            + w.held_playable * count(held & playable(need))
            + w.waiting * count(waiting)
            + w.waiting_13 * count(waiting_13)
            + w.waiting_8 * count(waiting_8);
        let choice = w.shared * count(shared)
            + w.shared_waiting * count(shared & waiting)
            + w.shared_8 * count(shared & waiting_8);

        let spare = deck.to_come(node.left, need) | shared;
        let mut hands = w.critical * count(held - spare);
        for &hand in &node.hands[..PLAYERS] {
            hands += w.hand_useful * i32::from(!hand.is_empty())
                + w.hand_high * i32::from(hand.meets(deck.tops | deck.tops.predecessors()))
                + w.hand_locked * i32::from((hand - spare).len() == usize::from(deck.hand_size));
        }

        let seating = Seating::<PLAYERS>::new(node);
        let order = w.detour_4 * seating.detour(waiting_4)
            + w.detour_8 * seating.detour(waiting_8)
            + w.detour_waiting * seating.detour(waiting)
            + w.detour * seating.detour(need)
            + w.squeezed_4 * seating.squeezed(waiting_4)
            + w.squeezed_13 * seating.squeezed(waiting_13);

        thrift + cards + choice + hands + order + idle_turns::<PLAYERS>(w, node, need - waiting)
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

/// The value of the turns without a play while the cards that wait for no draw go round. The first
/// ones are the surest to be lost.
#[inline(always)]
fn idle_turns<const PLAYERS: usize>(w: &Evaluation, node: &Node, mut ready: CardSet) -> i32 {
    let (mut seat, mut plays) = (usize::from(node.seat), 0);
    let mut value = w.nothing_ready * i32::from(ready.is_empty());
    while !ready.is_empty() {
        let own = playable(ready) & (node.hands[seat] | node.wild);
        ready -= own.lowest();
        value += i32::from(own.is_empty()) * [w.idle_0, w.idle_1, w.idle_2, w.idle_3][plays.min(3)];
        plays += usize::from(!own.is_empty());
        seat = if seat + 1 == PLAYERS { 0 } else { seat + 1 };
    }
    value
}
