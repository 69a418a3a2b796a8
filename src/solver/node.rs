//! A position reduced to what the search needs.

use crate::game::{Card, CardSet, MAX_PLAYERS, Position};

/// A position with one goal in mind.
///
/// A hand is the set of its cards that the goal still needs; the rest of its slots hold trash.
/// Order within a hand and the content of clues do not matter with every card known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// All of a node but the seat and tokens, in full: no two different nodes share a key.
pub(super) type Key = (u128, u128);

impl Node {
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
        }
    }

    #[inline(always)]
    pub(super) fn held(&self) -> CardSet {
        self.hands.iter().fold(self.wild, |all, &hand| all | hand)
    }

    #[inline(always)]
    pub(super) fn play(&mut self, card: Card) {
        let card = CardSet::of(card);
        self.need -= card;
        self.wild -= card;
        self.hands = self.hands.map(|hand| hand - card);
    }

    #[inline(always)]
    pub(super) fn key(&self) -> Key {
        let pack = |sets: [CardSet; 4]| {
            let [a, b, c, d] = sets.map(|set| u128::from(set.bits()));
            a | b << 32 | c << 64 | d << 96
        };
        // A set has 30 bits, so each word has two to spare for the six of `left`.
        let left = u128::from(self.left);
        let spread = (left & 3) << 30 | (left >> 2 & 3) << 62 | (left >> 4) << 94;
        let [a, b, c, d, e, f] = self.hands;
        (
            pack([a, b, c, d]),
            pack([e, f, self.need, self.wild]) | spread,
        )
    }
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
