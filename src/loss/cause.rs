//! Why a move cost points, in a player's words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::game::{FIRST_LOOK, Game};
use crate::game::{Card, CardSet, Move, Outcome, Position};
use crate::solver::{Reach, Solver};

/// The reason for a loss. Where several fit, the first in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// The record ends before the game does.
    Stopped,
    /// The misplay that ended the game.
    Strikeout,
    /// Any other misplay.
    Misplay,
    /// A clue in the last round, where a play was needed.
    FinalTurnClue,
    /// A discard in the last round, where a play was needed.
    FinalTurnDiscard,
    /// A last copy, discarded within a round of another player's discard of its twin.
    DoubleDiscard,
    /// Any other discard made with no token for a clue, and no card known to play.
    ForcedDiscard,
    /// The discard of a last copy.
    LastCopy,
    /// A discard that left fewer turns than plays.
    OutOfPace,
    /// The discard of a needed card whose other copy came too late or sat in the wrong hand.
    LateTwin,
    /// In the ending, a discard where the team needed a stall or a play.
    HurriedEnding,
    /// In the ending, a clue that spent a token or passed on a draw that the team needed.
    MistimedClue,
    /// In the ending, a successful play of the wrong card or at the wrong time.
    EndingOrder,
    /// Before the ending, a move that lost no card but spoiled the hands or tokens for later.
    Other,
}

impl Cause {
    /// The name in JSON and CSV.
    pub fn name(self) -> &'static str {
        self.labels().0
    }

    /// The reason in a player's words.
    pub fn words(self) -> &'static str {
        self.labels().1
    }

    /// The sentence that defines the reason.
    pub fn about(self) -> &'static str {
        match self {
            Self::Stopped => "The record ends before the game does.",
            Self::Strikeout => "The misplay that ended the game.",
            Self::Misplay => "A card was played that did not fit its stack.",
            Self::FinalTurnClue => {
                "A player gave a clue in the last round, where a play was needed."
            }
            Self::FinalTurnDiscard => {
                "A player discarded in the last round, where a play was needed."
            }
            Self::DoubleDiscard => {
                "A last copy was discarded within a round of another player's discard of its twin."
            }
            Self::ForcedDiscard => {
                "A player with no token for a clue, and no card known to play, made a discard that cost points."
            }
            Self::LastCopy => {
                "The last copy of a needed card was discarded, with a token or a known play in hand."
            }
            Self::OutOfPace => "A discard left fewer turns than cards to play.",
            Self::LateTwin => {
                "A needed card was discarded, and its other copy came too late or sat in the wrong hand."
            }
            Self::HurriedEnding => {
                "In the ending, a discard drew a card where the team needed a stall or a play."
            }
            Self::MistimedClue => {
                "In the ending, a clue spent a token or passed on a draw that the team needed."
            }
            Self::EndingOrder => {
                "In the ending, a successful play was of the wrong card or at the wrong time."
            }
            Self::Other => {
                "Before the ending, a move lost no card but spoiled the hands or tokens for later."
            }
        }
    }

    fn labels(self) -> (&'static str, &'static str) {
        match self {
            Self::Stopped => ("stopped", "game stopped early"),
            Self::Strikeout => ("strikeout", "strikeout"),
            Self::Misplay => ("misplay", "misplay"),
            Self::FinalTurnClue => ("final-turn-clue", "clue that wasted a final turn"),
            Self::FinalTurnDiscard => ("final-turn-discard", "discard that wasted a final turn"),
            Self::DoubleDiscard => ("double-discard", "the same card discarded by two players"),
            Self::ForcedDiscard => ("forced-discard", "forced discard with no token"),
            Self::LastCopy => ("last-copy", "last copy discarded"),
            Self::OutOfPace => ("out-of-pace", "discard that ran out of pace"),
            Self::LateTwin => (
                "late-twin",
                "discard whose twin could not be played in time",
            ),
            Self::HurriedEnding => ("hurried-ending", "discard that hurried the ending"),
            Self::MistimedClue => ("mistimed-clue", "clue that mistimed the ending"),
            Self::EndingOrder => ("ending-order", "wrong card or order in the ending"),
            Self::Other => ("other", "other move before the ending"),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words())
    }
}

/// Why the move at `index` put the score `level` out of reach.
pub(super) fn classify(game: &Game, solver: &mut Solver, index: usize, level: u8) -> Cause {
    let Some(event) = game.events.get(index) else {
        return Cause::Stopped;
    };
    let (before, after) = (&game.positions[index], &game.positions[index + 1]);
    let last_round = before.deck_left() == 0;
    let in_ending = |cause| {
        if is_ending(before, level) {
            cause
        } else {
            Cause::Other
        }
    };
    match event.outcome {
        Outcome::Misplayed(_) if after.struck_out() => Cause::Strikeout,
        Outcome::Misplayed(_) => Cause::Misplay,
        Outcome::Clued(_) if last_round => Cause::FinalTurnClue,
        Outcome::Clued(_) => in_ending(Cause::MistimedClue),
        Outcome::Played(_) => in_ending(Cause::EndingOrder),
        Outcome::Discarded(_) if last_round => Cause::FinalTurnDiscard,
        Outcome::Discarded(card) => {
            let cut_off = after.cards_played() + (after.needed().len() as u8) < level;
            let out_of_pace = solver.turn_limit(after) < level;
            let card_mattered =
                cut_off || !out_of_pace && card_mattered(solver, before, after, card, level);
            let last_copy = card_mattered && before.critical().contains(card);
            if last_copy && twin_just_discarded(game, index, card) {
                Cause::DoubleDiscard
            } else if before.tokens() == 0 && !game.knows_a_play(index) {
                Cause::ForcedDiscard
            } else if last_copy {
                Cause::LastCopy
            } else if out_of_pace {
                Cause::OutOfPace
            } else if card_mattered {
                Cause::LateTwin
            } else {
                in_ending(Cause::HurriedEnding)
            }
        }
    }
}

/// The ending: at most two rounds of draws remain, or fewer discards to spare than players.
fn is_ending(position: &Position, level: u8) -> bool {
    let plays = usize::from(level - position.cards_played());
    position.deck_left() <= 2 * position.rules().players() || position.deck_left() < plays
}

/// Whether the fault lay in which card went, and not in discarding at all.
fn card_mattered(
    solver: &mut Solver,
    before: &Position,
    after: &Position,
    card: Card,
    level: u8,
) -> bool {
    let others = before
        .hand(before.mover())
        .slots(CardSet::ALL - CardSet::of(card));
    let too_late = solver.ceiling(after) < level;
    let mut keeps = |nodes| {
        (others.iter())
            .filter_map(|slot| before.after(&[Move::Discard(slot)]).ok())
            .any(|instead| solver.reach(&instead, level, nodes) == Reach::Yes)
    };
    before.needed().contains(card) && (too_late || keeps(FIRST_LOOK) || keeps(u64::MAX))
}

fn twin_just_discarded(game: &Game, index: usize, card: Card) -> bool {
    let others = game.positions[index].rules().players() - 1;
    game.events[..index]
        .iter()
        .rev()
        .take(others)
        .any(|event| event.outcome == Outcome::Discarded(card))
}
