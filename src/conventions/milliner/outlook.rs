//! What a player can work out about their own cards from the hands in sight, and what each is worth.

use crate::game::{Card, CardSet, Copies, Seat, Slot, Table, View};
use crate::hat::milliner::{SLOTS, Sets, identified, surely};

/// The cost of giving up a card whose twin is in a hand.
const TWIN_COST: f32 = 0.0015;
/// Otherwise the twin may come too late. For a 4, about this many places in the deck are.
const LATE_PLACES: f32 = 1.5;
/// Each rank below 4 adds places, since more cards must follow it.
const PLACES_PER_RANK: f32 = 0.6;
/// Each card that must go before it takes some off, since holding it would clog the hand.
const PLACES_PER_GAP: f32 = 0.2;
/// The twin may also be in the holder's own hand: this many places beside the deck's.
const HAND_PLACES: f32 = 4.0;
/// The share of the risk that remains when two more copies are left.
const THIRD_COPY: f32 = 0.3;

pub(super) struct Outlook<'a> {
    table: &'a Table<'a>,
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
    pub(super) fn new(view: &'a View<'a>, seat: Seat, mut sets: Sets) -> Self {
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
        let (table, rank) = (self.table, card.rank().number());
        if !table.needed().contains(card) {
            0.0
        } else if table.critical().contains(card) {
            1.0
        } else if twins.contains(card) {
            TWIN_COST
        } else {
            let places = LATE_PLACES + PLACES_PER_RANK * f32::from(4u8.saturating_sub(rank))
                - PLACES_PER_GAP * f32::from(rank - table.stack(card.suit()) - 1);
            let risk = places / (table.deck_left() as f32 + HAND_PLACES);
            let plenty = table.undiscarded().count(card) > 2;
            if plenty { risk * THIRD_COPY } else { risk }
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
