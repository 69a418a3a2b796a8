//! What can follow a legal move while the deck's order is hidden.

use crate::game::{Card, CardSet, ClueKind, Move, Position, Variant};

/// Which cards the table's view need not tell apart.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    /// The faces that a rank clue touches, that a colour clue touches, and that are orange, where
    /// these have a say in what is legal.
    traits: [CardSet; 3],
}

impl Kinds {
    pub(super) fn new(position: &Position) -> Self {
        let (rules, variant) = (position.rules(), position.rules().variant());
        let [ranks, colours] = ClueKind::ALL.map(|kind| touched_by_any(variant, kind));
        let traits = match variant.alternates() {
            true => [ranks, colours, variant.inverted()],
            false => [ranks | colours, CardSet::EMPTY, variant.inverted()],
        };
        let traits = traits.map(|faces| CardSet::only_if(!rules.cards_move_alike(), faces));
        Self { traits }
    }

    /// A needed card's index, or from 32 up the kind of trash that a card is.
    pub(super) fn of(&self, position: &Position, card: Card) -> u8 {
        match position.needed().contains(card) {
            true => card.index() as u8,
            false => self
                .traits
                .iter()
                .fold(4, |kind, faces| 2 * kind + u8::from(faces.contains(card))),
        }
    }
}

fn touched_by_any(variant: &Variant, kind: ClueKind) -> CardSet {
    let clues = variant.clues().filter(|clue| clue.kind() == kind);
    clues
        .filter_map(|clue| variant.touched_by(clue))
        .fold(CardSet::EMPTY, |all, faces| all | faces)
}

/// Calls `visit` for each kind of card that a legal move may draw, from the highest kind down, with
/// the copies of that kind and the position that has one of them on top. A move that draws nothing
/// has one visit.
pub(super) fn each_draw<'r>(
    position: &Position<'r>,
    action: Move,
    kind: impl Fn(Card) -> u8,
    mut visit: impl FnMut(u64, &Position<'r>),
) {
    if action.slot().is_none() || position.deck_left() == 0 {
        return visit(1, position);
    }
    let mut sorted = *position;
    sorted
        .deck_mut()
        .sort_unstable_by_key(|&card| (std::cmp::Reverse(kind(card)), card));
    let mut first = 0;
    for alike in sorted.deck().chunk_by(|&a, &b| kind(a) == kind(b)) {
        let mut stacked = sorted;
        stacked.deck_mut().swap(0, first);
        visit(alike.len() as u64, &stacked);
        first += alike.len();
    }
}

/// Whether the target is reached, once that is decided. A speedrun must get to its end as well.
pub(super) fn result(position: &Position, target: u8) -> Option<bool> {
    if !position.rules().options().speedrun && position.cards_played() >= target || target == 0 {
        return Some(true);
    }
    position.is_over().then(|| position.score() >= target)
}

/// The position after a move that is known to be legal.
pub(super) fn after<'r>(position: &Position<'r>, action: Move) -> Position<'r> {
    position
        .after(&[action])
        .expect("no order of the deck makes a move illegal")
}
