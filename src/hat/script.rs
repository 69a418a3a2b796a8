//! The rules that a convention file states, as data: their conditions, and the moves of its turn.

use std::cmp::Ordering;

use crate::game::Table;

/// Something that a condition can ask of the table, or of the clue that the mover would give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gauge {
    Tokens,
    Deck,
    Pace,
    Strikes,
    Lives,
    Players,
    Queued,
    Plays,
    Unlocks,
    Needy,
    ToldPlay,
    ToldDiscard,
    ToldHold,
    ToldDuplicate,
    First,
    Blocked,
    NextPlays,
    ForcesDiscard,
    Risky,
}

impl Gauge {
    /// Those that are numbers, with their names and meanings.
    pub(crate) const NUMBERS: [(&str, Self, &str); 10] = [
        ("tokens", Self::Tokens, "The clue tokens."),
        ("deck", Self::Deck, "The cards left to draw."),
        (
            "pace",
            Self::Pace,
            "The discards that the team can still afford.",
        ),
        ("strikes", Self::Strikes, "The misplays so far."),
        (
            "lives",
            Self::Lives,
            "The misplays that it would take to end the game.",
        ),
        ("players", Self::Players, "The number of players."),
        (
            "queued",
            Self::Queued,
            "The plays that others were told of and have yet to make.",
        ),
        ("plays", Self::Plays, "The new plays that the clue calls."),
        (
            "unlocks",
            Self::Unlocks,
            "The receivers with no play who hold a card that fits once every called play is down.",
        ),
        (
            "needy",
            Self::Needy,
            "The receivers whom the clue leaves with nothing to play or discard.",
        ),
    ];

    /// Those that hold or do not.
    pub(crate) const FACTS: [(&str, Self, &str); 9] = [
        (
            "told play",
            Self::ToldPlay,
            "The player has a card to play.",
        ),
        (
            "told discard",
            Self::ToldDiscard,
            "The player has a card to discard.",
        ),
        (
            "told hold",
            Self::ToldHold,
            "The player has a card to hold.",
        ),
        (
            "told duplicate",
            Self::ToldDuplicate,
            "The player's card is a duplicate.",
        ),
        (
            "first",
            Self::First,
            "The player is the first responder, and must obey now.",
        ),
        (
            "blocked",
            Self::Blocked,
            "No legal clue stands for the sum.",
        ),
        (
            "next plays",
            Self::NextPlays,
            "The clue gives a play to the next player, who has none.",
        ),
        (
            "forces discard",
            Self::ForcesDiscard,
            "The clue makes its first responder discard.",
        ),
        (
            "risky",
            Self::Risky,
            "A card played since the clue may be a copy of the one named.",
        ),
    ];

    /// Its reading, if the table alone settles it.
    #[inline(always)]
    pub(crate) fn on(self, table: &Table) -> Option<i32> {
        let (rules, deck) = (table.rules(), table.deck_left());
        Some(match self {
            Self::Tokens => table.tokens().into(),
            Self::Deck => deck as i32,
            Self::Pace => {
                (deck + table.turns_left().unwrap_or(rules.players())) as i32
                    - table.needed().len() as i32
            }
            Self::Strikes => table.strikes().into(),
            Self::Lives => i32::from(rules.options().strikes) - i32::from(table.strikes()),
            Self::Players => rules.players() as i32,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        let mut all = Self::NUMBERS.iter().chain(&Self::FACTS);
        all.find(|it| it.1 == self).map_or("", |it| it.0)
    }
}

/// `gauge` against `other + number`. A fact is a gauge that is 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Test {
    pub(crate) gauge: Gauge,
    /// Whether it passes when the gauge is less, equal and greater.
    pub(crate) passes: [bool; 3],
    pub(crate) other: Option<Gauge>,
    pub(crate) number: i8,
}

impl Test {
    pub(crate) const SIGNS: [(&str, [bool; 3]); 6] = [
        ("<=", [true, true, false]),
        (">=", [false, true, true]),
        ("!=", [true, false, true]),
        ("<", [true, false, false]),
        (">", [false, false, true]),
        ("=", [false, true, false]),
    ];

    pub(crate) fn fact(gauge: Gauge, holds: bool) -> Self {
        Self {
            gauge,
            passes: [false, !holds, holds],
            other: None,
            number: 0,
        }
    }

    pub(crate) fn is_fact(&self) -> bool {
        Gauge::FACTS.iter().any(|it| it.1 == self.gauge)
    }
}

impl std::fmt::Display for Test {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = self.gauge.name();
        if self.is_fact() {
            return write!(f, "{}{name}", if self.passes[2] { "" } else { "not " });
        }
        let sign = Self::SIGNS.iter().find(|it| it.1 == self.passes);
        write!(f, "{name} {} ", sign.map_or("", |it| it.0))?;
        match (self.other.map(Gauge::name), self.number) {
            (None, number) => write!(f, "{number}"),
            (Some(other), 0) => write!(f, "{other}"),
            (Some(other), number @ 1..) => write!(f, "{other} + {number}"),
            (Some(other), number) => write!(f, "{other} - {}", number.unsigned_abs()),
        }
    }
}

/// Choices, of which one must pass all its tests. With no choice it always holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition(pub(crate) Vec<Vec<Test>>);

impl Condition {
    #[inline]
    pub(crate) fn holds(&self, read: impl Fn(Gauge) -> i32) -> bool {
        let passes = |test: &Test| {
            let against = test.other.map_or(0, &read) + i32::from(test.number);
            test.passes[(read(test.gauge).cmp(&against) as i8 - Ordering::Less as i8) as usize]
        };
        self.0.is_empty() || self.0.iter().any(|tests| tests.iter().all(passes))
    }

    pub(crate) fn reads(&self, gauge: Gauge) -> bool {
        (self.0.iter().flatten()).any(|it| it.gauge == gauge || it.other == Some(gauge))
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let all =
            |tests: &Vec<Test>| Vec::from_iter(tests.iter().map(Test::to_string)).join(" and ");
        f.write_str(&Vec::from_iter(self.0.iter().map(all)).join(" or "))
    }
}

/// What a rule of the turn does, if it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Play,
    PlayKnown,
    Guess,
    Clue,
    WrongClue,
    Discard,
    DiscardKnown,
    DiscardHeld,
    DiscardSafest,
    DiscardOldest,
    DiscardNewest,
}

impl Step {
    /// Each with its name, and as a sentence.
    pub(crate) const ALL: [(&str, Self, &str); 11] = [
        ("play", Self::Play, "Play as told"),
        (
            "play known",
            Self::PlayKnown,
            "Play a card that is sure to fit",
        ),
        ("guess", Self::Guess, "Play the card likeliest to fit"),
        ("clue", Self::Clue, "Give the clue"),
        (
            "wrong clue",
            Self::WrongClue,
            "Give the clue of the next sum that has one",
        ),
        ("discard", Self::Discard, "Discard as told"),
        (
            "discard known",
            Self::DiscardKnown,
            "Discard a card that is sure to be trash",
        ),
        (
            "discard held",
            Self::DiscardHeld,
            "Discard a card that you were told to hold",
        ),
        (
            "discard safest",
            Self::DiscardSafest,
            "Discard the card least likely to be critical",
        ),
        (
            "discard oldest",
            Self::DiscardOldest,
            "Discard the oldest card that you were not told to keep",
        ),
        (
            "discard newest",
            Self::DiscardNewest,
            "Discard the newest card that you were not told to keep",
        ),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(crate) fn words(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TurnRule {
    pub(crate) name: &'static str,
    pub(crate) condition: Condition,
    pub(crate) step: Step,
}

/// What a file of version 2 adds to its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Script {
    pub(crate) turn: Vec<TurnRule>,
    /// The file without its comments, layout and name, by which stored runs know it.
    pub(crate) content: String,
}

impl Script {
    /// The rule that follows those of a file, and always gives a legal move.
    pub(crate) const LAST: &str = "last-resort";
}
