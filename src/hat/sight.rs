//! What one seat sees when a clue is given.

use super::Age;
use super::case::is_last_token;
use crate::game::{CardSet, Event, Hand, MAX_PLAYERS, Move, Outcome, Seat, Slots, Table, View};

/// How a card comes to be marked. A mark is public and lasts while the card is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marking {
    /// A clue touches it.
    Touched,
    /// Every clue marks the oldest or newest unmarked card of every receiver.
    Each(Age),
}

/// The marked slots of each seat. Two spare places make it one machine word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Marks(pub(crate) [Slots; 8]);

const _: () = assert!(MAX_PLAYERS <= 8);

impl Marks {
    pub(crate) const NONE: Self = Self([Slots::EMPTY; 8]);

    #[inline]
    pub(crate) fn of(&self, seat: Seat) -> Slots {
        self.0[seat.index() % 8]
    }

    /// The slots of a seat's cards that are not marked.
    #[inline(always)]
    pub(crate) fn unmarked(&self, table: &Table, seat: Seat) -> Slots {
        let unmarked = table.held() & !self.packed();
        Slots::from_bits(unmarked.to_le_bytes()[seat.index() % 8])
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, seat: Seat, slots: Slots) {
        self.0[seat.index() % 8] |= slots;
    }

    /// A byte for each seat.
    #[inline(always)]
    fn packed(&self) -> u64 {
        u64::from_le_bytes(self.0.map(Slots::bits))
    }

    /// Follows a move. `table` is as it was before the move.
    #[inline(always)]
    pub(crate) fn observe(&mut self, marking: Marking, table: &Table, event: &Event) {
        let (marks, movers) = (self.packed(), 0xff << (8 * event.seat.index()));
        let marks = match (event.action, event.outcome, marking) {
            (Move::Clue(to, _), Outcome::Clued(touched), Marking::Touched) => {
                marks | u64::from(touched.bits()) << (8 * to.index())
            }
            (Move::Clue(..), _, Marking::Each(age)) => {
                marks | age.of_each(table.held() & !marks & !movers)
            }
            (Move::Play(slot) | Move::Discard(slot), ..) => {
                let moving = movers & movers << slot.index();
                marks & !moving | (marks & movers) >> 1 & moving
            }
            _ => marks,
        };
        self.0 = marks.to_le_bytes().map(Slots::from_bits);
    }
}

/// One seat's [`View`] at the moment of a clue. Like the view, it cannot reach the seat's own cards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight<'a> {
    pub(super) view: View<'a>,
    pub(super) marks: Marks,
    giver: Seat,
    /// Whether to read the clue as if it did not spend the last token.
    tokens_to_spare: bool,
}

impl<'a> Sight<'a> {
    /// `view` is the table just before `giver`'s clue.
    #[inline(always)]
    pub(crate) fn new(view: &View<'a>, giver: Seat, marks: Marks) -> Self {
        Self {
            view: *view,
            marks,
            giver,
            tokens_to_spare: false,
        }
    }

    /// The same sight, as if the clue did not spend the last token.
    #[inline]
    pub(crate) fn with_tokens_to_spare(mut self) -> Self {
        self.tokens_to_spare = true;
        self
    }

    #[inline(always)]
    pub(super) fn last_token(&self) -> bool {
        is_last_token(&self.view) & !self.tokens_to_spare
    }

    #[inline(always)]
    pub(crate) fn players(&self) -> usize {
        self.view.rules().players()
    }

    /// The steps, seat and hand of each receiver whom the viewer sees, in turn order.
    #[inline(always)]
    pub(super) fn receivers(&self) -> impl Iterator<Item = (usize, Seat, &'a Hand)> + use<'a> {
        self.view.others_after(self.giver)
    }

    /// The seat `steps` after the giver.
    #[inline(always)]
    pub(crate) fn seat(&self, steps: usize) -> Seat {
        self.view.rules().after(self.giver, steps)
    }

    /// How many turns after the giver a seat moves.
    #[inline(always)]
    pub(super) fn steps(&self, seat: Seat) -> usize {
        self.view.rules().distance(self.giver, seat)
    }

    /// The same for the viewer.
    #[inline(always)]
    pub(super) fn own_steps(&self) -> usize {
        self.steps(self.view.seat())
    }

    /// A seat's cards; none for the viewer's own.
    #[inline(always)]
    pub(super) fn hand(&self, seat: Seat) -> Hand {
        self.view.hand(seat).unwrap_or(Hand::EMPTY)
    }

    /// The slots of a seat's cards that are not marked.
    #[inline(always)]
    pub(super) fn unmarked(&self, seat: Seat) -> Slots {
        self.marks.unmarked(&self.view, seat)
    }

    /// The faces seen in the hands whose distances are in the mask.
    pub(super) fn faces(&self, mask: u8) -> CardSet {
        (0..self.players())
            .filter(|steps| mask >> steps & 1 != 0)
            .fold(CardSet::EMPTY, |faces, steps| {
                faces | self.hand(self.seat(steps)).faces()
            })
    }
}
