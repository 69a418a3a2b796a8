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

/// A move in the log. That of a clue has no card.
#[derive(Clone, Copy, Default)]
struct Made {
    seat: Seat,
    spent: Option<(Slot, Card)>,
    is_play: bool,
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

/// The moves since a clue, by steps from its giver.
struct Since {
    responses: [Response; MAX_PLAYERS],
    /// The seat's own moves, and the cards of those that spent one.
    own_moves: usize,
    own_cards: [Card; MAX_HAND + 1],
    /// The slots at the clue whose cards the seat still holds.
    own_left: Slots,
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
            obvious: Default::default(),
            plays: [(0, Slot::new(0), CardSet::EMPTY); OBVIOUS],
            values: None,
        };
        Some(Self {
            code,
            in_turn: code.in_turn.as_deref()?,
            rules,
            seat,
            public: Public::new(rules),
            called: Default::default(),
            turns: 0,
            moves: Ring::new(Made::default()),
            clues: Ring::new(unheard),
            duty: Duty::Nothing,
            told_on: 0,
            read: Ring::new((0, 0)),
        })
    }

    /// Follows a move. `view` is the table before it.
    #[inline]
    pub(crate) fn observe(&mut self, view: &View, event: &Event) {
        let made = Made {
            seat: event.seat,
            spent: event.slot().zip(event.card()),
            is_play: matches!(event.action, Move::Play(_)),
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
                Some(_) => self.moves.push(made),
                None => {}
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
        let mut obvious = <[[Slots; 3]; MAX_PLAYERS]>::default();
        if self.in_turn.obvious {
            let (trash, critical) = (view.trash(), view.critical());
            for (steps, obvious) in obvious
                .iter_mut()
                .enumerate()
                .take(self.rules.players())
                .skip(1)
            {
                let known = self.public.of(self.rules.after(giver, steps));
                *obvious = [trash, critical, CardSet::ALL - critical].map(|it| known.surely(it));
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
        let mut calls = Calls::default();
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
        let head = self.called[self.seat.index()].queue().next();
        head.map_or(duty, |slot| {
            self.told_on = self.turn_of(slot);
            Duty::Play(slot)
        })
    }

    /// Reads the oldest clue. A play leaves it in the log, since the calls that follow from the
    /// clue depend on that card.
    fn read_clue(&mut self, giver: Seat) -> Duty {
        let (own, since) = (self.rules.distance(giver, self.seat), self.since(giver));
        let now = |slot: Slot| {
            let left = since.own_left;
            (left.contains(slot)).then(|| Slot::new((left & Slots::below(slot.index())).len()))
        };
        let queue = self.called[self.seat.index()];
        if let Some(slot) = queue.queue().nth(since.own_moves)
            && let Some(held) = now(slot)
        {
            self.told_on = self.turn_of(slot);
            return Duty::Play(held);
        }
        let Some(
            heard @ &Heard {
                turn,
                sum: Some(sum),
                ..
            },
        ) = self.clues.get(0)
        else {
            return Duty::Nothing;
        };
        let (calls, plays) = (self.calls_from(giver, &heard.obvious), heard.plays);
        let cards = &since.own_cards[..since.own_moves.min(MAX_HAND + 1)];
        let scene = Scene::of(
            (self.code, self.in_turn, self.rules),
            heard.seen,
            calls,
            cards,
        );
        let (known, responds) = (heard.values, scene.responders().any(|it| it == own));
        let values = known.unwrap_or_else(|| scene.read(own, sum, &since.responses).0);
        let advice = scene.advice(own, values[own]);
        let is_due = responds && since.own_moves == queue.len();
        if responds && known.is_none() {
            self.read.push((turn, values[own]));
        }
        if let Some(held) = advice
            .slot_to(Action::Play)
            .and_then(now)
            .filter(|_| is_due)
        {
            self.clues.front().values = Some(values);
            self.told_on = turn;
            return Duty::Play(held);
        }

        let (size, mut promised) = (self.rules.hand_size(), scene.promised);
        for steps in scene.responders() {
            let called = &mut self.called[self.rules.after(giver, steps).index()];
            called.hear(scene.advice(steps, values[steps]), size);
            promised |= scene.told(steps, values[steps], Action::Play);
        }
        if let Some(slot) = advice.slot.filter(|it| responds && it.index() < size) {
            self.note(slot, turn);
            let played = cards
                .get(queue.len())
                .filter(|_| advice.action == Action::Play);
            promised |= played.map(|&it| CardSet::of(it)).unwrap_or_default();
        }
        let bound = scene
            .free()
            .filter(|&it| scene.advice(it, values[it]).action != Action::Play);
        for (steps, slot, candidates) in plays.into_iter().take_while(|it| !it.2.is_empty()) {
            let seat = self.rules.after(giver, steps.into());
            let called = &mut self.called[seat.index()];
            if !candidates.meets(promised)
                && called.len() < self.in_turn.queue
                && bound != Some(steps.into())
            {
                called.call(Action::Play, slot);
                promised |= candidates;
                if seat == self.seat {
                    self.note(slot, turn);
                }
            }
        }
        match advice.slot_to(Action::Discard).and_then(now) {
            _ if !is_due || bound != Some(own) => Duty::Nothing,
            Some(slot) => Duty::Discard(slot),
            None => Duty::Clue,
        }
    }

    fn note(&mut self, slot: Slot, turn: u8) {
        let shift = 8 * slot.index();
        self.turns = self.turns & !(0xff << shift) | u64::from(turn) << shift;
    }

    /// The moves after the first in the log, which is `giver`'s clue.
    #[inline]
    fn since(&self, giver: Seat) -> Since {
        let mut left = [Slots::below(self.rules.hand_size()); MAX_PLAYERS];
        let mut counts = [0; MAX_PLAYERS];
        let (mut responses, mut own_cards) = (
            <[Response; MAX_PLAYERS]>::default(),
            [Card::from_index(0); MAX_HAND + 1],
        );
        for made in (1..).map_while(|it| self.moves.get(it)) {
            let (seat, count) = (made.seat.index(), counts[made.seat.index()]);
            counts[seat] += 1;
            let Some((slot, card)) = made.spent else {
                continue;
            };
            if let Some(own) = own_cards.get_mut(count).filter(|_| made.seat == self.seat) {
                *own = card;
            }
            let Some(then) = left[seat].iter().nth(slot.index()) else {
                continue;
            };
            left[seat] -= Slots::of(then);
            if count == self.called[seat].len() {
                responses[self.rules.distance(giver, made.seat)] = if made.is_play {
                    Response::Play(then)
                } else {
                    Response::Discard(then)
                };
            }
        }
        let own = self.seat.index();
        Since {
            responses,
            own_moves: counts[own],
            own_cards,
            own_left: left[own],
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
