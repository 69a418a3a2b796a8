//! What a legal move does, and what can follow it while the deck's order is hidden.

use crate::game::{Card, CardSet, ClueKind, Move, Outcome, Position, Variant};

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

/// Whether the target is reached, once that is decided. A speedrun must get to its end as well, and
/// other games need only keep clear of a strikeout.
pub(super) fn result(position: &Position, target: u8) -> Option<bool> {
    let is_safe = !position.rules().options().speedrun || target == 0;
    match position.is_over() {
        true => Some(position.score() >= target),
        false => (is_safe && position.cards_played() >= target).then_some(true),
    }
}

/// The position after a move that is known to be legal.
pub(super) fn after<'r>(position: &Position<'r>, action: Move) -> Position<'r> {
    position
        .after(&[action])
        .expect("no order of the deck makes a move illegal")
}

/// Roughly how much a legal move gives up, with every hand in view.
pub(super) fn waste(position: &Position, action: Move) -> u8 {
    let is_trash = |card| position.trash().contains(card);
    match position.preview(action).map(|event| event.outcome) {
        Ok(Outcome::Played(_)) => 0,
        Ok(Outcome::Discarded(card)) if is_trash(card) && position.tokens() < 4 => 1,
        Ok(Outcome::Clued(_)) => 2,
        Ok(Outcome::Discarded(card)) => 4 - u8::from(is_trash(card)),
        Ok(Outcome::Misplayed(card)) if is_trash(card) => 5,
        _ => 6,
    }
}
