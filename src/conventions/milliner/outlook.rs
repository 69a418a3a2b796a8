//! What a player can work out about their own cards from the hands in sight, and what each is worth.

use super::weights::Weights;
use crate::game::{Card, CardSet, Copies, Seat, Slot, Table, View};
use crate::hat::milliner::{SLOTS, Sets, identified, surely};

pub(super) struct Outlook<'a> {
    table: &'a Table<'a>,
    pub(super) weights: &'a Weights,
    /// The public sets of the hand, less the faces whose copies are all in sight.
    pub(super) sets: Sets,
    /// The copies that are not in sight.
    pub(super) unseen: Copies,
    /// Those of them that are not identified in this hand.
    unplaced: Copies,
    /// The faces in the other hands.
    pub(super) seen: CardSet,
}

impl<'a> Outlook<'a> {
    /// The outlook of `seat`, whose public sets these are, as far as the owner of `view` can tell.
    pub(super) fn new(
        view: &'a View<'a>,
        weights: &'a Weights,
        seat: Seat,
        mut sets: Sets,
    ) -> Self {
        let (mut unseen, mut seen) = (view.unspent(), CardSet::EMPTY);
        for (_, hand) in view.others().filter(|it| it.0 != seat) {
            for card in hand.cards().map(CardSet::of) {
                unseen.remove(card);
                seen |= card;
            }
        }
        let (mut unplaced, mut placed) = (unseen, [false; SLOTS]);
        loop {
            let left = unplaced.any();
            for (set, placed) in sets.iter_mut().zip(&mut placed).filter(|it| !*it.1) {
                *set &= left;
                if set.single().is_some() {
                    unplaced.remove(*set);
                    *placed = true;
                }
            }
            if unplaced.any() == left {
                break;
            }
        }
        Self {
            table: view,
            weights,
            sets,
            unseen,
            unplaced,
            seen,
        }
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        surely(&self.sets, CardSet::ALL).iter()
    }

    /// The needed faces that are not known to be in any hand.
    pub(super) fn missing(&self) -> CardSet {
        self.table.needed() - self.seen - identified(&self.sets)
    }

    /// The expected number of cards in the hand that are among `faces`.
    pub(super) fn expected(&self, faces: CardSet) -> f32 {
        let chance = |set: &CardSet| {
            if !set.meets(faces) {
                0.0
            } else if set.is_subset(faces) {
                1.0
            } else {
                self.unplaced.total(*set & faces) as f32 / self.unplaced.total(*set) as f32
            }
        };
        self.sets.iter().map(chance).sum()
    }

    /// The mean of `worth` over the faces that a card may have, counting zero for trash.
    pub(super) fn mean(&self, slot: Slot, worth: impl Fn(Card) -> f32) -> f32 {
        let set = self.sets[slot.index()];
        let needed = set & self.table.needed();
        if set.single().is_some() {
            return needed.first().map_or(0.0, worth);
        }
        let weighted = |card| f32::from(self.unplaced.count(card)) * worth(card);
        needed.iter().map(weighted).sum::<f32>() / self.unplaced.total(set).max(1) as f32
    }

    /// Roughly, the chance that giving up a card loses the game. `twins` are held elsewhere.
    pub(super) fn cost(&self, card: Card, twins: CardSet) -> f32 {
        let (table, weights, rank) = (self.table, self.weights, card.rank().number());
        if !table.needed().contains(card) {
            0.0
        } else if table.critical().contains(card) {
            1.0
        } else if twins.contains(card) {
            weights.twin_cost
        } else {
            let places = weights.late_places
                + weights.places_per_rank * f32::from(4u8.saturating_sub(rank))
                - weights.places_per_gap * f32::from(rank - table.stack(card.suit()) - 1);
            let risk = places / (table.deck_left() as f32 + weights.hand_places);
            let plenty = table.undiscarded().count(card) > 2;
            risk * if plenty { weights.third_copy } else { 1.0 }
        }
    }

    /// The discard of least expected cost, the oldest of equals, and that cost.
    pub(super) fn cheapest(&self) -> (Slot, f32) {
        if let Some(slot) = surely(&self.sets, self.table.trash()).oldest() {
            return (slot, 0.0);
        }
        let costs = self.slots().map(|slot| {
            let mut rest = self.sets;
            rest[slot.index()] = CardSet::EMPTY;
            let twins = self.seen | identified(&rest);
            (slot, self.mean(slot, |card| self.cost(card, twins)))
        });
        (costs.min_by(|a, b| a.1.total_cmp(&b.1))).unwrap_or((Slot::new(0), 1.0))
    }
}
