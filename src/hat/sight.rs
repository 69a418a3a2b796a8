//! What one seat saw when a clue was given.

use super::{Age, Kinds};
use crate::game::{CardSet, Event, Hand, MAX_PLAYERS, Move, Outcome, Seat, Slots, Table, View};

/// The public facts that a code may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    /// The kind of each face.
    pub(crate) kinds: Kinds,
    /// The clue spends the last token, and the deck holds a card for every player.
    pub(crate) last_token: bool,
}

impl Facts {
    #[inline]
    pub(crate) fn on(table: &Table) -> Self {
        Self {
            kinds: Kinds::on(table),
            last_token: (table.tokens() == 1) & (table.deck_left() >= table.rules().players()),
        }
    }
}

/// How a card comes to be marked. A mark is public and lasts while the card is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marking {
    /// A clue touches it.
    Touched,
    /// Every clue marks the oldest or newest unmarked card of every receiver.
    Each(Age),
}

/// The marked slots of each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(pub(crate) [Slots; MAX_PLAYERS]);

impl Marks {
    pub(crate) const NONE: Self = Self([Slots::EMPTY; MAX_PLAYERS]);

    #[inline]
    pub(crate) fn of(&self, seat: Seat) -> Slots {
        self.0[seat.index()]
    }

    /// Follows a move. `table` is as it was before the move.
    #[inline]
    pub(crate) fn observe(&mut self, marking: Marking, table: &Table, event: &Event) {
        match (event.action, event.outcome, marking) {
            (Move::Clue(to, _), Outcome::Clued(touched), Marking::Touched) => {
                self.0[to.index()] |= touched;
            }
            (Move::Clue(..), _, Marking::Each(age)) => {
                for seat in table.rules().seats().filter(|&seat| seat != event.seat) {
                    let unmarked = Slots::below(table.hand_len(seat)) - self.of(seat);
                    self.0[seat.index()] |= age.of(unmarked).map_or(Slots::EMPTY, Slots::of);
                }
            }
            _ => {
                if let Some(slot) = event.slot() {
                    self.0[event.seat.index()] = self.of(event.seat).after_removing(slot);
                }
            }
        }
    }
}

/// One seat's [`View`] at the moment of a clue, kept so that the seat can decode later.
///
/// It is built from a view alone, so it never holds the seat's own cards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub(super) facts: Facts,
    /// By seat; the seat's own is empty.
    hands: [Hand; MAX_PLAYERS],
    marks: Marks,
    players: u8,
    giver: u8,
    /// The seat's distance from the giver, and the number of cards that it holds.
    own_steps: u8,
    own_len: u8,
}

impl Sight {
    /// `view` is the table just before `giver`'s clue.
    #[inline]
    pub(crate) fn new(view: &View, giver: Seat, marks: Marks) -> Self {
        Self {
            facts: Facts::on(view),
            hands: std::array::from_fn(|i| view.hand(Seat::new(i)).unwrap_or(Hand::EMPTY)),
            marks,
            players: view.rules().players() as u8,
            giver: giver.index() as u8,
            own_steps: view.rules().distance(giver, view.seat()) as u8,
            own_len: view.hand_len(view.seat()) as u8,
        }
    }

    /// The same sight, as if the clue did not spend the last token.
    #[inline]
    pub(crate) fn with_tokens_to_spare(mut self) -> Self {
        self.facts.last_token = false;
        self
    }

    #[inline]
    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }

    #[inline]
    pub(crate) fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    pub(super) fn own_steps(&self) -> usize {
        self.own_steps.into()
    }

    /// The seat `steps` after the giver.
    #[inline]
    pub(crate) fn seat(&self, steps: usize) -> Seat {
        let index = usize::from(self.giver) + steps;
        Seat::new(index.min(index.wrapping_sub(self.players())))
    }

    /// How many turns after the giver a seat moves.
    #[inline]
    pub(super) fn steps(&self, seat: Seat) -> usize {
        let steps = seat.index() + self.players() - usize::from(self.giver);
        steps.min(steps.wrapping_sub(self.players()))
    }

    #[inline]
    pub(super) fn hand(&self, steps: usize) -> Hand {
        self.hands[self.seat(steps).index()]
    }

    #[inline]
    pub(super) fn marks(&self, steps: usize) -> Slots {
        self.marks.of(self.seat(steps))
    }

    #[inline]
    pub(super) fn len(&self, steps: usize) -> usize {
        if steps == self.own_steps() {
            self.own_len.into()
        } else {
            self.hand(steps).len()
        }
    }

    /// The faces seen in the hands whose distances are in the mask.
    pub(super) fn faces(&self, mask: u8) -> CardSet {
        (0..self.players())
            .filter(|steps| mask >> steps & 1 != 0)
            .fold(CardSet::EMPTY, |faces, steps| {
                faces | self.hand(steps).faces()
            })
    }
}
