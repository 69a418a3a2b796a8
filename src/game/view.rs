//! What one seat can see.

use std::ops::Deref;

use super::{Hand, MAX_PLAYERS, Position, Seat, Table};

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
    pub(super) fn new(position: &'a Position<'a>, seat: Seat) -> Self {
        Self {
            table: &position.table,
            hands: &position.hands,
            seat,
        }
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
