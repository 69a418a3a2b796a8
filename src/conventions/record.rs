//! What everyone knows about the cards in every hand. Each seat keeps its own copy.

use crate::game::{CardSet, Clue, Copies, Event, Rank, Rules, Seat, Slot, Slots, View, lanes};

/// The most players, and the most cards in a hand, of the conventions that keep a record.
pub(crate) const SEATS: usize = 5;
const SLOTS: usize = 5;

/// For each set of slots, every face in those slots and none in the others.
static SELECT: [[CardSet; SLOTS]; 1 << SLOTS] = {
    let (mut select, mut index) = ([[CardSet::EMPTY; SLOTS]; 1 << SLOTS], 0);
    while index < SLOTS << SLOTS {
        if (index / SLOTS) >> (index % SLOTS) & 1 != 0 {
            select[index / SLOTS][index % SLOTS] = CardSet::ALL;
        }
        index += 1;
    }
    select
};

#[inline(always)]
fn select(slots: Slots) -> &'static [CardSet; SLOTS] {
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
        self.zero_in(|candidates| u32::from(!test(CardSet::from_bits(candidates))))
    }

    /// The cards for which a function of the candidates' bits gives zero.
    #[inline(always)]
    fn zero_in(&self, of: impl Fn(u32) -> u32) -> Slots {
        let word = |slot: usize| of(self.candidates[slot].bits());
        let four = lanes::zeros([word(0), word(1), word(2), word(3)]);
        Slots::from_bits(four | u8::from(word(4) == 0) << 4) & self.held
    }

    /// The cards that are sure to be one of these faces.
    #[inline(always)]
    pub(crate) fn surely(&self, faces: CardSet) -> Slots {
        self.zero_in(|candidates| candidates & !faces.bits())
    }

    /// The cards that may be one of these faces.
    #[inline(always)]
    pub(crate) fn possibly(&self, faces: CardSet) -> Slots {
        self.held - self.zero_in(|candidates| candidates & faces.bits())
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
    #[inline(always)]
    fn strike(&mut self, slots: Slots, faces: CardSet) {
        let chosen = select(slots);
        self.candidates = std::array::from_fn(|i| self.candidates[i] - (faces & chosen[i]));
    }

    /// The cards that have come down to one face since the last count.
    #[inline(always)]
    fn newly_identified(&self) -> Slots {
        self.zero_in(|candidates| candidates & candidates.wrapping_sub(1)) - self.identified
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

    #[inline(always)]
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

    #[inline(always)]
    pub(crate) fn mark(&mut self, seat: Seat, slot: Slot) {
        self.hands[seat.index()].marked |= Slots::of(slot);
    }

    /// Learns that a card is one of these faces.
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) fn rule_out(&mut self, seat: Seat, slots: Slots, faces: CardSet) {
        self.hands[seat.index()].strike(slots, faces);
        self.identify(seat.index());
    }

    /// Learns what a clue says literally, and marks the cards that it touches.
    #[inline(always)]
    pub(crate) fn hear(&mut self, rules: &Rules, receiver: Seat, clue: Clue, touched: Slots) {
        let faces = rules.variant().touched_by(clue).unwrap_or_default();
        let hand = &mut self.hands[receiver.index()];
        hand.marked |= touched;
        let (hit, missed) = (select(touched), CardSet::ALL - faces);
        // A touched card loses the faces that the clue misses, and any other those that it touches.
        hand.candidates = std::array::from_fn(|i| {
            hand.candidates[i] & CardSet::from_bits(missed.bits() ^ hit[i].bits())
        });
        self.identify(receiver.index());
    }

    /// Follows a play or a discard, and the draw after it.
    #[inline(always)]
    pub(crate) fn spend(&mut self, view: &View, event: &Event) {
        let Some(card) = event.card() else { return };
        let hand = &mut self.hands[event.seat.index()];
        if !event.slot().is_some_and(|it| hand.identified.contains(it)) {
            self.free.remove(CardSet::of(card));
        }
        let Some(slot) = event.slot() else { return };
        hand.identified = hand.identified.after_removing(slot);
        hand.marked = hand.marked.after_removing(slot);
        let (older, before) = (select(Slots::below(slot.index())), hand.candidates);
        let drawn = if view.deck_left() > 0 {
            self.open
        } else {
            CardSet::EMPTY
        };
        let all_but_newest = Slots::from_bits(hand.held.bits() >> 1);
        let newest = hand.held - all_but_newest;
        hand.candidates = std::array::from_fn(|i| {
            let next = before.get(i + 1).copied().unwrap_or_default();
            before[i] & older[i] | (next - older[i]) | drawn & select(newest)[i]
        });
        if view.deck_left() == 0 {
            hand.held = all_but_newest;
        } else if drawn.single().is_some() {
            self.identify(event.seat.index());
        }
    }

    /// Strikes each face whose copies are all accounted for from the cards that are not
    /// identified, until nothing changes.
    #[inline(always)]
    pub(crate) fn count(&mut self) {
        if self.open != self.free.any() {
            self.recount();
        }
    }

    fn recount(&mut self) {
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

    #[inline(always)]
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
        for (_, seat, hand) in view.others_after(view.seat()) {
            let known = self.of(seat);
            let open = select(known.held - known.identified);
            for (slot, &open) in open[..view.rules().hand_size()].iter().enumerate() {
                unseen.remove(CardSet::from_bits(1 << hand.byte(slot)) & open);
            }
        }
        unseen
    }

    /// The viewer's own cards that it knows to be one of these faces, counting the cards it sees.
    /// `seen` is the faces in the other hands, which are all that such a count can rule out.
    #[inline(always)]
    pub(crate) fn privately(&self, view: &View, seen: CardSet, faces: CardSet) -> Slots {
        let own = self.of(view.seat());
        let public = own.surely(faces);
        if own.surely(faces | seen) - own.identified == public - own.identified {
            return public;
        }
        self.private(view).surely(faces)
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
