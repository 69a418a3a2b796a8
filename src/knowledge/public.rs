//! What everyone knows about the cards in every hand.

use super::known::{Known, eliminate_in_full};
use super::private::unseen;
use crate::game::{
    CardSet, Clue, Copies, Event, MAX_PLAYERS, Rules, Seat, Slot, Slots, Table, View,
};

/// The candidates of every card in every hand. Each seat keeps its own copy.
///
/// A card that a method identifies is counted at once. The other cards feel that only at
/// [`Self::eliminate`], since conventions differ on when their players look round the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Public {
    hands: [Known; MAX_PLAYERS],
    players: usize,
    /// The copies that are not played, discarded or counted in a hand.
    free: Copies,
    /// The faces that were still free at the last elimination.
    left: CardSet,
}

impl Public {
    #[inline]
    pub(crate) fn new(rules: &Rules) -> Self {
        let free = rules.variant().copies();
        Self {
            hands: [Known::new(rules.hand_size(), free.any()); MAX_PLAYERS],
            players: rules.players(),
            free,
            left: free.any(),
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, seat: Seat) -> &Known {
        &self.hands[seat.index()]
    }

    /// A hand to change without counting it. Follow with [`Self::recount`].
    #[inline(always)]
    pub(crate) fn of_mut(&mut self, seat: Seat) -> &mut Known {
        &mut self.hands[seat.index()]
    }

    /// The candidates of a card, if there is one there.
    pub(crate) fn faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        let known = self.hands[..self.players].get(seat.index())?;
        known.held().contains(slot).then(|| known[slot])
    }

    /// The copies that are not played, discarded or counted in a hand.
    #[inline]
    pub(crate) fn free(&self) -> Copies {
        self.free
    }

    #[inline(always)]
    fn count(&mut self, seat: Seat) {
        self.hands[seat.index()].count(&mut self.free);
    }

    /// Learns that a card is one of these faces.
    #[inline(always)]
    pub(crate) fn restrict(&mut self, seat: Seat, slot: Slot, faces: CardSet) {
        self.of_mut(seat).restrict(slot, faces);
        if self.of(seat)[slot].single().is_some() {
            self.hands[seat.index()].count_only(Slots::of(slot), &mut self.free);
        }
    }

    /// Learns that these cards are none of these faces.
    #[inline(always)]
    pub(crate) fn rule_out(&mut self, seat: Seat, slots: Slots, faces: CardSet) {
        self.of_mut(seat).rule_out(slots, faces);
        self.count(seat);
    }

    /// Learns what a clue says literally.
    #[inline(always)]
    pub(crate) fn hear(&mut self, rules: &Rules, receiver: Seat, clue: Clue, touched: Slots) {
        self.of_mut(receiver).hear(rules, clue, touched);
        self.count(receiver);
    }

    /// Follows a play or a discard, and the draw after it. `table` is as it was before the move.
    #[inline(always)]
    pub(crate) fn spend(&mut self, table: &Table, event: &Event) {
        let Some(card) = event.card() else { return };
        let hand = &mut self.hands[event.seat.index()];
        if !event.slot().is_some_and(|it| hand.counted().contains(it)) {
            self.free.remove(CardSet::of(card));
        }
        let Some(slot) = event.slot() else { return };
        let drawn = (table.deck_left() > 0).then_some(self.left);
        hand.replace(slot, drawn);
        if drawn.is_some_and(|it| it.single().is_some()) {
            self.count(event.seat);
        }
    }

    /// As [`Self::spend`], but it counts nothing until [`Self::recount`], and a card with no
    /// candidate gives up its copy even if it was counted.
    #[inline]
    pub(crate) fn spend_uncounted(&mut self, table: &Table, event: &Event) {
        let Some((slot, card)) = event.slot().zip(event.card()) else {
            return;
        };
        let hand = &mut self.hands[event.seat.index()];
        if !hand.counted().contains(slot) || hand[slot].is_empty() {
            self.free.remove(CardSet::of(card));
        }
        hand.replace(slot, (table.deck_left() > 0).then_some(self.free.any()));
    }

    /// Whether the last copy of some face has been placed since the last elimination.
    #[inline(always)]
    pub(crate) fn can_eliminate(&self) -> bool {
        self.left != self.free.any()
    }

    /// Rules out each face whose copies are all placed, until that identifies no more cards.
    #[inline(always)]
    pub(crate) fn eliminate(&mut self) {
        if self.can_eliminate() {
            self.eliminate_to(self.free.any());
        }
    }

    /// Counts every hand, and eliminates.
    pub(crate) fn recount(&mut self) {
        let left = self.free.any();
        (0..self.players).for_each(|seat| self.count(Seat::new(seat)));
        if self.can_eliminate() {
            self.eliminate_to(left);
        }
    }

    fn eliminate_to(&mut self, left: CardSet) {
        eliminate_in_full(&mut self.hands[..self.players], left, &mut self.free);
        self.left = self.free.any();
    }

    /// The free copies that the viewer does not see in another hand.
    #[inline]
    fn unseen(&self, view: &View) -> Copies {
        unseen(view, self.free, |seat| self.of(seat).counted())
    }

    /// The viewer's own hand, less the faces whose free copies it sees in the other hands.
    #[inline]
    pub(crate) fn private(&self, view: &View) -> Known {
        let mut own = *self.of(view.seat());
        own.eliminate(self.unseen(view).any());
        own
    }

    /// As [`Self::private`], but a card that this identifies is counted in turn.
    pub(crate) fn private_in_full(&self, view: &View) -> Known {
        let (mut own, mut unseen) = ([*self.of(view.seat())], self.unseen(view));
        eliminate_in_full(&mut own, unseen.any(), &mut unseen);
        own[0]
    }

    /// The cards that are [surely](Known::surely) these faces in [`Self::private`], mostly without
    /// working that out. `seen` is the faces in the other hands, which are all that it can rule out.
    #[inline(always)]
    pub(crate) fn privately(&self, view: &View, seen: CardSet, faces: CardSet) -> Slots {
        let own = self.of(view.seat());
        let public = own.surely(faces);
        if own.surely(faces | seen) - own.counted() == public - own.counted() {
            return public;
        }
        self.private(view).surely(faces)
    }
}
