//! The candidates of one hand, and the steps that change them.

use std::array::from_fn;
use std::ops::Index;

use crate::game::{CardSet, Clue, ClueTells, Copies, MAX_HAND, Rank, Rules, Slot, Slots, lanes};

/// The largest hand, rounded up to whole vectors of four words.
const LANES: usize = 8;

/// For each set of slots, every face in those slots and none in the others.
static SELECT: [[CardSet; LANES]; 1 << MAX_HAND] = {
    let (mut select, mut index) = ([[CardSet::EMPTY; LANES]; 1 << MAX_HAND], 0);
    while index < LANES << MAX_HAND {
        if (index / LANES) >> (index % LANES) & 1 != 0 {
            select[index / LANES][index % LANES] = CardSet::ALL;
        }
        index += 1;
    }
    select
};

#[inline(always)]
pub(super) fn select(slots: Slots) -> &'static [CardSet; LANES] {
    &SELECT[usize::from(slots.bits()) % SELECT.len()]
}

/// The rank that all these candidates share, if they do.
#[inline]
pub(crate) fn settled_rank(candidates: CardSet) -> Option<Rank> {
    let rank = candidates.first()?.rank();
    candidates.is_subset(CardSet::of_rank(rank)).then_some(rank)
}

/// Whether all these candidates share a suit.
#[inline]
pub(crate) fn suit_is_settled(candidates: CardSet) -> bool {
    (candidates.first()).is_some_and(|card| candidates.is_subset(CardSet::of_suit(card.suit())))
}

/// What is known of one hand. Index it by slot for a card's candidates; a vacant slot has none.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(crate) struct Known {
    /// The spare places at the end let a copy of fixed length close the gap at any slot.
    candidates: [CardSet; 2 * MAX_HAND - 1],
    held: Slots,
    counted: Slots,
}

impl Index<Slot> for Known {
    type Output = CardSet;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &CardSet {
        &self.candidates[slot.index() % LANES]
    }
}

impl Known {
    /// A hand of `len` cards, each of which may be any of these faces.
    #[inline]
    pub(crate) fn new(len: usize, faces: CardSet) -> Self {
        let mut known = Self {
            candidates: from_fn(|i| CardSet::only_if(i < MAX_HAND, faces)),
            held: Slots::below(len),
            counted: Slots::EMPTY,
        };
        known.keep(|i| select(Slots::below(len))[i]);
        known
    }

    #[inline]
    pub(crate) fn held(&self) -> Slots {
        self.held
    }

    /// The cards that a count has found to be down to one face, or to none.
    #[inline]
    pub(crate) fn counted(&self) -> Slots {
        self.counted
    }

    /// The candidates of each card, oldest first.
    #[inline]
    pub(crate) fn cards(&self) -> &[CardSet] {
        &self.candidates[..self.held.bits().trailing_ones() as usize]
    }

    /// The cards for which a function of the candidates' bits gives zero.
    #[inline(always)]
    fn zero_in(&self, of: impl Fn(u32) -> u32) -> Slots {
        Slots::from_bits(lanes::zeros_of_eight(from_fn(|i| {
            of(self.candidates[i].bits())
        }))) & self.held
    }

    /// The cards that can be nothing but these faces. That includes any with no candidate.
    #[inline(always)]
    pub(crate) fn surely(&self, faces: CardSet) -> Slots {
        self.zero_in(|candidates| candidates & !faces.bits())
    }

    /// The cards that may be one of these faces.
    #[inline(always)]
    pub(crate) fn possibly(&self, faces: CardSet) -> Slots {
        self.held - self.zero_in(|candidates| candidates & faces.bits())
    }

    /// As [`Self::surely`], but without the cards that have no candidate.
    #[inline(always)]
    pub(crate) fn known_as(&self, faces: CardSet) -> Slots {
        self.surely(faces) & self.possibly(faces)
    }

    /// The faces of the identified cards.
    #[inline(always)]
    pub(crate) fn identified_faces(&self) -> CardSet {
        CardSet::from_bits(lanes::lone_bits(from_fn(|i| self.candidates[i].bits())))
    }

    /// Narrows each card to the faces given for its slot.
    #[inline(always)]
    fn keep(&mut self, faces: impl Fn(usize) -> CardSet) {
        let kept: [_; LANES] = from_fn(|i| self.candidates[i] & faces(i));
        self.candidates[..LANES].copy_from_slice(&kept);
    }

    /// Learns that a card is one of these faces.
    #[inline(always)]
    pub(crate) fn restrict(&mut self, slot: Slot, faces: CardSet) {
        self.candidates[slot.index() % LANES] &= faces;
    }

    /// Learns that these cards are none of these faces.
    #[inline(always)]
    pub(crate) fn rule_out(&mut self, slots: Slots, faces: CardSet) {
        self.keep(|i| CardSet::ALL - (faces & select(slots)[i]));
    }

    /// Learns what a clue says literally.
    #[inline(always)]
    pub(crate) fn hear(&mut self, rules: &Rules, clue: Clue, touched: Slots) {
        let missed = CardSet::ALL - rules.variant().touched_by(clue).unwrap_or_default();
        // A touched card loses the faces that the clue misses, and any other those that it touches.
        self.keep(|i| CardSet::from_bits(missed.bits() ^ select(touched)[i].bits()));
    }

    /// The same where the variant may hide which clue it was: any that can have touched those cards.
    pub(crate) fn hear_as_told(&mut self, rules: &Rules, clue: Clue, touched: Slots) {
        let sounds_alike = |other: &Clue| match rules.variant().tells() {
            ClueTells::Value => *other == clue,
            ClueTells::Kind => other.kind() == clue.kind(),
            ClueTells::Touch => true,
        };
        let mut possible = [CardSet::EMPTY; LANES];
        for other in rules.variant().clues().filter(sounds_alike) {
            let mut heard = *self;
            heard.hear(rules, other, touched);
            if heard.possibly(rules.variant().faces()) == self.held {
                possible = from_fn(|i| possible[i] | heard.candidates[i]);
            }
        }
        self.keep(|i| possible[i]);
    }

    /// Follows a card out of the hand, and the draw of one with these candidates, if there is one.
    #[inline(always)]
    pub(crate) fn replace(&mut self, slot: Slot, drawn: Option<CardSet>) {
        let (gap, newest) = (slot.index(), self.held.newest().unwrap_or(slot));
        self.candidates.copy_within(gap + 1..gap + MAX_HAND, gap);
        self.candidates[newest.index()] = drawn.unwrap_or_default();
        self.counted = self.counted.after_removing(slot);
        if drawn.is_none() {
            self.held -= Slots::of(newest);
        }
    }

    /// Takes out of `copies` each card that has come down to one face since the last count.
    #[inline(always)]
    pub(super) fn count(&mut self, copies: &mut Copies) {
        self.count_only(self.zero_in(|bits| bits & bits.wrapping_sub(1)), copies);
    }

    /// The same for these cards alone, which must be down to one face.
    #[inline(always)]
    pub(super) fn count_only(&mut self, slots: Slots, copies: &mut Copies) {
        (slots - self.counted)
            .iter()
            .for_each(|slot| copies.remove(self[slot]));
        self.counted |= slots;
    }

    /// The same candidates, to be counted against other copies.
    #[inline(always)]
    pub(super) fn uncounted(mut self) -> Self {
        self.counted = Slots::EMPTY;
        self
    }

    /// Narrows the cards that are not counted to the faces of which a copy is `left`.
    #[inline(always)]
    pub(super) fn eliminate(&mut self, left: CardSet) {
        self.rule_out(self.held - self.counted, CardSet::ALL - left);
    }
}

/// Narrows the hands to the faces `left` and counts them, and goes on until that uses up no more
/// faces of the `copies`.
#[inline(always)]
pub(super) fn eliminate_in_full(hands: &mut [Known], mut left: CardSet, copies: &mut Copies) {
    loop {
        for hand in hands.iter_mut() {
            hand.eliminate(left);
            hand.count(copies);
        }
        if copies.any() == left {
            return;
        }
        left = copies.any();
    }
}
