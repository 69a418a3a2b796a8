//! A game in the site's own terms, unchecked. Every format is read into this and written from it.

/// The site's reasons for the end of a game, numbered from 1.
pub(super) const END_CONDITIONS: [&str; 10] = [
    "normal",
    "strikeout",
    "timeout",
    "terminatedByPlayer",
    "speedrunFail",
    "idleTimeout",
    "characterSoftlock",
    "allOrNothingFail",
    "allOrNothingSoftlock",
    "terminatedByVote",
];
pub(super) const BY_PLAYER: usize = 4;
pub(super) const SPEEDRUN_FAIL: usize = 5;
pub(super) const VOTE: usize = 10;

/// The options that can be played, in the order of their bits in a link, which has none for the last.
pub(super) const SWITCHES: [&str; 5] = [
    "deckPlays",
    "emptyClues",
    "oneExtraCard",
    "oneLessCard",
    "speedrun",
];
/// Stands for a suit or a rank that the writer of a record had not seen.
pub(super) const UNSEEN: usize = usize::MAX;

#[derive(Clone, Default)]
pub(super) struct Record {
    /// The game's number on the site.
    pub(super) id: Option<u64>,
    /// Empty where the format has none.
    pub(super) names: Vec<String>,
    pub(super) players: Option<usize>,
    pub(super) variant_name: Option<String>,
    pub(super) variant_id: Option<usize>,
    /// Suit index and printed rank, top first. Empty if only the seed gives it.
    pub(super) deck: Vec<(usize, usize)>,
    pub(super) actions: Vec<Action>,
    /// Whether each of [`SWITCHES`] is on.
    pub(super) switches: [bool; 5],
    pub(super) starting_player: usize,
    pub(super) seed: Option<String>,
    /// The turn at which a link opens.
    pub(super) turn: Option<usize>,
    /// From before April 2020, when the suits had other colours.
    pub(super) is_ancient: bool,
}

/// Plays and discards name a card by its place in the deck; clues name a seat, then a value.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Play(usize),
    Discard(usize),
    ColourClue(usize, usize),
    RankClue(usize, usize),
    Stop(Stop),
}

/// The end of a game that was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    /// From 1, in [`END_CONDITIONS`]. Bots close a record with 0, which stops nothing.
    pub(super) condition: usize,
    pub(super) seat: Option<usize>,
}

impl Action {
    /// The type, target and value of the numbered format.
    pub(super) fn numbers(self) -> (usize, Option<usize>, usize) {
        match self {
            Self::Play(order) => (0, Some(order), 0),
            Self::Discard(order) => (1, Some(order), 0),
            Self::ColourClue(seat, colour) => (2, Some(seat), colour),
            Self::RankClue(seat, rank) => (3, Some(seat), rank),
            Self::Stop(Stop { condition, seat }) => (4, seat, condition),
        }
    }

    pub(super) fn from_numbers(
        kind: usize,
        target: Option<usize>,
        value: Option<usize>,
    ) -> Result<Self, String> {
        let aim = || target.ok_or("the action has no target");
        let named = || value.ok_or("the action has no value");
        let stop = |condition| match condition {
            ..=VOTE => Ok(Self::Stop(Stop {
                condition,
                seat: target,
            })),
            _ => Err(format!("unknown end condition {condition}")),
        };
        match kind {
            0 => Ok(Self::Play(aim()?)),
            1 => Ok(Self::Discard(aim()?)),
            2 => Ok(Self::ColourClue(aim()?, named()?)),
            3 => Ok(Self::RankClue(aim()?, named()?)),
            4 => stop(named()?),
            5 => stop(VOTE),
            _ => Err(format!("unknown action type {kind}")),
        }
    }
}
