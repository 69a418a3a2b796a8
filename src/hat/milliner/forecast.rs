//! The stacks as they will be once the cards that everyone knows are played.

use super::knowledge::{Knowledge, SEATS, identified};
use crate::game::{CardSet, Table};

/// The faces that matter to the listeners of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    /// By seat, the faces that will fit on its next turn if each earlier player makes their
    /// lowest identified play.
    pub(crate) playable: [CardSet; SEATS],
    /// The next face of each stack after every identified card that can follow is played.
    pub(crate) frontier: CardSet,
    /// The needed faces of which no copy is identified in a hand. Any other card can go.
    pub(crate) sought: CardSet,
}

impl Forecast {
    #[inline]
    pub(crate) fn new(knowledge: &Knowledge, table: &Table) -> Self {
        let rules = table.rules();
        let mut playable = [CardSet::EMPTY; SEATS];
        let mut next = table.playable() & table.needed();
        let mut held = CardSet::EMPTY;
        for steps in 1..=rules.players() {
            let seat = rules.after(table.mover(), steps);
            let known = identified(knowledge.hand(seat));
            playable[seat.index()] = next;
            held |= known;
            if let Some(card) = (known & next).first().map(CardSet::of) {
                next = (next - card) | card.successors() & table.needed();
            }
        }
        let mut sought = table.needed() - held;
        if table.deck_left() as i32 <= TWINS_DECK {
            sought = table.needed();
            held = table.needed() - next.and_above();
        }
        let open = table.needed() - held;
        Self {
            playable,
            frontier: open - open.successors().and_above(),
            sought,
        }
    }
}

/// From this many cards in the deck, it matters who holds the second copy of a card.
const TWINS_DECK: i32 = 4;
