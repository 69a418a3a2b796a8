//! What every seat knows, and knows that the others know.

use crate::game::{Card, CardSet, Copies, Rules, Seat, Slot, Slots};

/// The most players and the most cards in a hand that the code serves.
pub(crate) const SEATS: usize = 5;
pub(crate) const SLOTS: usize = 5;

/// The faces that each card of a hand may have, oldest first. A slot with no card is empty.
pub(crate) type Sets = [CardSet; SLOTS];

/// The slots whose card is sure to be one of `faces`.
#[inline]
pub(crate) fn surely(sets: &Sets, faces: CardSet) -> Slots {
    let sure = |i: usize| u8::from(!sets[i].is_empty() & sets[i].is_subset(faces)) << i;
    Slots::from_bits((0..SLOTS).fold(0, |slots, i| slots | sure(i)))
}

/// The faces of the cards that are down to one.
#[inline]
pub(crate) fn identified(sets: &Sets) -> CardSet {
    (sets.iter().filter(|set| set.single().is_some())).fold(CardSet::EMPTY, |all, &set| all | set)
}

/// The public set of every held card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Knowledge {
    hands: [Sets; SEATS],
    /// The cards that are down to one face, and already taken out of `free`.
    counted: [Slots; SEATS],
    /// The copies that are not played, discarded or identified in a hand.
    free: Copies,
}

impl Knowledge {
    pub(crate) fn new(rules: &Rules) -> Self {
        let mut hands = [[CardSet::EMPTY; SLOTS]; SEATS];
        for hand in &mut hands[..rules.players()] {
            hand[..rules.hand_size()].fill(rules.variant().faces());
        }
        Self {
            hands,
            counted: [Slots::EMPTY; SEATS],
            free: rules.variant().copies(),
        }
    }

    #[inline]
    pub(crate) fn hand(&self, seat: Seat) -> &Sets {
        &self.hands[seat.index()]
    }

    #[inline]
    pub(super) fn hand_mut(&mut self, seat: Seat) -> &mut Sets {
        &mut self.hands[seat.index()]
    }

    #[inline]
    pub(super) fn free(&self) -> Copies {
        self.free
    }

    /// The literal meaning of a clue that touches `faces`.
    #[inline]
    pub(super) fn touch(&mut self, seat: Seat, faces: CardSet, touched: Slots) {
        for (slot, set) in self.hand_mut(seat).iter_mut().enumerate() {
            *set = told(*set, faces, touched.contains(Slot::new(slot)));
        }
    }

    /// `card` leaves a hand of `len` cards, and another may be drawn.
    #[inline]
    pub(super) fn replace(&mut self, seat: Seat, slot: Slot, card: Card, len: usize, draws: bool) {
        let counted = &mut self.counted[seat.index()];
        if !counted.contains(slot) {
            self.free.remove(CardSet::of(card));
        }
        *counted = counted.after_removing(slot);
        let hand = &mut self.hands[seat.index()];
        for i in 0..SLOTS - 1 {
            hand[i] = hand[i + usize::from(i >= slot.index())];
        }
        hand[len - 1] = if draws {
            self.free.any()
        } else {
            CardSet::EMPTY
        };
    }

    /// Strikes out the faces whose copies are all placed, until that identifies no more cards.
    #[inline]
    pub(super) fn count(&mut self) {
        loop {
            let left = self.free.any();
            for (hand, counted) in self.hands.iter_mut().zip(&mut self.counted) {
                let mut single = 0;
                for (i, set) in hand.iter_mut().enumerate() {
                    if set.single().is_none() {
                        *set &= left;
                    }
                    single |= u8::from(set.single().is_some()) << i;
                }
                for slot in (Slots::from_bits(single) - *counted).iter() {
                    self.free.remove(hand[slot.index()]);
                }
                *counted = Slots::from_bits(single);
            }
            if self.free.any() == left {
                return;
            }
        }
    }
}

/// What is left of a card's set once it is known whether the card is one of `faces`.
#[inline]
pub(super) fn told(set: CardSet, faces: CardSet, yes: bool) -> CardSet {
    if yes { set & faces } else { set - faces }
}
