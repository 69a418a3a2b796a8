//! One seat through a game, in which clues overlap.
//!
//! A seat reads a clue only once it has played out its queue, on the table as it was then. So it
//! logs the moves, and its record of the called cards lags behind until it can catch up.

use super::read::Response;
use super::record::{Duty, Obvious, Record, Standing};
use super::scene::{Scene, Seen};
use crate::game::{
    Card, Event, MAX_HAND, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, Slots, View,
};
use crate::hat::code::Code;
use crate::hat::meaning::Action;

/// The moves that can wait: more than the rounds of the longest queue, and one to respond.
const MOVES: usize = 64;
/// The clues among them. Past either, a seat starts afresh, as after a misplay.
pub(super) const CLUES: usize = 32;

/// A move in the log.
#[derive(Clone, Copy, Default)]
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
    obvious: Obvious,
    /// By steps, once the seat has worked them out.
    values: Option<[u8; MAX_PLAYERS]>,
}

pub(crate) struct Follower<'a> {
    seat: Seat,
    /// Its calls are as they were before the first move in the log.
    record: Record<'a>,
    moves: Ring<Made, MOVES>,
    clues: Ring<Heard, CLUES>,
    duty: Duty,
    /// The turn of each clue that it has responded to since it last moved, and the value that it read.
    pub(crate) read: Ring<(u8, u8), CLUES>,
}

impl<'a> Follower<'a> {
    /// `None` for a code that is decoded at once.
    pub(crate) fn new(code: &'a Code, rules: &'a Rules, seat: Seat) -> Option<Self> {
        let unheard = Heard {
            turn: 0,
            sum: None,
            seen: Seen::BLANK,
            obvious: Obvious::NONE,
            values: None,
        };
        Some(Self {
            seat,
            record: Record::new(code, rules)?,
            moves: Ring::new(Made::default()),
            clues: Ring::new(unheard),
            duty: Duty::Nothing,
            read: Ring::new((0, 0)),
        })
    }

    /// Follows a move. `view` is the table before it.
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
            (self.record.called, self.moves.len, self.clues.len) = (Default::default(), 0, 0);
        }
        let mut obvious = if made.is_clue {
            self.record.obvious(view)
        } else {
            Obvious::NONE
        };
        self.record.see(view, event);
        if made.is_clue {
            self.record.add_plays(view, &mut obvious);
            let (turn, sum) = (view.turn() as u8, self.record.code.sum_heard(view, event));
            self.clues.push(Heard {
                turn,
                sum,
                seen: Seen::new(view, event.seat),
                obvious,
                values: None,
            });
        }
        match made.spent {
            Some((slot, _)) if self.moves.len == 0 => self.record.spend(event.seat, slot),
            _ => self.moves.push(made),
        }
        if view.rules().after(event.seat, 1) == self.seat {
            self.read.len = 0;
            self.duty = self.catch_up();
        }
    }

    /// How the seat stands on its own turn.
    pub(crate) fn standing(&self) -> Standing<'_, 'a> {
        Standing {
            record: &self.record,
            seat: self.seat,
            duty: self.duty,
            lags: self.moves.len > 0,
        }
    }

    /// Works through the log until a card is to be played, or to its end.
    fn catch_up(&mut self) -> Duty {
        let mut duty = Duty::Nothing;
        while let Some(&made) = self.moves.get(0) {
            if let Some((slot, _)) = made.spent {
                self.record.spend(made.seat, slot);
            } else if made.is_clue {
                match self.read_clue(made.seat) {
                    play @ Duty::Play { .. } => return play,
                    Duty::Nothing => {}
                    first => duty = first,
                }
                self.clues.pop();
            }
            self.moves.pop();
        }
        self.record.next_play(self.seat).unwrap_or(duty)
    }

    /// Reads the oldest clue, unless the seat must first play a card.
    fn read_clue(&mut self, giver: Seat) -> Duty {
        let Record {
            code,
            in_turn,
            rules,
            ..
        } = self.record;
        let (own, players) = (rules.distance(giver, self.seat), rules.players());
        // The seat's moves since: their number, their cards, and the cards of then that they left.
        let (mut moved, mut cards) = (0, [Card::from_index(0); MAX_HAND + 1]);
        let (mut left, mut turns) = (
            Slots::below(rules.hand_size()),
            if own == 0 { players } else { own },
        );
        while let Some(made) = self.moves.get(turns) {
            if let Some((slot, card)) = made.spent {
                cards[moved.min(MAX_HAND)] = card;
                left -= left
                    .iter()
                    .nth(slot.index())
                    .map(Slots::of)
                    .unwrap_or_default();
            }
            (moved, turns) = (moved + 1, turns + players);
        }
        let now = |slot: Slot| {
            (left.contains(slot)).then(|| Slot::new((left & Slots::below(slot.index())).len()))
        };
        let queue = self.record.called[self.seat.index()];
        if let Some(then) = queue.nth(moved)
            && let Some(slot) = now(then)
        {
            return Duty::Play {
                slot,
                told_on: self.record.turn_of(self.seat, then),
            };
        }
        let Some(&Heard {
            turn,
            sum: Some(sum),
            seen,
            obvious,
            values: known,
        }) = self.clues.get(0)
        else {
            return Duty::Nothing;
        };
        let (calls, cards) = (
            self.record.calls(giver, &obvious),
            &cards[..moved.min(MAX_HAND + 1)],
        );
        let scene = Scene::of((code, in_turn, rules), seen, calls, cards);
        let values = known.unwrap_or_else(|| {
            scene
                .read(own, sum, |steps| self.response(steps, calls[steps].len()))
                .0
        });
        let advice = if scene.responds(own) {
            scene.advice(own, values[own])
        } else {
            Default::default()
        };
        if scene.responds(own) && known.is_none() {
            self.read.push((turn, values[own]));
        }
        // Whether a card is an obvious play depends on the seat's own new one, so that goes first.
        let is_due = moved == queue.len();
        if let Some(slot) = advice
            .slot_to(Action::Play)
            .filter(|_| is_due && obvious.has_plays())
            .and_then(now)
        {
            self.clues.front().values = Some(values);
            return Duty::Play {
                slot,
                told_on: turn,
            };
        }
        let played = cards
            .get(queue.len())
            .filter(|_| advice.action == Action::Play);
        self.record
            .hear(&scene, (giver, turn), &values, &obvious, played.copied());
        if !is_due || scene.free() != Some(own) || advice.action == Action::Play {
            return Duty::Nothing;
        }
        (advice.slot_to(Action::Discard).and_then(now)).map_or(Duty::Clue, Duty::Discard)
    }

    /// The move of the player at `steps` from the giver of the oldest clue, after `queued` others.
    fn response(&self, steps: usize, queued: usize) -> Response {
        let made = |round: usize| self.moves.get(steps + round * self.record.rules.players());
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
            drawn if drawn >= self.record.rules.hand_size() => Response::Other,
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
    fn new(blank: T) -> Self {
        Self {
            items: [blank; N],
            start: 0,
            len: 0,
        }
    }

    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self.items[(self.start + index) % N])
    }

    fn front(&mut self) -> &mut T {
        &mut self.items[self.start % N]
    }

    fn push(&mut self, item: T) {
        self.items[(self.start + self.len) % N] = item;
        self.len += 1;
    }

    fn pop(&mut self) {
        (self.start, self.len) = ((self.start + 1) % N, self.len - 1);
    }
}
