//! The stacks as they will be once the cards that everyone knows are played.

use super::weights::CodeWeights;
use crate::game::{CardSet, MAX_PLAYERS, Table};
use crate::knowledge::Public;

/// The faces that matter to the listeners of one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// By seat, the faces that will fit on its next turn if each earlier player makes their
    /// lowest identified play.
    pub(super) playable: [CardSet; MAX_PLAYERS],
    pub(super) needed: CardSet,
    /// The needed faces that the team has yet to find in a hand.
    pub(super) sought: CardSet,
    /// The lowest face of each suit that no identified card will supply.
    pub(super) frontier: CardSet,
}

impl Forecast {
    #[inline]
    pub(super) fn new(public: &Public, table: &Table, weights: &CodeWeights) -> Self {
        let (rules, needed) = (table.rules(), table.needed());
        let mut playable = [CardSet::EMPTY; MAX_PLAYERS];
        let mut next = table.playable() & needed;
        let mut held = CardSet::EMPTY;
        for steps in 1..=rules.players() {
            let seat = rules.after(table.mover(), steps);
            let known = public.of(seat).identified_faces();
            playable[seat.index()] = next;
            held |= known;
            if let Some(card) = (known & next).first().map(CardSet::of) {
                next = (next - card) | card.successors() & needed;
            }
        }
        let (sought, frontier) = if rules.players() > 3 || table.deck_left() <= weights.twins_deck {
            (needed, next)
        } else {
            let sought = needed - held;
            (sought, sought - sought.successors().and_above())
        };
        Self {
            playable,
            needed,
            sought,
            frontier,
        }
    }
}
