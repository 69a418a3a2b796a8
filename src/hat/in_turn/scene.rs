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
    /// The receivers who get a value, in the order in which they respond, four bits each.
    order: usize,
    responders: usize,
    /// The same as a mask.
    pub(super) responding: u8,
    /// The cards on the stacks and in the queues.
    pub(super) promised: CardSet,
    /// For each responder, the next card of each stack when they respond.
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

    #[inline(always)]
    pub(super) fn of(
        (code, in_turn, rules): (&'a Code, &'a InTurn, &'a Rules),
        seen: Seen,
        calls: Calls,
        own_queue: &[Card],
    ) -> Self {
        let (players, end) = (rules.players(), usize::from(seen.end));
        let (mut order, mut responders, mut responding) = (0, 0, 0);
        let (mut down, mut playable) = (seen.played, [CardSet::EMPTY; MAX_PLAYERS]);
        for round in 0.. {
            let mut goes_on = false;
            for (steps, called) in calls.iter().enumerate().take(players) {
                if let Some(slot) = called.nth(round) {
                    let hand = &seen.hands[steps];
                    down |= match hand.exceeds(slot.index()) {
                        true => CardSet::from_bits(1 << hand.byte(slot.index())),
                        false => own_queue
                            .get(round)
                            .map_or(CardSet::EMPTY, |&it| CardSet::of(it)),
                    };
                    goes_on = true;
                } else if (called.len() == round)
                    & (steps > 0)
                    & (round < in_turn.queue)
                    & (steps + players * round < end)
                {
                    (order, playable[steps]) = (order | steps << (4 * responders), next(down));
                    (responders, responding) = (responders + 1, responding | 1 << steps);
                }
            }
            if !goes_on {
                break;
            }
        }
        Self {
            code,
            in_turn,
            rules,
            seen,
            calls,
            order,
            responders,
            responding,
            promised: down,
            playable,
        }
    }

    /// The responders, from the first.
    #[inline(always)]
    pub(crate) fn responders(&self) -> impl DoubleEndedIterator<Item = usize> + Clone + use<> {
        let order = self.order;
        (0..self.responders).map(move |place| (order >> (4 * place) & 0xf) % MAX_PLAYERS)
    }

    #[inline(always)]
    pub(crate) fn responds(&self, steps: usize) -> bool {
        self.responding >> steps & 1 != 0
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
        let [low, high] = self.statuses(steps);
        Status::ALL[has(low) + 2 * has(high)]
    }

    /// The faces whose status has the low bit, and those whose status has the high one.
    #[inline(always)]
    fn statuses(&self, steps: usize) -> [CardSet; 2] {
        let needed = self.seen.needed - self.promised;
        [
            CardSet::ALL - self.promised - (needed & self.playable[steps]),
            needed,
        ]
    }

    /// The slots of the cards that fit when the receiver at `steps` responds, and that a value can
    /// tell them to play.
    #[inline(always)]
    pub(super) fn callable(&self, steps: usize) -> Slots {
        let fitting = self.seen.hands[steps].slots(self.playable[steps] - self.promised);
        let sayable = fitting.iter().filter(|&it| {
            self.in_turn
                .says(Action::Play, it, self.open(steps))
                .is_some()
        });
        sayable.fold(Slots::EMPTY, |all, it| all | Slots::of(it))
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
        let (does, slot) = self.in_turn.order(value);
        CardSet::only_if(
            does == action,
            match slot {
                // A vacant slot has a byte that is no face.
                Some(slot) => CardSet::from_bits(1 << self.seen.hands[steps].byte(slot.index())),
                None if does == action => self.told_by_rank(steps, value),
                None => CardSet::EMPTY,
            },
        )
    }

    #[cold]
    fn told_by_rank(&self, steps: usize, value: u8) -> CardSet {
        let slot = self.advice(steps, value).slot;
        slot.map_or(CardSet::EMPTY, |it| {
            CardSet::from_bits(1 << self.seen.hands[steps].byte(it.index()))
        })
    }

    #[inline(always)]
    pub(super) fn look(&self, steps: usize, taken: CardSet, elsewhere: CardSet) -> Look {
        let mut look = Look {
            steps,
            fits: [0; MAX_HAND],
        };
        let (hand, called) = (self.seen.hands[steps], self.calls[steps]);
        let (spare, [low, high]) = (self.seen.kept.several(), self.statuses(steps));
        // A byte for each slot, of the card's traits and of its standing.
        let among = |faces: CardSet| hand.slots(faces).spread();
        let is_spare = among(spare);
        let standings = among(low) << 5 | among(high) << 6 | is_spare << 7;
        let mut traits = ((is_spare ^ Slots::below(MAX_HAND).spread()) * Traits::SOLE as u64)
            | (among(taken) * Traits::TAKEN as u64)
            | (called.discard.spread() * Traits::TO_DISCARD as u64)
            | (called.hold.spread() * Traits::TO_HOLD as u64);
        if !elsewhere.is_empty() {
            traits |= among(elsewhere) * Traits::ELSEWHERE as u64;
        }
        if hand.repeats() & Slots::below(hand.len()).spread() != 0 {
            traits |= self.twins(hand, called.discard);
        }
        let sayable = self.in_turn.sayable(self.open(steps), called.queued());
        for (slot, fits) in look.fits.iter_mut().enumerate().take(hand.len()) {
            let byte = hand.byte(slot) | (standings >> (8 * slot)) as u8;
            *fits = self
                .in_turn
                .fits((traits >> (8 * slot)) as usize, byte.into())
                & sayable(slot);
        }
        look
    }

    /// The traits that its copies in the same hand give each card, a byte a slot.
    #[inline(always)]
    fn twins(&self, hand: Hand, discards: Slots) -> u64 {
        let mut traits = 0;
        for (index, card) in hand.cards().enumerate() {
            let copies = hand.slots(CardSet::of(card));
            let twins = copies - Slots::of(Slot::new(index)) - discards;
            let own = (Traits::TWIN * usize::from(!twins.is_empty()))
                | (Traits::REPEAT * usize::from(twins.meets(Slots::below(index))))
                | (Traits::SOLE
                    * usize::from(copies.len() == usize::from(self.seen.kept.count(card))));
            traits |= (own as u64) << (8 * index);
        }
        traits
    }

    /// The first of these choices that some card fits, and of those cards the preferred, then by age.
    #[inline(always)]
    pub(super) fn best(&self, look: &Look, choices: u64, among: Among) -> Option<Pick> {
        let (mut fits, mut any) = (look.fits, 0);
        for (slot, fits) in fits.iter_mut().enumerate() {
            *fits &= self.in_turn.among(among, Slot::new(slot));
            any |= *fits;
        }
        let index = (any & choices).trailing_zeros() as usize;
        let choice = self.in_turn.orders.get(index)?;
        let (hand, mut least) = (&self.seen.hands[look.steps], u16::MAX);
        for (slot, fits) in fits.iter().enumerate() {
            let unfit = (fits >> index & 1).wrapping_sub(1) as u16;
            least = least.min(choice.key(slot, hand.byte(slot)) | unfit);
        }
        let slot = Slot::new((least & 7).into());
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
