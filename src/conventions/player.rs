//! What a convention must provide.

use crate::game::{CardSet, Event, Move, Rules, Seat, Slot, View};

/// The clue that told a player what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The turn of the clue, from 1.
    pub turn: u8,
    /// The case of the code, as the player decoded it.
    pub case: &'static str,
}

/// What a team reads from the table that it is shown, and so may be changed between its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Takes {
    pub(crate) tokens: bool,
    pub(crate) strikes: bool,
    /// With the discards.
    pub(crate) stacks: bool,
}

impl Takes {
    pub(crate) const ALL: Self = Self {
        tokens: true,
        strikes: true,
        stacks: true,
    };

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            tokens: self.tokens && other.tokens,
            strikes: self.strikes && other.strikes,
            stacks: self.stacks && other.stacks,
        }
    }
}

/// A move, and why it was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub action: Move,
    /// The name of the rule that chose it.
    pub rule: &'static str,
    /// The clue behind the move, if the player was told to make it.
    pub told: Option<Instruction>,
    /// What an outside bot declared with the move.
    pub(crate) takes: Takes,
}

impl Decision {
    /// A move chosen by the named rule.
    #[inline]
    pub fn new(action: Move, rule: &'static str) -> Self {
        Self {
            action,
            rule,
            told: None,
            takes: Takes::default(),
        }
    }

    /// The same move, made because the clue of `turn` decoded to `case`.
    #[inline]
    #[must_use]
    pub fn told(self, turn: usize, case: &'static str) -> Self {
        Self {
            told: Some(Instruction {
                turn: turn as u8,
                case,
            }),
            ..self
        }
    }
}

/// One seat's mind for one game. It learns of the game through [`View`]s and [`Event`]s alone.
pub trait Player {
    /// Chooses the move on this seat's turn.
    fn act(&mut self, view: &View) -> Decision;

    /// Sees a move, its own included. `view` is the table just *before* the move.
    #[inline]
    fn observe(&mut self, view: &View, event: &Event) {
        let _ = (view, event);
    }

    /// The faces that this player takes everyone to hold possible for a card, if it keeps such a
    /// record. Audits check it against the real card.
    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        let _ = (seat, slot);
        None
    }
}

/// A way of playing that every seat follows.
pub trait Convention: Send + Sync {
    /// One seat's mind. It may borrow the convention's settings.
    type Player<'a>: Player
    where
        Self: 'a;

    /// A fresh player for the start of a game.
    fn player<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Self::Player<'a>;

    /// Whether its players take the tokens, strikes, stacks and discards from the [`View`], and
    /// keep no count of their own. If so, a study may change those between moves to measure causes.
    fn takes_the_table(&self) -> bool {
        false
    }
}
