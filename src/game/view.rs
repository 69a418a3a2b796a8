//! What one seat can see.

use std::ops::Deref;

use super::{CardSet, Hand, MAX_PLAYERS, Seat, Table};

/// For each player count, first seat and viewer, the other seats in turn order from
/// the lowest byte. A byte holds the steps in its high half and the seat in its low.
static OTHERS: [[[u64; 8]; 8]; 8] = {
    let (mut lists, mut index) = ([[[0; 8]; 8]; 8], 0);
    while index < 512 {
        let (players, first, viewer) = (index / 64, index / 8 % 8, index % 8);
        let mut steps = players;
        while steps > 1 {
            steps -= 1;
            let (seat, list) = (
                (first + steps) % players,
                &mut lists[players][first][viewer],
            );
            if seat != viewer {
                *list = *list << 8 | (steps << 4 | seat) as u64;
            }
        }
        index += 1;
    }
    lists
};

/// The public [`Table`] and the other players' hands.
///
/// It has no reference to the deck, and its one accessor for cards withholds the seat's own.
///
/// ```compile_fail
/// fn peek(view: &hanahat::game::View) {
///     view.deck();
/// }
/// ```
///
/// ```compile_fail
/// fn peek(view: &hanahat::game::View) {
///     view.hands[view.seat().index()];
/// }
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    table: &'a Table<'a>,
    hands: &'a [Hand; MAX_PLAYERS],
    seat: Seat,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(table: &'a Table<'a>, hands: &'a [Hand; MAX_PLAYERS], seat: Seat) -> Self {
        Self { table, hands, seat }
    }

    /// Whose view this is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Another player's cards; `None` for the seat's own.
    #[inline]
    pub fn hand(&self, seat: Seat) -> Option<Hand> {
        (seat != self.seat).then(|| self.hands[seat.index()])
    }

    /// The players other than `first` and the viewer, in turn order from `first`: how many turns
    /// after it each moves, the seat and its cards.
    #[inline(always)]
    pub(crate) fn others_after(
        &self,
        first: Seat,
    ) -> impl Iterator<Item = (usize, Seat, &'a Hand)> + use<'a> {
        let (players, hands) = (self.table.rules.players(), self.hands);
        let mut list = OTHERS[players % 8][first.index() % 8][self.seat.index() % 8];
        std::iter::from_fn(move || {
            if list == 0 {
                return None;
            }
            let (steps, seat) = (list as usize >> 4 & 7, list as usize & 7);
            list >>= 8;
            Some((steps, Seat::new(seat), &hands[seat]))
        })
    }

    /// The faces in the other players' hands.
    #[inline]
    pub(crate) fn faces_seen(&self) -> CardSet {
        let hands = self.others_after(self.seat);
        hands.fold(CardSet::EMPTY, |seen, (.., hand)| seen | hand.faces())
    }

    /// The other players and their cards, in turn order from the next.
    #[inline]
    pub fn others(&self) -> impl DoubleEndedIterator<Item = (Seat, Hand)> + Clone + use<'a> {
        let (view, rules) = (*self, self.table.rules);
        (1..rules.players()).map(move |steps| {
            let seat = rules.after(view.seat, steps);
            (seat, view.hands[seat.index()])
        })
    }
}

impl<'a> Deref for View<'a> {
    type Target = Table<'a>;

    #[inline]
    fn deref(&self) -> &Table<'a> {
        self.table
    }
}

impl std::fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("View")
            .field("seat", &self.seat)
            .field("table", self.table)
            .field("others", &self.others().collect::<Vec<_>>())
            .finish()
    }
}
