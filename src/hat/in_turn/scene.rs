//! The table at a clue, as one seat knows it, and the value of a hand there.
//!
//! Arrays are indexed by steps from the giver, and *time* counts the turns since the clue.

use super::called::Calls;
use super::cases::{Among, InTurn, Traits};
use crate::game::{
    Card, CardSet, Copies, Hand, MAX_HAND, MAX_PLAYERS, Rank, Rules, Seat, Slot, Slots, View,
};
use crate::hat::case::Pick;
use crate::hat::code::Code;
use crate::hat::kinds::Status;
use crate::hat::meaning::{Action, Advice};

/// What one seat saw at a clue. It comes from a [`View`], so the seat's own hand is empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub(super) hands: [Hand; MAX_PLAYERS],
    pub(super) played: CardSet,
    pub(super) needed: CardSet,
    kept: Copies,
    /// The time at which the game ends, if that is known.
    end: u8,
}

impl Seen {
    pub(super) const BLANK: Self = Self {
        hands: [Hand::EMPTY; MAX_PLAYERS],
        played: CardSet::EMPTY,
        needed: CardSet::EMPTY,
        kept: Copies::NONE,
        end: 0,
    };

    #[inline(always)]
    pub(super) fn new(view: &View, giver: Seat) -> Self {
        let mut hands = [Hand::EMPTY; MAX_PLAYERS];
        hands[0] = view.hand(giver).unwrap_or(Hand::EMPTY);
        (view.others_after(giver)).for_each(|(steps, _, hand)| hands[steps] = *hand);
        Self {
            hands,
            played: view.played(),
            needed: view.needed(),
            kept: view.undiscarded(),
            end: view.turns_left().map_or(u8::MAX, |it| it as u8),
        }
    }
}

/// The choices that each card of one hand fits and has a value for.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) steps: usize,
    pub(super) fits: [u64; MAX_HAND],
}

/// The table at a clue, with the stacks as they will be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene<'a> {
    pub(super) code: &'a Code,
    pub(super) in_turn: &'a InTurn,
    pub(super) rules: &'a Rules,
    pub(super) seen: Seen,
    pub(super) calls: Calls,
    /// The receivers who get a value, in the order in which they respond.
    order: [u8; MAX_PLAYERS],
    responders: usize,
    /// The cards on the stacks and in the queues.
    pub(super) promised: CardSet,
    /// For each responder, the cards that fit when they respond and are in no queue.
    playable: [CardSet; MAX_PLAYERS],
}

/// The next card of each stack.
#[inline(always)]
pub(super) fn next(played: CardSet) -> CardSet {
    (played.successors() | CardSet::of_rank(Rank::new(1))) - played
}

impl<'a> Scene<'a> {
    /// `view` is the table just before `giver`'s clue. A seat reads a clue only once it has played
    /// out its queue, so `own_queue` gives those cards. `None` for a code that is decoded at once.
    #[inline]
    pub(crate) fn new(
        code: &'a Code,
        view: &View<'a>,
        giver: Seat,
        calls: Calls,
        own_queue: &[Card],
    ) -> Option<Self> {
        let in_turn = code.in_turn.as_deref()?;
        Some(Self::of(
            (code, in_turn, view.rules()),
            Seen::new(view, giver),
            calls,
            own_queue,
        ))
    }

    #[inline]
    pub(super) fn of(
        (code, in_turn, rules): (&'a Code, &'a InTurn, &'a Rules),
        seen: Seen,
        calls: Calls,
        own_queue: &[Card],
    ) -> Self {
        let players = rules.players();
        let (mut order, mut responders) = ([0; MAX_PLAYERS], 0);
        let (mut down, mut playable) = (seen.played, [CardSet::EMPTY; MAX_PLAYERS]);
        let rounds = calls[..players]
            .iter()
            .map(|it| it.len())
            .max()
            .unwrap_or(0);
        for round in 0..=rounds {
            for (steps, called) in calls[..players].iter().enumerate() {
                if let Some(slot) = called.queue().nth(round) {
                    let hand = seen.hands[steps];
                    let card = match slot.index() < hand.len() {
                        true => Some(hand.card(slot)),
                        false => own_queue.get(round).copied(),
                    };
                    down |= card.map(CardSet::of).unwrap_or_default();
                } else if called.len() == round
                    && steps > 0
                    && round < in_turn.queue
                    && steps + players * round < usize::from(seen.end)
                {
                    (order[responders], playable[steps]) = (steps as u8, next(down));
                    responders += 1;
                }
            }
        }
        let playable = playable.map(|it| it & (seen.needed - down));
        Self {
            code,
            in_turn,
            rules,
            seen,
            calls,
            order,
            responders,
            promised: down,
            playable,
        }
    }

    /// The responders, from the first.
    #[inline(always)]
    pub(crate) fn responders(&self) -> impl DoubleEndedIterator<Item = usize> + Clone + use<> {
        (self.order.into_iter().take(self.responders)).map(usize::from)
    }

    /// The responder who must obey at once, if there is one.
    #[inline(always)]
    pub(crate) fn free(&self) -> Option<usize> {
        let first = self.responders().next();
        first.filter(|&steps| self.in_turn.obeys && self.calls[steps].len() == 0)
    }

    /// Where a card will stand when the receiver at `steps` responds.
    #[inline(always)]
    pub(crate) fn status(&self, steps: usize, card: Card) -> Status {
        let has = |set: CardSet| usize::from(set.contains(card));
        let later = 3 * has(self.seen.needed) - has(self.playable[steps]);
        Status::ALL[later.max(1) * (1 - has(self.promised))]
    }

    /// A responder's hand is full: only a player with no turn left holds fewer.
    #[inline(always)]
    pub(super) fn open(&self, steps: usize) -> Slots {
        self.calls[steps].open(self.rules.hand_size())
    }

    /// What a value tells the responder at `steps`.
    #[inline(always)]
    pub(crate) fn advice(&self, steps: usize, value: u8) -> Advice {
        self.code.advice_among(value, self.open(steps))
    }

    /// The face that a value tells the responder at `steps` to spend in this way, if it is in sight.
    #[inline(always)]
    pub(super) fn told(&self, steps: usize, value: u8, action: Action) -> CardSet {
        let hand = self.seen.hands[steps];
        let slot = self.advice(steps, value).slot_to(action);
        let slot = slot.filter(|it| it.index() < hand.len());
        slot.map(|it| CardSet::of(hand.card(it)))
            .unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn look(&self, steps: usize, taken: CardSet, elsewhere: CardSet) -> Look {
        let (hand, called, open) = (self.seen.hands[steps], &self.calls[steps], self.open(steps));
        let (spare, repeats) = (self.seen.kept.several(), hand.repeats());
        let mut fits = [0; MAX_HAND];
        for (index, fits) in fits.iter_mut().enumerate().take(hand.len()) {
            let (slot, card) = (Slot::new(index), Card::from_index(hand.byte(index).into()));
            let mut traits = (Traits::SOLE * usize::from(!spare.contains(card)))
                | (Traits::TAKEN * usize::from(taken.contains(card)))
                | (Traits::ELSEWHERE * usize::from(elsewhere.contains(card)))
                | (Traits::TO_DISCARD * usize::from(called.discard.contains(slot)))
                | (Traits::TO_HOLD * usize::from(called.hold.contains(slot)));
            if repeats >> (8 * index) & 1 != 0 {
                let copies = hand.slots(CardSet::of(card));
                let twins = copies - Slots::of(slot) - called.discard;
                traits |= (Traits::TWIN * usize::from(!twins.is_empty()))
                    | (Traits::REPEAT * usize::from(twins.meets(Slots::below(index))))
                    | (Traits::SOLE
                        * usize::from(copies.len() == usize::from(self.seen.kept.count(card))));
            }
            let byte = InTurn::byte(card, self.status(steps, card), spare.contains(card));
            let unqueued = u64::from(called.queued().contains(slot)).wrapping_sub(1);
            *fits = self.in_turn.fits(traits, byte) & self.in_turn.sayable(slot, open) & unqueued;
        }
        Look { steps, fits }
    }

    /// The first of these choices that some card fits, and of those cards the preferred, then by age.
    #[inline(always)]
    pub(super) fn best(&self, look: &Look, choices: u64, among: Among) -> Option<Pick> {
        let fits: [u64; MAX_HAND] = std::array::from_fn(|it| {
            look.fits[it] & choices & self.in_turn.among(among, Slot::new(it))
        });
        let index = fits.iter().fold(0, |all, it| all | it).trailing_zeros() as usize;
        let choice = self.in_turn.choices.get(index)?;
        let bits = (0..MAX_HAND).fold(0, |bits, it| bits | (fits[it] >> index & 1) << it);
        let (mut slots, hand) = (Slots::from_bits(bits as u8), self.seen.hands[look.steps]);
        if slots.len() > 1 {
            let faces = slots.iter().map(|slot| hand.card(slot)).collect();
            slots &= hand.slots(choice.prefer.narrow(faces));
        }
        let slot = choice.age.of(slots)?;
        Some(Pick {
            value: self.in_turn.value(index, slot, self.open(look.steps)),
            named: Some((index as u8, slot)),
            shared: CardSet::EMPTY,
        })
    }

    /// The pick that the cases give a hand.
    #[inline(always)]
    pub(super) fn usual(&self, look: &Look, among: Among) -> Pick {
        let cases = self.in_turn.cases(look.steps, &self.calls[look.steps]);
        self.best(look, cases, among).unwrap_or(Pick {
            value: self.code.otherwise,
            ..Pick::default()
        })
    }

    /// That pick, where the later responders are to play `taken`, to which it adds its own play.
    #[inline]
    pub(crate) fn assign(&self, steps: usize, taken: &mut CardSet) -> Pick {
        let pick = self.usual(&self.look(steps, *taken, CardSet::EMPTY), Among::All);
        *taken |= self.told(steps, pick.value, Action::Play);
        pick
    }

    /// The same scene with other cards in a hand that has no queue.
    #[inline]
    pub(crate) fn deal(&mut self, steps: usize, hand: Hand) {
        self.seen.hands[steps] = hand;
    }
}
