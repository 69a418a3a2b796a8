//! From a hand to its value.

use super::Kinds;
use crate::game::{Card, CardSet, Hand, Slot, Slots, Table};

/// Which of the cards that fit a case come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefer {
    Nothing,
    LowRank,
    HighRank,
    /// The lowest rank, then the first suit.
    LowCard,
    /// The highest rank, then the last suit.
    HighCard,
}

impl Prefer {
    /// The preferred ones among these faces.
    #[inline]
    pub(crate) fn narrow(self, faces: CardSet) -> CardSet {
        let of_rank = |card: Card| faces & CardSet::of_rank(card.rank());
        match self {
            Self::Nothing => None,
            Self::LowRank => faces.first().map(of_rank),
            Self::HighRank => faces.last().map(of_rank),
            Self::LowCard => faces.first().map(CardSet::of),
            Self::HighCard => faces.last().map(CardSet::of),
        }
        .unwrap_or(faces)
    }

    /// A face's place in the preference, from 1. Faces that tie have the same.
    pub(crate) fn place(self, card: Card) -> usize {
        let left = std::iter::successors(Some(CardSet::ALL), |&left| {
            Some(left - self.narrow(left)).filter(|left| left.contains(card))
        });
        left.count()
    }
}

/// The last tie-break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Age {
    Oldest,
    Newest,
}

impl Age {
    #[inline]
    pub(crate) fn of(self, slots: Slots) -> Option<Slot> {
        match self {
            Self::Oldest => slots.oldest(),
            Self::Newest => slots.newest(),
        }
    }

    /// [`Self::of`] as a mask, for several hands at once: the slots of each fill a byte.
    #[inline(always)]
    pub(super) fn of_each(self, slots: u64) -> u64 {
        const ONES: u64 = u64::MAX / 0xff;
        match self {
            Self::Oldest => slots & !((slots | ONES << 7) - ONES),
            Self::Newest => {
                // Bits that cross into the next byte land above its six slots.
                let smear = |bits: u64, by: u32| (bits | bits >> by) & (ONES * 0x3f);
                let up_to_newest = smear(smear(smear(slots, 1), 2), 2);
                slots & !(up_to_newest >> 1)
            }
        }
    }
}

/// What a case adds to its base value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Add {
    Nothing,
    Slot,
    /// The slot from 1 for the newest, in a hand that holds this many when it is full.
    FromNewest(u8),
    /// The rank less one.
    Rank,
    Suit,
    /// The number below 30 that is the rank less one modulo 5, and the suit modulo 6.
    Card,
}

impl Add {
    pub(super) fn for_hands_of(self, size: u8) -> Self {
        match self {
            Self::FromNewest(_) => Self::FromNewest(size),
            other => other,
        }
    }

    #[inline]
    pub(crate) fn of(self, slot: Slot, card: Card) -> u8 {
        (match self {
            Self::Nothing => 0,
            Self::Slot => slot.index(),
            Self::FromNewest(size) => usize::from(size).saturating_sub(slot.index()),
            Self::Rank => card.rank().index(),
            Self::Suit => card.suit().index(),
            Self::Card => (6 * card.rank().index() + 25 * card.suit().index()) % Card::COUNT,
        }) as u8
    }
}

/// One row of a code: which card it names, and the value that this gives the hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub(crate) name: String,
    /// The kinds that fit, for a card held once and for one that the hand holds again.
    pub(crate) kinds: Kinds,
    pub(crate) twin_kinds: Kinds,
    /// Whether the card must be marked, or must not be.
    pub(crate) marked: Option<bool>,
    /// Whether one of the other hands that the code reads must hold a copy, or none may.
    pub(crate) elsewhere: Option<bool>,
    /// The receivers that the case is for, bit `n` for LH`n`: as a rule, and on the last token.
    pub(crate) receivers: [u8; 2],
    pub(crate) prefer: Prefer,
    pub(crate) age: Age,
    pub(crate) base: u8,
    pub(crate) add: Add,
    /// Whether the named card counts in the search for duplicates.
    pub(crate) shared: bool,
}

/// The public facts that a code may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    /// The kind of each face.
    pub(crate) kinds: Kinds,
    /// The clue spends the last token, and the deck holds a card for every player.
    pub(crate) last_token: bool,
}

impl Facts {
    #[inline]
    pub(crate) fn on(table: &Table) -> Self {
        Self {
            kinds: Kinds::on(table),
            last_token: is_last_token(table),
        }
    }
}

#[inline(always)]
pub(super) fn is_last_token(table: &Table) -> bool {
    (table.tokens() == 1) & (table.deck_left() >= table.rules().players())
}

/// All that a case may know of a hand, besides the public [`Facts`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    /// The holder's distance from the giver.
    pub(crate) steps: usize,
    pub(crate) hand: Hand,
    pub(crate) marks: Slots,
    pub(crate) twins: CardSet,
    pub(crate) elsewhere: CardSet,
}

/// The card that a code names in a hand, and the hand's value before any duplicate offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pick {
    pub(crate) value: u8,
    /// The index of the case and the slot, unless no case applies.
    pub(crate) named: Option<(u8, Slot)>,
    /// The named card if it counts in the search for duplicates, or else empty.
    pub(crate) shared: CardSet,
}

impl Case {
    /// Every receiver, as a mask.
    pub(crate) const ALL: u8 = !1;

    /// The oldest card of these kinds, worth `base` plus its slot.
    pub(crate) fn new(name: &str, kinds: Kinds, base: u8) -> Self {
        Self {
            name: name.to_owned(),
            kinds,
            twin_kinds: kinds,
            marked: None,
            elsewhere: None,
            receivers: [Self::ALL; 2],
            prefer: Prefer::Nothing,
            age: Age::Oldest,
            base,
            add: Add::Slot,
            shared: false,
        }
    }

    /// The pick in which this case, which has this index, names a card.
    #[inline]
    pub(super) fn naming(&self, index: usize, slot: Slot, card: Card) -> Pick {
        Pick {
            value: self.base + self.add.of(slot, card),
            named: Some((index as u8, slot)),
            shared: CardSet::only_if(self.shared, CardSet::of(card)),
        }
    }

    /// The faces that fit, of those `held`, and the slots in which they do.
    #[inline]
    fn fitting(&self, facts: &Facts, look: &Look, held: CardSet) -> (CardSet, Slots) {
        let mut slots = Slots::below(look.hand.len());
        if self.receivers[usize::from(facts.last_token)] >> look.steps & 1 == 0 {
            return (CardSet::EMPTY, slots);
        }
        let mut faces = (held - look.twins) & self.kinds.among(&facts.kinds)
            | held & look.twins & self.twin_kinds.among(&facts.kinds);
        match self.elsewhere {
            Some(true) => faces &= look.elsewhere,
            Some(false) => faces -= look.elsewhere,
            None => {}
        }
        if let Some(marked) = self.marked.filter(|_| !faces.is_empty()) {
            slots = if marked {
                slots & look.marks
            } else {
                slots - look.marks
            };
            faces &= slots.iter().map(|slot| look.hand.card(slot)).collect();
        }
        (faces, slots)
    }
}

/// The pick of the first of these cases that some card fits.
#[inline]
pub(super) fn first_pick(cases: &[Case], facts: &Facts, look: &Look) -> Option<Pick> {
    let held = look.hand.faces();
    for (index, case) in cases.iter().enumerate() {
        let (faces, slots) = case.fitting(facts, look, held);
        if faces.is_empty() {
            continue;
        }
        let fitting = look.hand.slots(case.prefer.narrow(faces)) & slots;
        let slot = case.age.of(fitting).expect("a fitting face is in the hand");
        return Some(case.naming(index, slot, look.hand.card(slot)));
    }
    None
}
