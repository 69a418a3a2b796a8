//! Moves, what they turn out to do, and why one is refused.

use serde::{Deserialize, Serialize};

use super::{Card, Seat, Slot, Slots};

/// What a clue names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Clue {
    /// A rank, from 1.
    Rank(u8),
    /// One of the variant's clue colours, from 0.
    Colour(u8),
}

impl Clue {
    /// Whether it names a rank or a colour.
    #[inline]
    pub const fn kind(self) -> ClueKind {
        match self {
            Self::Rank(_) => ClueKind::Rank,
            Self::Colour(_) => ClueKind::Colour,
        }
    }
}

/// The two kinds of clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClueKind {
    /// One that names a rank.
    Rank,
    /// One that names a colour.
    Colour,
}

impl ClueKind {
    pub(crate) const ALL: [Self; 2] = [Self::Rank, Self::Colour];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rank => "rank",
            Self::Colour => "colour",
        }
    }
}

/// One turn's move. For an orange card it names the outcome, as hanab.live's exports do, and not the
/// gesture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
// With a tag of its own, the compiler keeps track of the kind of a move through the game loop.
#[repr(u8)]
pub enum Move {
    /// Try to put a card on its stack.
    Play(Slot),
    /// Give up a card for a token.
    Discard(Slot),
    /// Spend a token on a clue to this seat.
    Clue(Seat, Clue),
    /// Play the last card of the deck, where the rules allow it.
    PlayDeck,
}

impl Move {
    /// The slot of the card that it plays or discards.
    #[inline]
    pub(crate) fn slot(self) -> Option<Slot> {
        match self {
            Self::Play(slot) | Self::Discard(slot) => Some(slot),
            Self::Clue(..) | Self::PlayDeck => None,
        }
    }
}

/// What a move showed the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The card went on its stack.
    Played(Card),
    /// The card did not fit: a strike.
    Misplayed(Card),
    /// The card was discarded.
    Discarded(Card),
    /// The clue touched these slots of its receiver.
    Clued(Slots),
}

/// A move as every player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Who moved.
    pub seat: Seat,
    /// The move.
    pub action: Move,
    /// What it showed.
    pub outcome: Outcome,
}

impl Event {
    /// The card that was played, misplayed or discarded.
    #[inline]
    pub fn card(&self) -> Option<Card> {
        match self.outcome {
            Outcome::Played(card) | Outcome::Misplayed(card) | Outcome::Discarded(card) => {
                Some(card)
            }
            Outcome::Clued(_) => None,
        }
    }

    /// The slot that the card left. Newer cards move down, and any draw becomes the newest.
    #[inline]
    pub fn slot(&self) -> Option<Slot> {
        self.action.slot()
    }
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The slot holds no card.
    #[error("the hand has no card in that slot")]
    EmptySlot,
    /// A discard with every token in hand.
    #[error("cannot discard at 8 clue tokens")]
    DiscardAtMax,
    /// A clue with no whole token.
    #[error("cannot give a clue with no clue token")]
    NoToken,
    /// A clue to the mover or to nobody.
    #[error("a clue must go to another player at the table")]
    Receiver,
    /// A colour or rank that the variant's clues do not have.
    #[error("this variant has no such clue")]
    NoSuchClue,
    /// A clue that touches nothing.
    #[error("the clue touches no card, and empty clues are not allowed")]
    EmptyClue,
    /// A play from the deck that the rules do not allow.
    #[error("only the last card can be played from the deck, and only with deck plays allowed")]
    DeckPlay,
    /// A play that takes the gesture of a discard, with every token in hand.
    #[error("cannot play an orange card at 8 clue tokens, as that takes the gesture of a discard")]
    OrangeAtMax,
    /// A clue of the same kind as the last, in Alternating Clues.
    #[error("the clue is of the same kind as the last, and colour and rank must alternate")]
    SameKind,
}

/// A move that the rules refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("turn {turn}: {fault}")]
#[non_exhaustive]
pub struct IllegalMove {
    /// The turn, from 1.
    pub turn: usize,
    /// Whose turn it was.
    pub seat: Seat,
    /// The move.
    pub action: Move,
    /// The rule that it breaks.
    pub fault: Fault,
}
