//! What a value tells its holder.

use super::{Age, Kinds};
use crate::game::{CardSet, Slot, Slots};

/// What the holder of a value is to do with the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Action {
    Play,
    Discard,
    /// Keep it, and give it up first if forced.
    Hold,
    /// Another receiver's named card is the same: play or discard as the code settles it.
    Duplicate,
    /// The value gives information only.
    #[default]
    Nothing,
}

impl Action {
    #[inline]
    pub(crate) fn calls_for_a_move(self) -> bool {
        matches!(self, Self::Play | Self::Discard | Self::Duplicate)
    }

    #[inline]
    pub(crate) fn name(self) -> &'static str {
        ["play", "discard", "hold", "duplicate", "nothing"][self as usize]
    }
}

/// Which card a value speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Slot(Slot),
    /// The slot of this number from 1 for the newest, in a hand that holds `size` when it is full.
    FromNewest {
        number: u8,
        size: u8,
    },
    /// The open card with this many older ones. If there is none, the value says nothing.
    Open(u8),
    /// The oldest or newest unmarked card. With every card marked, the value says nothing.
    Unmarked(Age),
    /// No card: the value says nothing.
    Nowhere,
}

impl Place {
    pub(super) fn for_hands_of(self, size: u8) -> Self {
        match self {
            Self::FromNewest { number, .. } => Self::FromNewest { number, size },
            other => other,
        }
    }

    /// Its slot among the cards that are `unmarked` or, for a code decoded in turn, open.
    #[inline]
    pub(crate) fn slot(self, unmarked: Slots) -> Option<Slot> {
        match self {
            Self::Slot(slot) => Some(slot),
            Self::Unmarked(age) => age.of(unmarked),
            Self::Nowhere => None,
            Self::FromNewest { .. } | Self::Open(_) => self.counted(unmarked),
        }
    }

    /// Apart, so that it does not slow the built-in codes.
    #[cold]
    #[inline(never)]
    fn counted(self, open: Slots) -> Option<Slot> {
        match self {
            Self::FromNewest { number, size } => {
                Some(Slot::new(size.checked_sub(number).unwrap_or(size).into()))
            }
            Self::Open(older) => open.iter().nth(older.into()),
            _ => None,
        }
    }
}

/// A claim about one card, and what to do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Meaning {
    pub(crate) place: Place,
    /// The claim: there is such a card, and it is of one of these kinds.
    pub(crate) kinds: Kinds,
    /// Whether it also claims that another receiver's named card is the same.
    pub(crate) duplicate: bool,
    pub(crate) action: Action,
}

impl Meaning {
    /// The faces that the card can have in a position.
    #[inline]
    pub(crate) fn faces(&self, position: &Kinds) -> CardSet {
        self.kinds.among(position)
    }
}

/// A value, read for one hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Advice {
    pub(crate) value: u8,
    pub(crate) action: Action,
    /// The card spoken of. A broken code may name a slot that the hand lacks.
    pub(crate) slot: Option<Slot>,
}

impl Advice {
    /// The slot that it names for this action.
    #[inline(always)]
    pub(crate) fn slot_to(&self, action: Action) -> Option<Slot> {
        self.slot.filter(|_| self.action == action)
    }
}
