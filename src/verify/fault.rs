//! What is claimed of a hat code, and the ways in which each claim can fail.

use crate::game::mask_set;
use crate::hat::{Block, Code, Gap};

/// A claim about a hat code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// Each receiver decodes the value that the giver assigned.
    Recovery,
    /// What the decoded value says of the receiver's hand is so.
    Truth,
    /// Each sum has its own legal clue.
    Expressible,
    /// Following the instructions in turn order causes no strike and loses no last copy.
    Safety,
}

impl Property {
    pub(crate) const ALL: [Self; 4] =
        [Self::Recovery, Self::Truth, Self::Expressible, Self::Safety];

    /// The name that outputs show.
    pub fn name(self) -> &'static str {
        match self {
            Self::Recovery => "recovery",
            Self::Truth => "truth",
            Self::Expressible => "expressible",
            Self::Safety => "safety",
        }
    }

    /// The claim, in words.
    pub fn claim(self) -> &'static str {
        match self {
            Self::Recovery => "each receiver decodes the value that the giver assigned",
            Self::Truth => "what each receiver decodes is true of their hand",
            Self::Expressible => "each sum has its own legal clue",
            Self::Safety => "the instructions cause no strike and lose no last copy",
        }
    }

    pub(crate) fn faults(self) -> Faults {
        (Faults::ALL.iter())
            .filter(|fault| fault.property() == self)
            .collect()
    }
}

macro_rules! faults {
    ($($fault:ident $property:ident $name:literal $about:literal;)*) => {
        /// A kind of failure.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Fault {
            $(#[doc = $about] $fault,)*
        }

        const FAULTS: &[(Fault, Property, &str, &str)] =
            &[$((Fault::$fault, Property::$property, $name, $about),)*];
    };
}

// The serde form of an audit counts by place in this list, so a new kind goes at its end, and in a
// field of its own there.
faults! {
    FirstHolder Recovery "first-holder" "The first holder of a duplicate decodes a later holder's offset too.";
    Overflow Recovery "overflow" "A value is not below the modulus.";
    HiddenHand Recovery "hidden-hand" "A value depends on a hand that the giver or a receiver cannot see.";
    Misread Recovery "misread" "A receiver takes one value for another.";
    FalseClaim Truth "false-claim" "A card is not what its holder is told.";
    NoSuchCard Truth "no-such-card" "A value names a slot that holds no card.";
    NoDuplicate Truth "no-duplicate" "A receiver is told of a duplicate that nobody else was given.";
    NoMeaning Truth "no-meaning" "A receiver decodes a value that has no meaning.";
    NoClue Expressible "no-clue" "The table has no clue for a sum, or one that does not exist in this game.";
    SharedClue Expressible "shared-clue" "Two sums have the same clue.";
    EmptyClue Expressible "empty-clue" "The clue for a sum touches no card, and the rules forbid that.";
    Strike Safety "strike" "A receiver plays a card that does not fit.";
    DoubleDiscard Safety "double-discard" "Receivers between them discard the last copies of a needed card.";
    LastCopy Safety "last-copy" "A receiver discards the only copy left of a needed card.";
    Blocked Expressible "blocked" "No legal clue touches or misses the focus card as the sum needs.";
}

impl Fault {
    pub(super) const COUNT: usize = FAULTS.len();

    /// The failure of a sum that cannot be sent.
    #[inline]
    pub(super) fn of_gap(gap: &Gap) -> Self {
        Self::of_block(gap.kind)
    }

    #[inline]
    pub(super) fn of_block(block: Block) -> Self {
        match block {
            Block::Focus => Self::Blocked,
            Block::Missing => Self::NoClue,
            Block::Shared => Self::SharedClue,
            Block::Empty => Self::EmptyClue,
        }
    }

    /// The property that it refutes.
    pub fn property(self) -> Property {
        FAULTS[self as usize].1
    }

    /// The name that outputs show.
    pub fn name(self) -> &'static str {
        FAULTS[self as usize].2
    }

    /// What goes wrong, in a sentence.
    pub fn about(self) -> &'static str {
        FAULTS[self as usize].3
    }
}

/// A set of kinds of failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Faults(u16);

impl Faults {
    pub(crate) const ALL: Self = Self((1 << Fault::COUNT) - 1);

    /// The kinds that make sense of a code.
    pub(super) fn of(code: &Code) -> Self {
        let is_at_once = code.in_turn.is_none();
        let applies = |fault: &Fault| match fault {
            Fault::Blocked => code.clues.has_focus(),
            Fault::FirstHolder | Fault::NoDuplicate => is_at_once,
            _ => true,
        };
        Self::ALL.iter().filter(applies).collect()
    }

    pub(crate) fn contains(self, fault: Fault) -> bool {
        self.meets(fault.into())
    }

    pub(crate) fn insert(&mut self, fault: Fault) {
        *self |= fault.into();
    }
}

mask_set!(Faults, Fault, |index| FAULTS[usize::from(index)].0);

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(1 << fault as u16)
    }
}

impl<T: Into<Self>> FromIterator<T> for Faults {
    fn from_iter<I: IntoIterator<Item = T>>(faults: I) -> Self {
        (faults.into_iter()).fold(Self::EMPTY, |all, more| all | more.into())
    }
}
