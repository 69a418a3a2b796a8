//! What one seat remembers, and how each move changes it.

use super::dialect::{Dialect, Meaning};
use crate::conventions::Without;
use crate::conventions::rule::best_play;
use crate::game::{
    Card, CardSet, Clue, Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, Slots, View,
};
use crate::hat::{Marking, Marks};
use crate::knowledge::{Public, settled_rank, suit_is_settled};

/// What a player's next move is bound to, so that someone waiting behind them can rely on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lock {
    Free,
    /// Anything but a play.
    NoPlay,
    Play(Slot),
}

pub(super) struct Mind {
    pub(super) dialect: Dialect,
    pub(super) without: Without,
    pub(super) public: Public,
    /// The cards that a clue has touched or singled out.
    pub(super) marks: Marks,
    /// Each seat's play clue that takes effect when its turn comes.
    pending: [Option<Slot>; MAX_PLAYERS],
    locks: [Lock; MAX_PLAYERS],
    /// The slot that this seat was last told to play, with the clue's turn and its kind.
    pub(super) told: Option<(Slot, usize, &'static str)>,
}

impl Mind {
    pub(super) fn new(dialect: Dialect, without: Without, rules: &Rules) -> Self {
        Self {
            dialect,
            without,
            public: Public::new(rules),
            marks: Marks::NONE,
            pending: [None; MAX_PLAYERS],
            locks: [Lock::Free; MAX_PLAYERS],
            told: None,
        }
    }

    pub(super) fn pending(&self, seat: Seat) -> Option<Slot> {
        self.pending[seat.index()]
    }

    pub(super) fn lock(&self, seat: Seat) -> Lock {
        self.locks[seat.index()]
    }

    /// The oldest card that is neither marked nor known to be critical.
    #[inline(always)]
    pub(super) fn chop(&self, view: &View, seat: Seat) -> Option<Slot> {
        let known = self.public.of(seat);
        (known.held() - self.marks.of(seat) - known.surely(view.critical())).oldest()
    }

    #[inline]
    pub(super) fn expected_play(&self, view: &View, seat: Seat) -> Option<Slot> {
        (self.pending(seat)).or_else(|| best_play(self.public.of(seat), view.playable()))
    }

    /// The slot that `seat` plays blind on seeing a clue to `clued`, which is not yet playable.
    #[inline]
    pub(super) fn finesse_slot(&self, seat: Seat, clued: Card) -> Option<Slot> {
        if let (Dialect::Sob, Lock::Play(slot)) = (self.dialect, self.lock(seat)) {
            return Some(slot);
        }
        let (known, face) = (self.public.of(seat), CardSet::of(clued));
        // The original matches the clued card here, rather than the missing one below it.
        let alike = || {
            let suit = known.surely(CardSet::of_suit(clued.suit()));
            (suit | known.surely(CardSet::of_rank(clued.rank()))) & known.possibly(face)
        };
        let unsettled = |&slot: &Slot| {
            let candidates = known[slot];
            settled_rank(candidates).is_none() && !suit_is_settled(candidates)
        };
        (known.surely(face).newest())
            .or_else(|| alike().newest())
            .or_else(|| (0..known.held().len()).rev().map(Slot::new).find(unsettled))
    }

    #[inline(always)]
    pub(super) fn start_turn(&mut self, view: &View) {
        if let Some(slot) = self.pending[view.mover().index()].take() {
            self.public.restrict(view.mover(), slot, view.playable());
        }
        self.public.eliminate();
    }

    #[inline(always)]
    fn hear(&mut self, view: &View, receiver: Seat, clue: Clue, touched: Slots) {
        let rules = view.rules();
        let next = rules.after(view.mover(), 1);
        let meaning = (self.dialect).meaning(clue, view.hand_len(receiver), rules.hand_size());
        let unmarked = self.marks.unmarked(view, receiver).oldest();
        let twin = (meaning == Some(Meaning::Spare) && receiver != next)
            .then(|| self.twin(view, next, receiver));
        self.public.hear(rules, receiver, clue, touched);
        self.marks.mark(receiver, touched);
        match meaning {
            Some(Meaning::Play(slot)) => self.hear_play(view, receiver, slot),
            Some(Meaning::DoublePlay(slot)) => {
                self.hear_play(view, receiver, slot);
                self.locks[receiver.index()] = Lock::Play(slot);
                let follower = rules.after(receiver, 1);
                let newest = Slot::new(view.hand_len(follower) - 1);
                self.marks.mark(follower, Slots::of(newest));
                self.pending[follower.index()] = Some(newest);
                self.tell(view, follower, newest, "double-play");
            }
            Some(Meaning::Save) => self.single_out(receiver, unmarked.zip(Some(view.critical()))),
            Some(Meaning::Spare) if receiver != next => self.single_out(receiver, twin.flatten()),
            Some(Meaning::Spare) if self.dialect == Dialect::Sob => {
                let exempt = self.pending(next).filter(|_| rules.players() > 3);
                self.nothing_more_to_play(view, next, exempt.map_or(Slots::EMPTY, Slots::of));
            }
            Some(Meaning::Spare) | None => {}
        }
    }

    /// The chop of `second` and its face, which each of the two reads off the other's hand.
    fn twin(&self, view: &View, next: Seat, second: Seat) -> Option<(Slot, CardSet)> {
        let seen = |seat| Some(view.hand(seat)?.card(self.chop(view, seat)?));
        let card = seen(next).or_else(|| seen(second))?;
        Some((self.chop(view, second)?, CardSet::of(card)))
    }

    fn single_out(&mut self, seat: Seat, card: Option<(Slot, CardSet)>) {
        if let Some((slot, faces)) = card {
            self.marks.mark(seat, Slots::of(slot));
            self.public.restrict(seat, slot, faces);
        }
    }

    #[inline(always)]
    fn hear_play(&mut self, view: &View, receiver: Seat, slot: Slot) {
        let (rules, giver) = (view.rules(), view.mover());
        self.marks.mark(receiver, Slots::of(slot));
        self.tell(view, receiver, slot, "play-clue");
        let distance = rules.distance(giver, receiver);
        if distance == 1 {
            return self.public.restrict(receiver, slot, view.playable());
        }
        self.pending[receiver.index()] = Some(slot);
        // The receiver cannot tell a finesse from a plain clue, and need not: the next player's
        // lock has ended by the receiver's turn.
        let clued = view.hand(receiver).map(|hand| hand.card(slot));
        let finesse = clued.filter(|&card| !view.playable().contains(card));
        for steps in 1..distance {
            let seat = rules.after(giver, steps);
            let play = match finesse {
                Some(card) if steps == 1 => {
                    let blind = self.finesse_slot(seat, card);
                    blind.inspect(|&slot| self.tell(view, seat, slot, "finesse"))
                }
                _ => self.expected_play(view, seat),
            };
            self.locks[seat.index()] = play.map_or(Lock::NoPlay, Lock::Play);
        }
    }

    #[inline]
    fn tell(&mut self, view: &View, seat: Seat, slot: Slot, kind: &'static str) {
        if seat == view.seat() {
            self.told = Some((slot, view.turn(), kind));
        }
    }

    fn nothing_more_to_play(&mut self, view: &View, seat: Seat, exempt: Slots) {
        let known = self.public.of(seat);
        let others = known.held() - known.surely(view.playable()) - exempt;
        self.public.rule_out(seat, others, view.playable());
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, view: &View, event: &Event) {
        self.start_turn(view);
        let lock = std::mem::replace(&mut self.locks[event.seat.index()], Lock::Free);
        if let (Move::Clue(receiver, clue), Outcome::Clued(touched)) = (event.action, event.outcome)
        {
            return self.hear(view, receiver, clue, touched);
        }
        let passed_up_a_clue = matches!(event.action, Move::Discard(_)) && view.tokens() > 0;
        if self.dialect == Dialect::Rainbow && lock == Lock::Free && passed_up_a_clue {
            self.nothing_more_to_play(view, view.rules().after(event.seat, 1), Slots::EMPTY);
        }
        if event.seat == view.seat() {
            self.told = None;
        }
        self.public.spend(view, event);
        self.marks.observe(Marking::Touched, view, event);
    }
}
