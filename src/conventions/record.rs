//! What everyone knows about the cards in every hand. Each seat keeps its own copy.

use super::rule::close_gap;
use crate::game::{CardSet, Clue, Copies, Event, Rank, Rules, Seat, Slot, Slots, View};

/// The most players, and the most cards in a hand, of the conventions that keep a record.
pub(crate) const SEATS: usize = 5;
const SLOTS: usize = 5;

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

/// What is known of one hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    /// The faces that each card may have. Vacant slots hold none.
    candidates: [CardSet; SLOTS],
    held: Slots,
    /// The cards that counting has found to be down to one face.
    identified: Slots,
    /// The cards that a clue has touched or that a convention has singled out.
    pub(crate) marked: Slots,
}

impl Known {
    #[inline]
    pub(crate) fn held(&self) -> Slots {
        self.held
    }

    #[inline]
    pub(crate) fn identified(&self) -> Slots {
        self.identified
    }

    #[inline]
    pub(crate) fn candidates(&self, slot: Slot) -> CardSet {
        self.candidates[slot.index()]
    }

    /// The cards whose candidates pass a test.
    #[inline]
    pub(crate) fn such_that(&self, test: impl Fn(CardSet) -> bool) -> Slots {
        let bits = (0..SLOTS).fold(0, |bits, i| bits | u8::from(test(self.candidates[i])) << i);
        Slots::from_bits(bits) & self.held
    }

    /// The cards that are sure to be one of these faces.
    #[inline]
    pub(crate) fn surely(&self, faces: CardSet) -> Slots {
        self.such_that(|candidates| candidates.is_subset(faces))
    }

    /// The cards that may be one of these faces.
    #[inline]
    pub(crate) fn possibly(&self, faces: CardSet) -> Slots {
        self.such_that(|candidates| candidates.meets(faces))
    }

    /// The faces of the identified cards.
    #[inline]
    pub(crate) fn identified_faces(&self) -> CardSet {
        (self.identified.iter()).fold(CardSet::EMPTY, |faces, slot| faces | self.candidates(slot))
    }

    /// The best of the cards that are sure to be playable: one of unsettled rank, or else of the
    /// lowest rank. Ties go to the newest.
    #[inline]
    pub(crate) fn best_play(&self, playable: CardSet) -> Option<Slot> {
        let rank = |slot| settled_rank(self.candidates(slot)).map_or(0, Rank::number);
        (self.surely(playable).iter()).max_by_key(|&slot| std::cmp::Reverse(rank(slot)))
    }

    /// Takes these faces from the candidates of these cards.
    #[inline]
    fn strike(&mut self, slots: Slots, faces: CardSet) {
        for (i, candidates) in self.candidates.iter_mut().enumerate() {
            let chosen = u32::from(slots.bits() >> i & 1).wrapping_neg();
            *candidates -= CardSet::from_bits(faces.bits() & chosen);
        }
    }

    /// The cards that have come down to one face since the last count.
    #[inline]
    fn newly_identified(&self) -> Slots {
        let at_most_one = |set: CardSet| set.bits() & set.bits().wrapping_sub(1) == 0;
        self.such_that(at_most_one) - self.identified
    }
}

/// The candidates of every card in every hand.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    hands: [Known; SEATS],
    players: usize,
    /// The copies that are not played, discarded or identified in a hand.
    free: Copies,
    /// The faces that were still free at the last count.
    open: CardSet,
}

impl Record {
    pub(crate) fn new(rules: &Rules) -> Self {
        let (free, held) = (rules.variant().copies(), Slots::below(rules.hand_size()));
        let mut hand = Known {
            candidates: [free.any(); SLOTS],
            held,
            identified: Slots::EMPTY,
            marked: Slots::EMPTY,
        };
        hand.strike(Slots::below(SLOTS) - held, CardSet::ALL);
        Self {
            hands: [hand; SEATS],
            players: rules.players(),
            free,
            open: free.any(),
        }
    }

    #[inline]
    pub(crate) fn of(&self, seat: Seat) -> &Known {
        &self.hands[seat.index()]
    }

    /// The candidates of a card, if there is one there.
    pub(crate) fn faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        let known = self.hands[..self.players].get(seat.index())?;
        known.held.contains(slot).then(|| known.candidates(slot))
    }

    /// The copies that are not played, discarded or identified in a hand.
    #[inline]
    pub(crate) fn free(&self) -> Copies {
        self.free
    }

    #[inline]
    pub(crate) fn mark(&mut self, seat: Seat, slot: Slot) {
        self.hands[seat.index()].marked |= Slots::of(slot);
    }

    /// Learns that a card is one of these faces.
    #[inline]
    pub(crate) fn restrict(&mut self, seat: Seat, slot: Slot, faces: CardSet) {
        let hand = &mut self.hands[seat.index()];
        let candidates = &mut hand.candidates[slot.index()];
        *candidates &= faces;
        if candidates.single().is_some() && !hand.identified.contains(slot) {
            hand.identified |= Slots::of(slot);
            self.free.remove(*candidates);
        }
    }

    /// Learns that these cards are none of these faces.
    #[inline]
    pub(crate) fn rule_out(&mut self, seat: Seat, slots: Slots, faces: CardSet) {
        self.hands[seat.index()].strike(slots, faces);
        self.identify(seat.index());
    }

    /// Learns what a clue says literally, and marks the cards that it touches.
    #[inline]
    pub(crate) fn hear(&mut self, rules: &Rules, receiver: Seat, clue: Clue, touched: Slots) {
        let faces = rules.variant().touched_by(clue).unwrap_or_default();
        let hand = &mut self.hands[receiver.index()];
        hand.marked |= touched;
        for (i, candidates) in hand.candidates.iter_mut().enumerate() {
            let missed = u32::from(touched.bits() >> i & 1).wrapping_sub(1);
            *candidates &= CardSet::from_bits(faces.bits() ^ missed);
        }
        self.identify(receiver.index());
    }

    /// Follows a play or a discard, and the draw after it.
    #[inline]
    pub(crate) fn spend(&mut self, view: &View, event: &Event) {
        let Some(card) = event.card() else { return };
        let hand = &mut self.hands[event.seat.index()];
        if !event.slot().is_some_and(|it| hand.identified.contains(it)) {
            self.free.remove(CardSet::of(card));
        }
        let Some(slot) = event.slot() else { return };
        close_gap(&mut hand.candidates, slot, CardSet::EMPTY);
        hand.identified = hand.identified.after_removing(slot);
        hand.marked = hand.marked.after_removing(slot);
        let newest = view.hand_len(event.seat) - 1;
        if view.deck_left() > 0 {
            hand.candidates[newest] = self.open;
            self.restrict(event.seat, Slot::new(newest), self.open);
        } else {
            hand.held = Slots::below(newest);
        }
    }

    /// Strikes each face whose copies are all accounted for from the cards that are not
    /// identified, until nothing changes.
    #[inline]
    pub(crate) fn count(&mut self) {
        while self.open != self.free.any() {
            let gone = self.open - self.free.any();
            self.open -= gone;
            for seat in 0..self.players {
                let hand = &mut self.hands[seat];
                hand.strike(hand.held - hand.identified, gone);
                self.identify(seat);
            }
        }
    }

    #[inline]
    fn identify(&mut self, seat: usize) {
        let hand = &mut self.hands[seat];
        let found = hand.newly_identified();
        hand.identified |= found;
        for slot in found.iter() {
            self.free.remove(hand.candidates(slot));
        }
    }

    /// The free copies that the viewer does not see in another hand.
    #[inline]
    fn unseen(&self, view: &View) -> Copies {
        let mut unseen = self.free;
        for (seat, hand) in view.others() {
            let known = self.of(seat);
            for slot in (known.held - known.identified).iter() {
                unseen.remove(CardSet::of(hand.card(slot)));
            }
        }
        unseen
    }

    /// The viewer's own hand, counted once more with the cards in the other hands.
    #[inline]
    pub(crate) fn private(&self, view: &View) -> Known {
        let mut own = *self.of(view.seat());
        own.strike(
            own.held - own.identified,
            self.open - self.unseen(view).any(),
        );
        own
    }

    /// As [`Self::private`], but a card that the count identifies is counted in turn.
    pub(crate) fn private_in_full(&self, view: &View) -> Known {
        let (mut own, mut unseen) = (*self.of(view.seat()), self.unseen(view));
        loop {
            own.strike(own.held - own.identified, self.open - unseen.any());
            let found = own.newly_identified();
            if found.is_empty() {
                return own;
            }
            own.identified |= found;
            found
                .iter()
                .for_each(|it| unseen.remove(own.candidates(it)));
        }
    }
}

/// The gamble that the forum post's bots share: near the end of the deck, and the nearer after a
/// strike, the oldest card that may be playable.
#[inline]
pub(crate) fn gamble(view: &View, record: &Record) -> Option<Slot> {
    let most_left = if view.strikes() == 0 { 3 } else { 1 };
    (view.deck_left() <= most_left)
        .then(|| record.private(view).possibly(view.playable()).oldest())?
}
