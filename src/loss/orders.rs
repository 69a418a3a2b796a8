//! The orders in which the undrawn cards may lie.

use crate::game::{Card, CardSet, Move, Position, Shuffler};
use crate::solver::Solver;

/// Every order of a position's deck if there are few enough, otherwise a seeded sample.
///
/// Orders that differ only in which trash card lies where are one *case*: trash is all alike to the
/// solver. Every case stands for equally many orders.
pub(crate) struct Orders<'a, 'r> {
    position: &'a Position<'r>,
    trash: CardSet,
    cases: u64,
    /// The seed, if the cases are sampled.
    sample: Option<u64>,
}

impl<'a, 'r> Orders<'a, 'r> {
    /// All cases if there are at most `limit`, or else `samples` drawn with `seed`.
    pub(crate) fn new(position: &'a Position<'r>, limit: u64, samples: u64, seed: u64) -> Self {
        // Which trash is held may decide who can stall, or discard at 8 tokens.
        let alike = position.rules().cards_move_alike();
        let trash = if alike {
            position.trash()
        } else {
            CardSet::EMPTY
        };
        let mut orders = Self {
            position,
            trash,
            cases: samples,
            sample: Some(seed),
        };
        let cases = arrangements(orders.classes().iter().map(Vec::len));
        if let Some(cases) = cases.filter(|&cases| cases <= limit) {
            (orders.cases, orders.sample) = (cases, None);
        }
        orders
    }

    pub(crate) fn cases(&self) -> u64 {
        self.cases
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.sample.is_none()
    }

    /// The position with the deck of one case.
    pub(crate) fn case(&self, mut index: u64) -> Position<'r> {
        let mut position = *self.position;
        if let Some(seed) = self.sample {
            // Sorted first, so that the sample does not depend on the real order.
            position.deck_mut().sort_unstable();
            Shuffler::new(seed, 1, index).shuffle(position.deck_mut());
            return position;
        }
        let (mut classes, mut cases) = (self.classes(), u128::from(self.cases));
        let mut rest = self.position.deck().len() as u128;
        for place in position.deck_mut() {
            for class in &mut classes {
                let starting_with = cases * class.len() as u128 / rest;
                if u128::from(index) < starting_with {
                    (*place, cases) = (class.pop().expect("it has cases"), starting_with);
                    break;
                }
                index -= starting_with as u64;
            }
            rest -= 1;
        }
        position
    }

    /// The undrawn cards, grouped where they are alike.
    fn classes(&self) -> Vec<Vec<Card>> {
        let class = |card: &Card| Some(*card).filter(|&card| !self.trash.contains(card));
        let mut cards = self.position.deck().to_vec();
        cards.sort_unstable_by_key(|card| (class(card), *card));
        cards
            .chunk_by(|a, b| class(a) == class(b))
            .map(<[Card]>::to_vec)
            .collect()
    }
}

/// The range of the best score after a legal move in the game last loaded. `zeroes` says whether a
/// strikeout or a failed speedrun counts as nothing.
pub(crate) fn scores_after(
    solver: &mut Solver,
    position: &Position,
    action: Move,
    zeroes: bool,
) -> (u8, u8) {
    let after = position
        .after(&[action])
        .expect("no order of the deck makes a move illegal");
    if zeroes && after.struck_out() && after.score() == 0 {
        return (0, 0);
    }
    let (best, upper) = solver.range(&after, after.cards_played(), u8::MAX);
    let least = if zeroes { 0 } else { after.cards_played() };
    (best.max(least), upper.max(least))
}

/// The orders of things that are alike within classes of these sizes, if the number fits.
pub(crate) fn arrangements(sizes: impl Iterator<Item = usize>) -> Option<u64> {
    let copies = sizes.flat_map(|size| 1..=size as u64);
    (1..).zip(copies).try_fold(1u64, |count, (placed, copy)| {
        Some(count.checked_mul(placed)? / copy)
    })
}
