//! One seat through a game, in which clues overlap.
//!
//! A seat reads a clue only once it has played out its queue, on the table as it was then. So it
//! logs the moves, and its record of the called cards lags behind until it can catch up.

use super::called::{Called, Calls};
use super::cases::InTurn;
use super::read::Response;
use super::scene::{Scene, Seen};
use crate::game::{
    Card, CardSet, Event, MAX_HAND, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, Slots, View,
};
use crate::hat::code::Code;
use crate::hat::meaning::Action;
use crate::knowledge::Public;

/// The moves that can wait: more than the rounds of the longest queue, and one to respond.
const MOVES: usize = 64;
/// The clues among them. Past either, a seat starts afresh, as after a misplay.
const CLUES: usize = 16;
/// The obvious plays that one clue can add to the queues.
const OBVIOUS: usize = 4;

/// What a seat must do on its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Duty {
    Play(Slot),
    /// As the first responder.
    Discard(Slot),
    /// The same.
    Clue,
    #[default]
    Nothing,
}

/// A move in the log.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Made {
    seat: Seat,
    spent: Option<(Slot, Card)>,
    is_play: bool,
    is_clue: bool,
}

/// A clue that is not yet read to the end.
#[derive(Clone, Copy)]
struct Heard {
    turn: u8,
    sum: Option<u8>,
    seen: Seen,
    /// By steps, the cards that were plainly trash, critical and not critical before it.
    obvious: [[Slots; 3]; MAX_PLAYERS],
    /// The steps, slot and candidates of the cards that are plainly playable after it.
    plays: [(u8, Slot, CardSet); OBVIOUS],
    /// By steps, once the seat has worked them out.
    values: Option<[u8; MAX_PLAYERS]>,
}

pub(crate) struct Follower<'a> {
    code: &'a Code,
    in_turn: &'a InTurn,
    rules: &'a Rules,
    seat: Seat,
    /// What literal clues have shown. This does not lag.
    pub(crate) public: Public,
    /// By seat, as they were before the first move in the log.
    called: [Called; MAX_PLAYERS],
    /// The turn of the clue that last named each of the seat's own cards, a byte a slot.
    turns: u64,
    moves: Ring<Made, MOVES>,
    clues: Ring<Heard, CLUES>,
    duty: Duty,
    /// The turn of the clue behind that.
    told_on: u8,
    /// The turn of each clue that it has responded to since it last moved, and the value that it read.
    pub(crate) read: Ring<(u8, u8), CLUES>,
}

impl<'a> Follower<'a> {
    /// `None` for a code that is decoded at once.
    #[inline]
    pub(crate) fn new(code: &'a Code, rules: &'a Rules, seat: Seat) -> Option<Self> {
        let unheard = Heard {
            turn: 0,
            sum: None,
            seen: Seen::BLANK,
            obvious: [[Slots::EMPTY; 3]; MAX_PLAYERS],
            plays: [(0, Slot::new(0), CardSet::EMPTY); OBVIOUS],
            values: None,
        };
        Some(Self {
            code,
            in_turn: code.in_turn.as_deref()?,
            rules,
            seat,
            public: Public::new(rules),
            called: [Called::NONE; MAX_PLAYERS],
            turns: 0,
            moves: Ring::new(Made::default()),
            clues: Ring::new(unheard),
            duty: Duty::Nothing,
            told_on: 0,
            read: Ring::new((0, 0)),
        })
    }

    /// Follows a move. `view` is the table before it.
    #[inline(always)]
    pub(crate) fn observe(&mut self, view: &View, event: &Event) {
        let made = Made {
            seat: event.seat,
            spent: event.slot().zip(event.card()),
            is_play: matches!(event.action, Move::Play(_)),
            is_clue: matches!(event.action, Move::Clue(..)),
        };
        // In the last round a misplay is a guess, and the other calls stand.
        let misplay = matches!(event.outcome, Outcome::Misplayed(_)) && view.deck_left() > 0;
        if misplay || self.moves.len == MOVES || self.clues.len == CLUES {
            (self.called, self.moves.len, self.clues.len) = (Default::default(), 0, 0);
        }
        if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            let obvious = self.obvious(view, event.seat);
            self.public.hear(self.rules, to, clue, touched);
            self.public.eliminate();
            self.clues.push(Heard {
                turn: view.turn() as u8,
                sum: self.code.sum_heard(view, event),
                seen: Seen::new(view, event.seat),
                obvious,
                plays: self.obvious_plays(view, event.seat),
                values: None,
            });
            self.moves.push(made);
        } else {
            self.public.spend(view, event);
            self.public.eliminate();
            match made.spent {
                Some((slot, _)) if self.moves.len == 0 => self.spend(event.seat, slot),
                _ => self.moves.push(made),
            }
        }
        if self.rules.after(event.seat, 1) == self.seat {
            self.read.len = 0;
            self.duty = self.catch_up();
        }
    }

    /// What the seat must do, on its own turn.
    #[inline]
    pub(crate) fn duty(&self) -> Duty {
        self.duty
    }

    /// The calls as the seat would give a clue now, if it has read every clue and has no queue.
    #[inline]
    pub(crate) fn calls(&self, view: &View) -> Option<Calls> {
        let is_idle = self.moves.len == 0 && self.called[self.seat.index()].len() == 0;
        is_idle.then(|| self.calls_from(self.seat, &self.obvious(view, self.seat)))
    }

    /// The cards in the others' queues, as far as the seat has read.
    #[inline]
    pub(crate) fn queued(&self) -> usize {
        self.called.iter().map(Called::len).sum::<usize>() - self.called[self.seat.index()].len()
    }

    /// The seat's own called cards, or none while it lags.
    #[inline]
    pub(crate) fn own(&self) -> Called {
        match self.moves.len {
            0 => self.called[self.seat.index()],
            _ => Called::default(),
        }
    }

    /// The turn of the clue that called one of the seat's own cards.
    #[inline]
    pub(crate) fn called_on(&self, slot: Slot) -> Option<usize> {
        match self.duty {
            Duty::Play(own) if own == slot => Some(self.told_on.into()),
            _ => (self.own().any().contains(slot)).then(|| self.turn_of(slot).into()),
        }
    }

    fn turn_of(&self, slot: Slot) -> u8 {
        self.turns.to_le_bytes()[slot.index() % 8]
    }

    #[inline(always)]
    fn obvious(&self, view: &View, giver: Seat) -> [[Slots; 3]; MAX_PLAYERS] {
        let mut obvious = [[Slots::EMPTY; 3]; MAX_PLAYERS];
        if self.in_turn.obvious {
            let (trash, critical) = (view.trash(), view.critical());
            for (steps, obvious) in obvious
                .iter_mut()
                .enumerate()
                .take(self.rules.players())
                .skip(1)
            {
                let known = self.public.of(self.rules.after(giver, steps));
                *obvious = [
                    known.surely(trash),
                    known.surely(critical),
                    known.surely(CardSet::ALL - critical),
                ];
            }
        }
        obvious
    }

    #[inline(always)]
    fn obvious_plays(&self, view: &View, giver: Seat) -> [(u8, Slot, CardSet); OBVIOUS] {
        let (mut plays, mut count) = ([(0, Slot::new(0), CardSet::EMPTY); OBVIOUS], 0);
        for steps in (0..self.rules.players()).filter(|_| self.in_turn.obvious) {
            let known = self.public.of(self.rules.after(giver, steps));
            let mut slots = known.surely(view.playable());
            while let Some(slot) = slots.newest().filter(|_| count < OBVIOUS) {
                plays[count] = (steps as u8, slot, known[slot]);
                (slots, count) = (slots - Slots::of(slot), count + 1);
            }
        }
        plays
    }

    #[inline(always)]
    fn calls_from(&self, giver: Seat, obvious: &[[Slots; 3]; MAX_PLAYERS]) -> Calls {
        let mut calls = [Called::NONE; MAX_PLAYERS];
        for steps in 0..self.rules.players() {
            calls[steps] =
                self.called[self.rules.after(giver, steps).index()].with_obvious(obvious[steps]);
        }
        calls
    }

    #[inline]
    fn spend(&mut self, seat: Seat, slot: Slot) {
        self.called[seat.index()].spend(slot);
        if seat == self.seat {
            let older = (1 << (8 * slot.index())) - 1;
            self.turns = self.turns & older | self.turns >> 8 & !older;
        }
    }

    /// Works through the log until a card is to be played, or to its end.
    fn catch_up(&mut self) -> Duty {
        let mut duty = Duty::Nothing;
        while let Some(&made) = self.moves.get(0) {
            match made.spent {
                Some((slot, _)) => self.spend(made.seat, slot),
                None if !made.is_clue => {}
                None => {
                    match self.read_clue(made.seat) {
                        play @ Duty::Play(_) => return play,
                        Duty::Nothing => {}
                        first => duty = first,
                    }
                    self.clues.pop();
                }
            }
            self.moves.pop();
        }
        let head = self.called[self.seat.index()].nth(0);
        head.map_or(duty, |slot| {
            self.told_on = self.turn_of(slot);
            Duty::Play(slot)
        })
    }

    /// Reads the oldest clue, unless the seat must first play a card.
    #[inline(always)]
    fn read_clue(&mut self, giver: Seat) -> Duty {
        let (own, players) = (self.rules.distance(giver, self.seat), self.rules.players());
        // The seat's moves since: their number, their cards, and the cards of then that they left.
        let (mut moved, mut cards) = (0, [Card::from_index(0); MAX_HAND + 1]);
        let (mut left, mut time) = (
            Slots::below(self.rules.hand_size()),
            if own == 0 { players } else { own },
        );
        while let Some(made) = self.moves.get(time) {
            if let Some((slot, card)) = made.spent {
                cards[moved.min(MAX_HAND)] = card;
                left -= left
                    .iter()
                    .nth(slot.index())
                    .map(Slots::of)
                    .unwrap_or_default();
            }
            (moved, time) = (moved + 1, time + players);
        }
        let now = |slot: Slot| {
            (left.contains(slot)).then(|| Slot::new((left & Slots::below(slot.index())).len()))
        };
        let queue = self.called[self.seat.index()];
        if let Some(slot) = queue.nth(moved)
            && let Some(held) = now(slot)
        {
            self.told_on = self.turn_of(slot);
            return Duty::Play(held);
        }
        let Some(
            heard @ &Heard {
                turn,
                sum: Some(sum),
                plays,
                ..
            },
        ) = self.clues.get(0)
        else {
            return Duty::Nothing;
        };
        let (calls, cards) = (
            self.calls_from(giver, &heard.obvious),
            &cards[..moved.min(MAX_HAND + 1)],
        );
        let scene = Scene::of(
            (self.code, self.in_turn, self.rules),
            heard.seen,
            calls,
            cards,
        );
        let (known, responds) = (heard.values, scene.responds(own));
        let values = known.unwrap_or_else(|| {
            scene
                .read(own, sum, |steps| self.response(steps, calls[steps].len()))
                .0
        });
        let (advice, is_due) = (
            scene.advice(own, values[own]),
            responds && moved == queue.len(),
        );
        if responds && known.is_none() {
            self.read.push((turn, values[own]));
        }
        // Whether a card is an obvious play depends on the seat's own new one, so that goes first.
        let has_plays = !plays[0].2.is_empty();
        if let Some(held) = advice
            .slot_to(Action::Play)
            .filter(|_| has_plays && is_due)
            .and_then(now)
        {
            self.clues.front().values = Some(values);
            self.told_on = turn;
            return Duty::Play(held);
        }

        let size = self.rules.hand_size();
        for steps in scene.responders() {
            let called = &mut self.called[self.rules.after(giver, steps).index()];
            called.hear(scene.advice(steps, values[steps]), size);
        }
        if let Some(slot) = advice.slot.filter(|it| responds && it.index() < size) {
            self.note(slot, turn);
        }
        if has_plays {
            let played = cards
                .get(queue.len())
                .filter(|_| responds && advice.action == Action::Play);
            self.queue_obvious(&scene, giver, &values, played.copied());
        }
        if !is_due || scene.free() != Some(own) || advice.action == Action::Play {
            return Duty::Nothing;
        }
        (advice.slot_to(Action::Discard).and_then(now)).map_or(Duty::Clue, Duty::Discard)
    }

    /// Adds to the queues the obvious plays of the oldest clue that can be no copy of a called card.
    /// `played` is the seat's own card from that clue.
    #[cold]
    fn queue_obvious(
        &mut self,
        scene: &Scene,
        giver: Seat,
        values: &[u8; MAX_PLAYERS],
        played: Option<Card>,
    ) {
        let told = |all, steps: usize| all | scene.told(steps, values[steps], Action::Play);
        let mut promised = scene.responders().fold(scene.promised, told)
            | played.map(CardSet::of).unwrap_or_default();
        // One who must discard or clue now could not keep the time of a queue.
        let bound = scene
            .free()
            .filter(|&it| scene.advice(it, values[it]).action != Action::Play);
        let Heard { turn, plays, .. } = *self.clues.front();
        for (steps, slot, candidates) in plays.into_iter().take_while(|it| !it.2.is_empty()) {
            let seat = self.rules.after(giver, steps.into());
            let called = &mut self.called[seat.index()];
            let has_room = called.len() < self.in_turn.queue && !called.queued().contains(slot);
            if has_room && !candidates.meets(promised) && bound != Some(steps.into()) {
                called.call(Action::Play, slot);
                promised |= candidates;
                if seat == self.seat {
                    self.note(slot, turn);
                }
            }
        }
    }

    fn note(&mut self, slot: Slot, turn: u8) {
        let shift = 8 * slot.index();
        self.turns = self.turns & !(0xff << shift) | u64::from(turn) << shift;
    }

    /// The move of the player at `steps` from the giver of the oldest clue, after `queued` others.
    #[inline(always)]
    fn response(&self, steps: usize, queued: usize) -> Response {
        let made = |round: usize| self.moves.get(steps + round * self.rules.players());
        let Some(&Made {
            spent: Some((slot, _)),
            is_play,
            ..
        }) = made(queued)
        else {
            return Response::Other;
        };
        // Each card that left before it moved the newer ones down.
        let earlier = (0..queued).rev().filter_map(|round| made(round)?.spent);
        match earlier.fold(slot.index(), |slot, gone| {
            slot + usize::from(slot >= gone.0.index())
        }) {
            drawn if drawn >= self.rules.hand_size() => Response::Other,
            slot if is_play => Response::Play(Slot::new(slot)),
            slot => Response::Discard(Slot::new(slot)),
        }
    }
}

/// A queue of fixed size, so that a game allocates nothing.
pub(crate) struct Ring<T, const N: usize> {
    items: [T; N],
    start: usize,
    len: usize,
}

impl<T: Copy, const N: usize> Ring<T, N> {
    #[inline(always)]
    fn new(blank: T) -> Self {
        Self {
            items: [blank; N],
            start: 0,
            len: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self.items[(self.start + index) % N])
    }

    #[inline(always)]
    fn front(&mut self) -> &mut T {
        &mut self.items[self.start % N]
    }

    #[inline(always)]
    fn push(&mut self, item: T) {
        self.items[(self.start + self.len) % N] = item;
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) {
        (self.start, self.len) = ((self.start + 1) % N, self.len - 1);
    }
}
