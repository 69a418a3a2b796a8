//! The cards of a deal's tail and its opening hands, listed once for each renaming of suits
//! and each order within a hand.

use crate::game::{Card, CardSet, Copies, Rules, Suit};
use crate::loss::orders::arrangements;

/// The cards that end a deal, in any order, and those that begin it.
#[derive(Clone)]
pub(super) struct Opening {
    pub(super) tail: Vec<Card>,
    pub(super) dealt: Vec<Card>,
    /// The cards in neither.
    pub(super) rest: Copies,
    /// The openings that this one stands for.
    pub(super) weight: u64,
    /// Each suit's cards in the tail, each hand and each draw.
    /// The lists never rise from one suit to the next.
    shares: [Vec<u32>; Suit::COUNT],
}

impl Opening {
    /// Every choice of the last `size` cards.
    pub(super) fn tails(rules: &Rules, size: usize) -> Vec<Self> {
        let undealt = Self {
            tail: Vec::new(),
            dealt: Vec::new(),
            rest: rules.variant().copies(),
            weight: 1,
            shares: Default::default(),
        };
        undealt.take(rules, size, |opening, tail| opening.tail = tail.to_vec())
    }

    /// Whether the hands are dealt, and no symmetry is left to use.
    pub(super) fn is_complete(&self, rules: &Rules) -> bool {
        let suits_differ = self.shares[..rules.variant().suits()].is_sorted_by(|a, b| a > b);
        self.has_hands(rules) && (suits_differ || self.rest.any().is_empty())
    }

    fn has_hands(&self, rules: &Rules) -> bool {
        self.dealt.len() >= rules.players() * rules.hand_size()
    }

    /// Every way to deal one more hand or, after the hands, one more card.
    pub(super) fn deal_more(&self, rules: &Rules) -> Vec<Self> {
        let size = if self.has_hands(rules) {
            1
        } else {
            rules.hand_size()
        };
        self.take(rules, size, |opening, cards| {
            opening.dealt.extend(cards);
            opening.weight *= orders(cards);
        })
    }

    /// Every way to take `size` more cards and `place` them.
    fn take(&self, rules: &Rules, size: usize, place: impl Fn(&mut Self, &[Card])) -> Vec<Self> {
        let suits = rules.variant().suits();
        let mut found = Vec::new();
        hands(
            self.rest,
            CardSet::ALL,
            size,
            &mut Vec::new(),
            &mut |hand, rest| {
                let mut next = Self {
                    rest,
                    ..self.clone()
                };
                for (suit, share) in next.shares.iter_mut().enumerate() {
                    let cards = hand.iter().filter(|card| card.suit().index() == suit);
                    share.push(cards.map(|card| 1 << (3 * card.rank().index())).sum());
                }
                if next.shares.is_sorted_by(|a, b| a >= b) {
                    next.weight /= orders(&self.shares[..suits]);
                    next.weight *= orders(&next.shares[..suits]);
                    place(&mut next, hand);
                    found.push(next);
                }
            },
        );
        found
    }
}

/// The distinct orders of a short, sorted list.
pub(super) fn orders<T: PartialEq>(items: &[T]) -> u64 {
    arrangements(items.chunk_by(T::eq).map(<[T]>::len)).expect("a short list")
}

/// Visits each sorted hand that adds cards of these `faces` to `hand`, with the cards that it leaves.
fn hands(
    undrawn: Copies,
    mut faces: CardSet,
    size: usize,
    hand: &mut Vec<Card>,
    visit: &mut impl FnMut(&[Card], Copies),
) {
    if hand.len() == size {
        return visit(hand, undrawn);
    }
    for card in (faces & undrawn.any()).iter() {
        hand.push(card);
        hands(undrawn.without(card), faces, size, hand, visit);
        hand.pop();
        faces -= CardSet::of(card);
    }
}
