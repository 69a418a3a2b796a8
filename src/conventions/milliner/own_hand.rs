//! What each of a player's cards is worth, as far as they can tell.

use std::ops::Deref;

use super::weights::Weights;
use crate::game::{Card, CardSet, Seat, Slot, Table, View};
use crate::knowledge::{Known, Private};

pub(super) struct OwnHand<'a> {
    table: &'a Table<'a>,
    pub(super) weights: &'a Weights,
    pub(super) private: Private,
}

impl Deref for OwnHand<'_> {
    type Target = Private;

    fn deref(&self) -> &Private {
        &self.private
    }
}

impl<'a> OwnHand<'a> {
    /// The hand of `seat`, of which `public` is known, as far as the owner of `view` can tell.
    pub(super) fn new(
        view: &'a View<'a>,
        weights: &'a Weights,
        seat: Seat,
        public: &Known,
    ) -> Self {
        Self {
            table: view,
            weights,
            private: Private::new(view, seat, public),
        }
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.known.possibly(CardSet::ALL).iter()
    }

    /// The needed faces that are not known to be in any hand.
    pub(super) fn missing(&self) -> CardSet {
        self.table.needed() - self.seen - self.known.identified_faces()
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
        if let Some(slot) = self.known.known_as(self.table.trash()).oldest() {
            return (slot, 0.0);
        }
        let costs = self.slots().map(|slot| {
            let mut rest = self.known;
            rest.restrict(slot, CardSet::EMPTY);
            let twins = self.seen | rest.identified_faces();
            (
                slot,
                self.mean(slot, self.table.needed(), |card| self.cost(card, twins)),
            )
        });
        (costs.min_by(|a, b| a.1.total_cmp(&b.1))).unwrap_or((Slot::new(0), 1.0))
    }
}
