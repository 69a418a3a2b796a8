//! Changes to the table that no move makes. They measure what a mishap costs.

use super::{CardSet, Position, Table, Tokens};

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

    /// Lets the card that the last move lost, and those above it, be needed as before. It is in no hand
    /// and not in the deck, so it still counts as discarded.
    pub(crate) fn set_aside(&mut self, before: &Table) {
        (self.table.needed, self.table.standings) = (before.needed, before.standings);
    }

    /// Puts each card that was set aside on its stack, if it fits now or after another of them.
    pub(crate) fn place_aside(&mut self) {
        while let Some(card) = (self.playable & self.aside()).first() {
            self.table.stack_up(card);
        }
    }
}

impl Table<'_> {
    /// The faces that were set aside, whether or not they have reached their stacks.
    pub(crate) fn aside(&self) -> CardSet {
        (self.needed | self.played) - self.kept.any()
    }
}
