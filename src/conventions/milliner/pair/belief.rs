//! What both players believe of each card, and what counting adds.

use super::faces::ByFace;
use crate::game::{CardSet, Event, Rules, Seat, Table};
pub use crate::hat::milliner::SLOTS;

/// A hand's cards from the newest, each as a weight for each face.
#[derive(Clone, Copy, PartialEq)]
pub struct Cards {
    /// Those past `len` are zero.
    pub weights: [ByFace; SLOTS],
    /// The number of cards.
    pub len: usize,
}

/// One seat's copy of the shared belief. A face's chance is its weight times its copies. Only a clue's
/// literal meaning makes a weight zero.
#[derive(Clone, Copy, PartialEq)]
pub struct Belief(pub [Cards; 2]);

impl Cards {
    /// Takes out the card at a place from the newest.
    #[inline(always)]
    pub fn remove(&mut self, place: usize) {
        self.weights.copy_within(place + 1.., place);
        self.weights[SLOTS - 1] = ByFace::ZERO;
        self.len -= 1;
    }

    fn draw(&mut self, rules: &Rules) {
        self.weights.copy_within(..SLOTS - 1, 1);
        self.weights[0] = ByFace::of(rules.variant().faces());
        self.len += 1;
    }

    /// The chances of each card, given the copies that each can be.
    #[inline(always)]
    pub fn chances(&self, copies: &[ByFace]) -> [ByFace; SLOTS] {
        let mut chances = self.weights;
        for (chances, &copies) in chances.iter_mut().zip(copies) {
            *chances = (*chances * copies).shares();
        }
        chances
    }
}

/// For each of some cards, the `copies` that the others are expected to leave.
#[inline(never)]
pub fn copies_left<const N: usize>(weights: &[ByFace; N], copies: ByFace) -> [ByFace; N] {
    /// The share that is left however sure the others seem.
    const LEAST: f32 = 0.01;
    let mut chances = weights.map(|it| (it * copies).shares());
    let mut free = chances.iter().fold(copies, |free, &it| free - it);
    let mut left = [copies; N];
    // The oldest cards are the best known, so they have the last word.
    for card in (0..N).chain(0..N) {
        free = free + chances[card];
        left[card] = free.max(copies * LEAST);
        chances[card] = (weights[card] * left[card]).shares();
        free = free - chances[card];
    }
    left
}

impl Belief {
    /// Before the first move.
    #[inline(never)]
    pub fn new(rules: &Rules) -> Self {
        let mut cards = Cards {
            weights: [ByFace::ZERO; SLOTS],
            len: 0,
        };
        (0..rules.hand_size()).for_each(|_| cards.draw(rules));
        Self([cards; 2])
    }

    /// Follows a move, after which `listener` is the other hand. `table` is as it was before.
    pub fn follow(&mut self, table: &Table, event: &Event, listener: Cards) {
        let mover = event.seat.index();
        self.0[1 - mover] = listener;
        if let Some(slot) = event.slot() {
            let own = &mut self.0[mover];
            own.remove(own.len - 1 - slot.index());
            if table.deck_left() > 0 {
                own.draw(table.rules());
            }
        }
    }

    /// The faces that a card can be at all, by its slot from the oldest.
    pub(super) fn faces(&self, seat: Seat, slot: usize) -> Option<CardSet> {
        let cards = self.0.get(seat.index())?;
        Some(cards.weights[cards.len.checked_sub(slot + 1)?].faces())
    }
}
