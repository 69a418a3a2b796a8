//! The undrawn cards and the rules, laid out for the search.

use super::weights::{Evaluation, Order};
use crate::game::{Card, CardSet, MAX_DECK, Position, Tokens};

/// Cards are indexed by *depth*, from 0 at the bottom, so that every position of one game shares
/// the tables: with `left` cards in the deck, the next one drawn has depth `left - 1`.
pub(super) struct Deck {
    cards: [CardSet; MAX_DECK],
    /// `below[d]`: the faces at depths 1 to d - 1. The bottom card is kept apart.
    below: [CardSet; MAX_DECK + 1],
    /// For each face, a bit at the depth of each copy.
    depths: [u64; 32],
    pub(super) players: u8,
    pub(super) hand_size: u8,
    pub(super) tokens: Tokens,
    /// The cards that complete a suit.
    pub(super) tops: CardSet,
    pub(super) deck_plays: bool,
    #[cfg(feature = "fit")]
    pub(super) weights: (Order, Evaluation),
}

impl Deck {
    pub(super) const EMPTY: Self = Self {
        cards: [CardSet::EMPTY; MAX_DECK],
        below: [CardSet::EMPTY; MAX_DECK + 1],
        depths: [0; 32],
        players: 0,
        hand_size: 0,
        tokens: Tokens::USUAL,
        tops: CardSet::EMPTY,
        deck_plays: false,
        #[cfg(feature = "fit")]
        weights: (Order::FITTED, Evaluation::FITTED),
    };

    /// Constants, except in a build that fits them.
    #[inline(always)]
    pub(super) fn weights(&self) -> &(Order, Evaluation) {
        #[cfg(feature = "fit")]
        return &self.weights;
        #[cfg(not(feature = "fit"))]
        &(Order::FITTED, Evaluation::FITTED)
    }

    pub(super) fn load(&mut self, position: &Position) {
        let rules = position.rules();
        self.players = rules.players() as u8;
        self.hand_size = rules.hand_size() as u8;
        self.tokens = rules.variant().tokens();
        self.tops = CardSet::of_rank(rules.variant().top_rank());
        self.deck_plays = rules.options().deck_plays;
        self.depths = [0; 32];
        let mut seen = CardSet::EMPTY;
        for (depth, &card) in position.deck().iter().rev().enumerate() {
            self.cards[depth] = CardSet::of(card);
            self.depths[card.index()] |= 1 << depth;
            if depth > 0 {
                seen |= CardSet::of(card);
            }
            self.below[depth + 1] = seen;
        }
    }

    /// The face at a depth.
    #[inline(always)]
    pub(super) fn card(&self, depth: u8) -> CardSet {
        self.cards[usize::from(depth) % MAX_DECK]
    }

    /// The card at a depth, if that copy can serve `need`.
    ///
    /// Whoever draws the bottom card moves last, so no card can follow it: where its successor is
    /// needed, that copy is trash. A play from the deck comes a round sooner.
    #[inline(always)]
    pub(super) fn useful(&self, depth: u8, need: CardSet) -> CardSet {
        let card = self.card(depth) & need;
        if depth == 0 && !self.deck_plays {
            card - need.predecessors()
        } else {
            card
        }
    }

    /// The needed faces that have a useful copy among the last `left` cards.
    #[inline(always)]
    pub(super) fn to_come(&self, left: u8, need: CardSet) -> CardSet {
        if left == 0 {
            return CardSet::EMPTY;
        }
        self.below[usize::from(left)] & need | self.useful(0, need)
    }

    /// The faces drawn while the deck goes from `left` cards down to `cut`.
    #[inline(always)]
    pub(super) fn between(&self, left: u8, cut: u8) -> CardSet {
        let cards = &self.cards[cut.into()..left.into()];
        cards.iter().fold(CardSet::EMPTY, |all, &card| all | card)
    }

    /// The cards left in the deck just before the next copy of `card` is drawn; 0 if none is.
    #[inline(always)]
    pub(super) fn arrival(&self, card: Card, left: u8) -> u8 {
        let copies = self.depths[card.index() % 32] & ((1 << left) - 1);
        (u64::BITS - copies.leading_zeros()) as u8
    }

    /// The most cards that can be played from the draw at `depth` on, if all of them wait for it
    /// or for a later one.
    #[inline(always)]
    pub(super) fn plays_after(&self, depth: u8) -> u8 {
        match (depth, self.deck_plays) {
            (0, false) => 1,
            (0, true) => self.players + 1,
            _ => depth + self.players,
        }
    }

    /// The slots of all hands together.
    #[inline(always)]
    pub(super) fn slots(&self) -> usize {
        usize::from(self.players * self.hand_size)
    }

    #[inline(always)]
    pub(super) fn next_seat(&self, seat: u8) -> u8 {
        if seat + 1 == self.players {
            0
        } else {
            seat + 1
        }
    }
}
