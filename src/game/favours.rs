//! Changes to the table that no move makes. They measure what a mishap costs.

use super::{Card, CardSet, Position, Table, Tokens};

impl Position<'_> {
    pub(crate) fn forgive_strike(&mut self) {
        self.table.strikes -= 1;
    }

    pub(crate) fn give_token(&mut self) {
        self.table.half_tokens = (self.half_tokens + Tokens::CLUE).min(Tokens::FULL);
    }

    pub(crate) fn take_token(&mut self) {
        self.table.half_tokens = self.half_tokens.saturating_sub(Tokens::CLUE);
    }

    /// Takes the card that the last move lost back out of the discards. It is then in no hand.
    pub(crate) fn set_aside(&mut self, before: &Table) {
        let table = &mut self.table;
        (table.kept, table.needed, table.standings) =
            (before.kept, before.needed, before.standings);
    }

    /// Puts each of these cards on its stack, if it fits now or after another of them.
    pub(crate) fn place(&mut self, aside: CardSet) {
        let fitting = |table: &Table| -> Option<Card> { (table.playable & aside).first() };
        while let Some(card) = fitting(self) {
            self.table.stack_up(card);
        }
    }
}
