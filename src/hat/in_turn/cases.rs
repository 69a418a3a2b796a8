//! The cases and free rules of a code that is decoded in turn, as data and as a table.

use std::sync::Arc;

use super::called::Called;
use crate::game::{Card, MAX_HAND, MAX_PLAYERS, Slot, Slots};
use crate::hat::case::{Add, Age, Prefer};
use crate::hat::kinds::{Kinds, Status};
use crate::hat::meaning::{Action, Meaning, Place};
use crate::hat::script::Condition;

/// What a phrase may ask of a card besides its kind, as bits.
pub(crate) struct Traits;

impl Traits {
    /// The hand holds another copy, which is not called for a discard.
    pub(crate) const TWIN: usize = 1;
    /// Such a copy is older.
    pub(crate) const REPEAT: usize = 2;
    /// Every copy outside the discards is in this hand.
    pub(crate) const SOLE: usize = 4;
    /// This clue tells a later responder to play a copy.
    pub(crate) const TAKEN: usize = 8;
    /// Another receiver holds a copy, and is not to discard it.
    pub(crate) const ELSEWHERE: usize = 16;
    pub(crate) const TO_DISCARD: usize = 32;
    pub(crate) const TO_HOLD: usize = 64;
    pub(crate) const SETS: usize = 128;
}

/// The kinds of card that fit, for each set of [`Traits`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase(pub(crate) Vec<Kinds>);

impl Phrase {
    pub(crate) fn new(kinds: impl Fn(usize) -> Kinds) -> Self {
        Self((0..Traits::SETS).map(kinds).collect())
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        Self::new(|traits| self.0[traits] & other.0[traits])
    }

    pub(crate) fn not(&self) -> Self {
        Self::new(|traits| !self.0[traits])
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&kinds| kinds == Kinds::NONE)
    }

    /// The traits on which it depends.
    pub(crate) fn reads(&self) -> usize {
        let matters = |bit: &usize| (0..Traits::SETS).any(|it| self.0[it] != self.0[it ^ bit]);
        (0..Traits::SETS.ilog2())
            .map(|it| 1 << it)
            .filter(matters)
            .sum()
    }
}

/// The value that a case gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// A number, with or without the slot.
    Sum(u8, Add),
    /// The lowest that says this of the card. A card for which there is none does not fit.
    Says(Action),
}

/// One way to name a card: a case or a free rule, or one step of its preferences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) name: String,
    pub(crate) phrase: Phrase,
    pub(crate) value: Value,
    pub(crate) prefer: Prefer,
    pub(crate) age: Age,
    /// Bit `n` for LH`n`.
    pub(crate) receivers: u8,
    /// The calls, as [`Traits`], that no card of the hand may have.
    pub(crate) unless: usize,
}

/// What the giver may tell the first responder in place of the usual value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FreeRule {
    pub(crate) name: &'static str,
    pub(crate) condition: Condition,
    /// Its choices, as a mask. With none, it tells them to clue.
    pub(crate) choices: u64,
}

/// The values that a hand may be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    All,
    NoPlay,
    NoMove,
}

/// The part of a code that is its own to decoding in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InTurn {
    /// The cases, and then the choices of the free rules.
    pub(crate) choices: Vec<Choice>,
    pub(crate) free: Vec<FreeRule>,
    /// Whether the first responder must obey, as they must even with every free rule off.
    pub(crate) obeys: bool,
    /// A player with a queue this long gets no value.
    pub(crate) queue: usize,
    /// Whether a card counts as called once literal clues show what it is.
    pub(crate) obvious: bool,
    /// The traits that some choice reads.
    pub(crate) reads: usize,
    /// The choices that a card fits, by its traits and its [`Self::byte`].
    fits: Arc<Vec<[u64; 256]>>,
    /// The cases for each receiver, by the calls in the hand.
    cases: [[u64; 4]; MAX_PLAYERS],
    pub(super) orders: Vec<Order>,
    values: Values,
}

/// The order in which one choice takes the cards that fit it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Order {
    faces: [u16; 32],
    slots: [u16; MAX_HAND],
}

impl Order {
    fn new(choice: &Choice) -> Self {
        let age = |slot: usize| {
            if choice.age == Age::Oldest {
                slot
            } else {
                MAX_HAND - slot
            }
        };
        Self {
            faces: std::array::from_fn(|it| {
                (choice.prefer.place(Card::from_index(it % Card::COUNT)) << 6) as u16
            }),
            slots: std::array::from_fn(|slot| (age(slot) << 3 | slot) as u16),
        }
    }

    /// The lowest comes first. Its last three bits are the slot.
    #[inline(always)]
    pub(super) fn key(&self, slot: usize, face: u8) -> u16 {
        self.faces[usize::from(face % 32)] | self.slots[slot]
    }
}

/// What follows from the meanings. A *place* is a slot or, from `OPEN` on, a rank among the open cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Values {
    /// The lowest value that says to play, discard or hold the card at each place.
    says: [[Option<u8>; 16]; 3],
    /// The choices that have a value for each place.
    sayable: [u64; 16],
    /// The choices that are left for each slot, by [`Among`].
    among: [[u64; 8]; 3],
    /// By choice, the value for each place, or else the highest byte.
    of_choice: Vec<[u8; 16]>,
    /// By value, its action, and its slot unless that depends on the open cards.
    orders: Vec<(Action, Option<Slot>)>,
}

const OPEN: usize = 8;

impl InTurn {
    pub(crate) const MAX_CHOICES: usize = 64;

    pub(crate) fn new(
        choices: Vec<Choice>,
        free: Vec<FreeRule>,
        queue: usize,
        obvious: bool,
    ) -> Self {
        let reads = (choices.iter()).fold(0, |all, it| all | it.phrase.reads());
        let mut fits = vec![[0; 256]; reads + 1];
        for traits in (0..=reads).filter(|it| it & !reads == 0) {
            for (index, choice) in choices.iter().enumerate() {
                for (status, spare) in Status::ALL.iter().flat_map(|&it| [(it, false), (it, true)])
                {
                    for card in choice.phrase.0[traits].with(status, spare).iter() {
                        fits[traits][Self::byte(card, status, spare)] |= 1 << index;
                    }
                }
            }
        }
        let of_rules = free.iter().fold(0, |all, it| all | it.choices);
        let cases = std::array::from_fn(|steps| {
            std::array::from_fn(|calls| {
                let applies = |it: &Choice| {
                    it.receivers >> steps & 1 != 0 && it.unless & (calls * Traits::TO_DISCARD) == 0
                };
                mask(&choices, applies) & !of_rules
            })
        });
        Self {
            obeys: !free.is_empty(),
            fits: Arc::new(fits),
            values: Values::default(),
            orders: choices.iter().map(Order::new).collect(),
            choices,
            free,
            queue,
            obvious,
            reads,
            cases,
        }
    }

    /// Works out the values that these meanings give the choices.
    pub(in crate::hat) fn learn(&mut self, meanings: &[Option<Meaning>]) {
        let mut values = Values::default();
        for (value, meaning) in meanings.iter().enumerate().rev() {
            let Some(Meaning { place, action, .. }) = *meaning else {
                continue;
            };
            let place = match place {
                Place::Open(rank) => Some(OPEN + usize::from(rank)),
                other => other.slot(Slots::EMPTY).map(Slot::index),
            };
            if let Some((says, place)) = values.says.get_mut(action as usize).zip(place) {
                says[place] = Some(value as u8);
            }
        }
        values.sayable = std::array::from_fn(|place| {
            mask(&self.choices, |choice| match choice.value {
                Value::Sum(..) => place < OPEN,
                Value::Says(action) => values.says[action as usize][place].is_some(),
            })
        });
        let of_choice = |choice: &Choice| {
            std::array::from_fn(|place| match choice.value {
                Value::Sum(base, add) if place < OPEN => {
                    base + add.of(Slot::new(place), Card::from_index(0))
                }
                Value::Sum(..) => u8::MAX,
                Value::Says(action) => values.says[action as usize][place].unwrap_or(u8::MAX),
            })
        };
        values.of_choice = self.choices.iter().map(of_choice).collect();
        let order = |it: &Option<Meaning>| {
            it.map_or((Action::Nothing, None), |it| {
                (it.action, it.place.slot(Slots::EMPTY))
            })
        };
        values.orders = meanings.iter().map(order).collect();
        let barred: [&[Action]; 3] = [&[], &[Action::Play], &[Action::Play, Action::Discard]];
        values.among = barred.map(|barred| {
            std::array::from_fn(|slot| {
                mask(&self.choices, |choice| {
                    let action = match choice.value {
                        Value::Says(action) => Some(action),
                        Value::Sum(base, add) => {
                            let value = base + add.of(Slot::new(slot), Card::from_index(0));
                            let meaning = meanings.get(usize::from(value)).copied().flatten();
                            meaning.map(|it| it.action)
                        }
                    };
                    action.is_none_or(|it| !barred.contains(&it))
                })
            })
        });
        self.values = values;
    }

    #[inline(always)]
    pub(crate) fn byte(card: Card, status: Status, spare: bool) -> usize {
        card.index() | (status as usize) << 5 | usize::from(spare) << 7
    }

    /// The choices that a card fits.
    #[inline(always)]
    pub(crate) fn fits(&self, traits: usize, byte: usize) -> u64 {
        self.fits[traits & self.reads][byte % 256]
    }

    /// The choices that have a value for the card in each slot. A queued card has none.
    #[inline(always)]
    pub(crate) fn sayable(&self, open: Slots, queued: Slots) -> impl Fn(usize) -> u64 {
        let ranks = ranks(open);
        move |slot| {
            let unqueued = u64::from(queued.bits() >> slot & 1).wrapping_sub(1);
            (self.values.sayable[slot % 16]
                | self.values.sayable[(ranks >> (8 * slot)) as usize % 16])
                & unqueued
        }
    }

    #[inline(always)]
    pub(super) fn order(&self, value: u8) -> (Action, Option<Slot>) {
        self.values
            .orders
            .get(usize::from(value))
            .copied()
            .unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn among(&self, among: Among, slot: Slot) -> u64 {
        self.values.among[among as usize][slot.index() % 8]
    }

    /// The cases for the receiver at `steps`.
    #[inline(always)]
    pub(crate) fn cases(&self, steps: usize, called: &Called) -> u64 {
        let calls =
            usize::from(!called.discard.is_empty()) | usize::from(!called.hold.is_empty()) << 1;
        self.cases[steps][calls]
    }

    /// The lowest value that says to play, discard or hold the card in a slot.
    #[inline(always)]
    pub(crate) fn says(&self, action: Action, slot: Slot, open: Slots) -> Option<u8> {
        let ([by_slot, by_rank], says) = (places(slot, open), &self.values.says[action as usize]);
        match (says[by_slot], says[by_rank]) {
            (Some(one), Some(other)) => Some(one.min(other)),
            (one, other) => one.or(other),
        }
    }

    /// The value of a card that a choice names.
    #[inline(always)]
    pub(crate) fn value(&self, choice: usize, slot: Slot, open: Slots) -> u8 {
        let ([by_slot, by_rank], values) = (places(slot, open), &self.values.of_choice[choice]);
        values[by_slot].min(values[by_rank])
    }
}

/// The second place of each card, a byte a slot. That of a card which is not open has no value.
#[inline(always)]
fn ranks(open: Slots) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    let (open, closed) = (open.spread(), open.spread() ^ ONES);
    (open << 8).wrapping_mul(ONES) | (closed * 7) | (ONES * OPEN as u64)
}

#[inline(always)]
fn places(slot: Slot, open: Slots) -> [usize; 2] {
    let slot = slot.index() % 8;
    [slot, (ranks(open) >> (8 * slot)) as usize % 16]
}

fn mask(choices: &[Choice], wanted: impl Fn(&Choice) -> bool) -> u64 {
    (choices.iter().enumerate()).fold(0, |mask, (index, it)| mask | u64::from(wanted(it)) << index)
}
