//! The kinds of mishap, and what one is traced to.

use crate::conventions::Takes;
use crate::verify::Fault;

/// Declares an enum whose variants have a name for programs and words for people.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident: $($variant:ident $key:literal $words:literal;)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum $name { $($variant),* }

        impl $name {
            pub(crate) fn name(self) -> &'static str {
                [$($key),*][self as usize]
            }

            pub(crate) fn words(self) -> &'static str {
                [$($words),*][self as usize]
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|it| it.name() == name)
            }
        }
    };
}

named! {
    /// Something that goes wrong in a convention's game, whether or not the best score falls.
    Mishap:
    Strike "strike" "strikes";
    LastCopy "last-copy" "last copies lost";
    Unfollowed "unfollowed" "instructions not followed";
    Uncalled "uncalled" "playable cards that the code passed over";
    NoToken "no-token" "discards with no token";
    IdleClue "idle-clue" "clues that told nothing new";
    Ending "ending" "slips in the ending";
}

named! {
    /// What sets a mishap apart from others of its kind. The words follow those of the kind.
    Detail:
    SharedPlay "shared-play" "from two players told to play one card";
    FalsePlay "false-play" "from a card that was called and did not fit";
    StalePlay "stale-play" "from a card whose twin was played after it was named";
    ToldPlay "told-play" "when told to play";
    ToldDiscard "told-discard" "when told to discard";
    ToldHold "told-hold" "when told to hold";
    BetterPlay "better-play" "where a play was better";
    BetterDiscard "better-discard" "where a discard was better";
    BetterClue "better-clue" "where a clue was better";
    BetterCard "better-card" "where another card was better";
}

impl Mishap {
    /// How it is lifted, to follow "by".
    pub(crate) fn remedy(self) -> &'static str {
        match self {
            Self::Strike => "forgiving the strike",
            Self::LastCopy => "keeping the card aside until it fits",
            Self::Unfollowed => "making the move that was called for",
            Self::Uncalled => "playing the card",
            Self::NoToken => "lending a token for that turn",
            Self::IdleClue => "giving the token back",
            Self::Ending => "playing on from there with every hand in view",
        }
    }

    /// Whether a team that takes this much from the table can play on once it is lifted.
    pub(super) fn can_be_lifted(self, takes: Takes) -> bool {
        match self {
            Self::Strike => takes.strikes,
            Self::LastCopy | Self::Unfollowed | Self::Uncalled => takes.stacks,
            Self::NoToken | Self::IdleClue => takes.tokens,
            // Any team could be relieved, but one gain beside none would look like the cause.
            Self::Ending => takes != Takes::default(),
        }
    }
}

/// The mishaps that are counted and lifted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source<Name> {
    pub(crate) mishap: Mishap,
    pub(crate) detail: Option<Detail>,
    /// The rule that chose the move or, where there was no token, that spent the last.
    pub(crate) rule: Name,
    /// The case of the code that named the card.
    pub(crate) case: Option<Name>,
    /// What the audit finds wrong with the clue that named it.
    pub(crate) failure: Option<Fault>,
}

impl Source<&str> {
    pub(crate) fn into_owned(self) -> Source<String> {
        Source {
            mishap: self.mishap,
            detail: self.detail,
            rule: self.rule.into(),
            case: self.case.map(String::from),
            failure: self.failure,
        }
    }
}
