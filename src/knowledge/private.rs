//! What a seat can tell of its own hand from the cards in sight, and the hands that fit.

use super::known::{Known, eliminate_in_full, select};
use crate::game::{Card, CardSet, Copies, MAX_HAND, Seat, Slot, Slots, View};

/// These copies, less the cards that the viewer sees in the other hands outside the slots to `skip`.
#[inline(always)]
pub(crate) fn unseen(view: &View, mut copies: Copies, skip: impl Fn(Seat) -> Slots) -> Copies {
    for (_, seat, hand) in view.others_after(view.seat()) {
        let skipped = &select(skip(seat))[..view.rules().hand_size()];
        for (slot, &skipped) in skipped.iter().enumerate() {
            copies.remove(CardSet::from_bits(1 << hand.byte(slot)) - skipped);
        }
    }
    copies
}

/// A hand as its holder knows it.
pub(crate) struct Private {
    /// The candidates, less the faces whose copies are all in sight or identified in this hand.
    pub(crate) known: Known,
    /// The faces in the other hands.
    pub(crate) seen: CardSet,
    /// The copies that are in this hand or in the deck.
    unseen: Copies,
    /// Those of them that are not identified in this hand.
    unplaced: Copies,
}

/// One hand that a seat may hold, with all trash alike.
#[derive(Clone, Copy, Default)]
pub(crate) struct PossibleHand {
    /// Each slot's face, or none for trash.
    pub(crate) faces: [CardSet; MAX_HAND],
    /// The copies that this leaves for the deck. Only those of needed faces are kept true.
    pub(crate) deck: Copies,
    /// The ways to deal it: exact if no card's candidates tell one kind of trash from another.
    pub(crate) weight: f32,
}

impl Private {
    /// What `seat` can add to `known`, as far as the viewer can tell: if that is another player, it
    /// cannot count the cards that the seat sees in the viewer's own hand.
    #[inline]
    pub(crate) fn new(view: &View, seat: Seat, known: &Known) -> Self {
        let own = |other| Slots::below(if other == seat { MAX_HAND } else { 0 });
        let unseen = unseen(view, view.unspent(), own);
        let others = view.others_after(seat);
        let (mut hand, mut unplaced) = ([known.uncounted()], unseen);
        eliminate_in_full(&mut hand, unseen.any(), &mut unplaced);
        Self {
            known: hand[0],
            seen: others.fold(CardSet::EMPTY, |seen, (.., hand)| seen | hand.faces()),
            unseen,
            unplaced,
        }
    }

    /// Roughly, the expected number of cards in the hand that are among `faces`: each card is
    /// weighed as if the others that are not identified could be anything.
    pub(crate) fn expected(&self, faces: CardSet) -> f32 {
        let chance = |set: &CardSet| {
            if !set.meets(faces) {
                0.0
            } else if set.is_subset(faces) {
                1.0
            } else {
                self.unplaced.total(*set & faces) as f32 / self.unplaced.total(*set) as f32
            }
        };
        self.known.cards().iter().map(chance).sum()
    }

    /// The mean of `worth` over a card's candidates, weighed alike, with zero for any not `needed`.
    pub(crate) fn mean(&self, slot: Slot, needed: CardSet, worth: impl Fn(Card) -> f32) -> f32 {
        let set = self.known[slot];
        let needed = set & needed;
        if set.single().is_some() {
            return needed.first().map_or(0.0, worth);
        }
        let weighted = |card| f32::from(self.unplaced.count(card)) * worth(card);
        needed.iter().map(weighted).sum::<f32>() / self.unplaced.total(set).max(1) as f32
    }

    /// Lists in `room` the hands that fit, taking any face not `needed` for trash, unless there are
    /// too many. If some card has no candidate, there are none.
    pub(crate) fn possible_hands<'a>(
        &self,
        needed: CardSet,
        room: &'a mut [PossibleHand],
    ) -> Option<&'a [PossibleHand]> {
        let unfilled = PossibleHand {
            deck: self.unseen,
            weight: 1.0,
            ..PossibleHand::default()
        };
        let (trash, mut places) = (self.unseen.total(CardSet::ALL - needed), room.iter_mut());
        self.fill(unfilled, 0, (needed, trash), &mut places)?;
        let spare = places.len();
        Some(&room[..room.len() - spare])
    }

    /// Adds every way to fill the slots from `slot` on, given the trash cards still unplaced.
    fn fill(
        &self,
        hand: PossibleHand,
        slot: usize,
        (needed, trash): (CardSet, u32),
        places: &mut std::slice::IterMut<PossibleHand>,
    ) -> Option<()> {
        let Some(&set) = self.known.cards().get(slot) else {
            return places.next().map(|place| *place = hand);
        };
        for card in (set & needed & hand.deck.any()).iter() {
            let mut next = hand;
            next.faces[slot] = CardSet::of(card);
            next.weight *= f32::from(hand.deck.count(card));
            next.deck.remove(CardSet::of(card));
            self.fill(next, slot + 1, (needed, trash), places)?;
        }
        if trash > 0 && !set.is_subset(needed) {
            let mut next = hand;
            next.weight *= (self.unseen.total(set - needed) * trash) as f32;
            next.weight /= self.unseen.total(CardSet::ALL - needed) as f32;
            self.fill(next, slot + 1, (needed, trash - 1), places)?;
        }
        Some(())
    }
}
