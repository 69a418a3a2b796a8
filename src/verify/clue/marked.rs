//! A position with its marks, apart from any game that led to it.

use super::check::ClueCheck;
use crate::game::{Card, Position, Rules, Setup};
use crate::hat::in_turn::Calls;
use crate::hat::{Code, Marks};

/// A position in which the mover has a token, and the marks on its cards.
#[derive(Clone, Debug)]
pub(crate) struct MarkedSetup {
    pub(crate) setup: Setup,
    pub(crate) marks: Marks,
    /// Where the code is decoded in turn, these stand in for the marks.
    pub(crate) calls: Calls,
}

impl MarkedSetup {
    pub(crate) fn of(position: &Position, marks: Marks) -> Self {
        let rules = position.rules();
        let hands = (rules.seats())
            .map(|seat| position.hand(seat).cards().collect())
            .collect();
        let mut setup = Setup::new(hands, position.deck().to_vec());
        setup.stacks = position.heights();
        setup.half_tokens = position.half_tokens();
        setup.strikes = position.strikes();
        setup.mover = position.mover();
        setup.turns_left = position.turns_left();
        setup.last_clue = position.last_clue();
        Self {
            setup,
            marks,
            calls: Calls::default(),
        }
    }

    pub(crate) fn position<'r>(&self, rules: &'r Rules) -> Position<'r> {
        (self.setup.position(rules)).expect("a table is a position of its rules")
    }

    pub(crate) fn check_clue(&self, code: &Code, rules: &Rules) -> ClueCheck {
        self.check_clue_at(code, &self.position(rules))
    }

    /// The same with its position at hand.
    pub(crate) fn check_clue_at(&self, code: &Code, position: &Position) -> ClueCheck {
        let in_turn = code
            .in_turn
            .as_ref()
            .and_then(|_| ClueCheck::in_turn(code, position, &self.calls));
        in_turn.unwrap_or_else(|| ClueCheck::hearing(code, position, self.marks, None))
    }

    /// Deals these cards afresh: a hand at a time from LH1 round to the giver, then the deck.
    pub(crate) fn deal(&mut self, cards: impl IntoIterator<Item = Card>) {
        let (hands, giver) = (&mut self.setup.hands, self.setup.mover.index());
        let (before, after) = hands.split_at_mut(giver + 1);
        let places = after.iter_mut().chain(before).chain([&mut self.setup.deck]);
        for (place, card) in places.flatten().zip(cards) {
            *place = card;
        }
    }

    /// The size that counterexamples keep small: cards played or discarded, plus marks and calls.
    pub(crate) fn size(&self, rules: &Rules) -> usize {
        let held: usize = self.setup.hands.iter().map(Vec::len).sum();
        let marks: usize = self.marks.0.iter().map(|marks| marks.len()).sum();
        let calls: usize = self.calls.iter().map(|it| (it.any() | it.safe).len()).sum();
        rules.variant().deck_size() - held - self.setup.deck.len() + marks + calls
    }
}
