//! A position reduced to what the search needs.

use std::hash::{Hash, Hasher};

use crate::game::{Card, CardSet, MAX_PLAYERS, Position, Tokens};

/// A position with one goal in mind.
///
/// A hand is the set of its cards that the goal still needs; the rest of its slots hold trash.
/// Order within a hand and the content of clues do not matter with every card known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(super) struct Node {
    pub(super) hands: [CardSet; MAX_PLAYERS],
    /// The goal's unplayed cards: in each suit, a run from the next rank up.
    pub(super) need: CardSet,
    /// Cards that anyone may play and that take no slot. Only a relaxation has any.
    pub(super) wild: CardSet,
    /// Cards in the deck.
    pub(super) left: u8,
    /// Turns in the last round that are still to come.
    pub(super) last_turns: u8,
    pub(super) seat: u8,
    pub(super) half_tokens: u8,
    /// How many discards at 8 tokens are left, each of which a misplay can stand in for. Only a
    /// search with [`Node::ANY_NUMBER`] proves anything by failing.
    pub(super) cap_discards: u8,
}

/// All of a node but the seat and tokens, in full: no two different nodes share a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key([u64; 4]);

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Word by word, which is much quicker than the derived hash of a slice.
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl Node {
    pub(super) const ANY_NUMBER: u8 = 3;

    pub(super) fn new(position: &Position, goal: CardSet) -> Self {
        let need = goal - position.played();
        let mut hands = [CardSet::EMPTY; MAX_PLAYERS];
        for seat in position.rules().seats() {
            hands[seat.index()] = position.hand(seat).faces() & need;
        }
        let over = position.is_over();
        let last_turns = position.turns_left().unwrap_or(position.rules().players());
        Self {
            hands,
            need,
            wild: CardSet::EMPTY,
            left: if over { 0 } else { position.deck_left() as u8 },
            last_turns: if over { 0 } else { last_turns as u8 },
            seat: position.mover().index() as u8,
            half_tokens: position.half_tokens(),
            cap_discards: Self::ANY_NUMBER,
        }
    }

    /// The same node with a limit on its discards at 8 tokens, as near to `cap_discards` as a key holds.
    pub(super) fn with_cap_discards(self, cap_discards: u8) -> Self {
        Self {
            cap_discards: cap_discards.min(Self::ANY_NUMBER),
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn held(&self) -> CardSet {
        self.hands.iter().fold(self.wild, |all, &hand| all | hand)
    }

    /// The cards that two players or more can play.
    #[inline(always)]
    pub(super) fn shared(&self) -> CardSet {
        let (mut held, mut shared) = (self.wild, CardSet::EMPTY);
        for hand in self.hands {
            shared |= held & hand;
            held |= hand;
        }
        shared
    }

    #[inline(always)]
    pub(super) fn key(&self) -> Key {
        let pair =
            |low: CardSet, high: CardSet| u64::from(low.bits()) | u64::from(high.bits()) << 32;
        let [a, b, c, d, e, f] = self.hands;
        // A set has 30 bits, so each leaves two for the six of `left` and the two of `cap_discards`.
        let left = u64::from(self.left);
        let counts = (left & 3) << 30 | (left >> 2 & 3) << 62;
        Key([
            pair(a, b),
            pair(c, d),
            pair(e, f) | (left >> 4) << 62 | u64::from(self.cap_discards) << 30,
            pair(self.need, self.wild) | counts,
        ])
    }
}

/// The size of a set, for the signed sums that rank steps and nodes.
#[inline(always)]
pub(super) fn count(cards: CardSet) -> i32 {
    cards.len() as i32
}

/// The lowest card of each suit's run.
#[inline(always)]
pub(super) fn playable(need: CardSet) -> CardSet {
    need - need.successors()
}

/// The needed cards that `available` does not suffice to play.
#[inline(always)]
pub(super) fn blocked(need: CardSet, available: CardSet) -> CardSet {
    (need - available).and_above() & need
}

/// A move that draws a card or is made in the last round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Play(Card),
    /// Discard a card that the goal does not need from this hand.
    Trash,
    /// Discard a needed card that has another copy.
    Discard(Card),
    /// Play the last card from the deck, whether or not it fits.
    Deck,
}

/// An act, after every player from the mover up to `seat` has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) seat: u8,
    /// The tokens, in halves, when the seat's turn comes.
    pub(super) half_tokens: u8,
    pub(super) act: Act,
}

impl Step {
    /// Stands for the tokens in the last round, where they do not matter.
    pub(super) const LAST_ROUND: u8 = u8::MAX;

    #[inline(always)]
    pub(super) fn new(seat: u8, half_tokens: u8, act: Act) -> Self {
        Self {
            seat,
            half_tokens,
            act,
        }
    }

    /// Whether this is a discard at 8 tokens.
    #[inline(always)]
    pub(super) fn is_cap_discard(self) -> bool {
        self.half_tokens == Tokens::FULL && matches!(self.act, Act::Trash | Act::Discard(_))
    }
}
