//! All hands, cut into shapes: a set of cards for each slot, and one pick for them all.
//!
//! The interpreter names the best card of a hand in one fixed order (see [`Code::pick`]). So it
//! names a card exactly when every other slot holds a worse one, or an equal one that loses on age.

use std::collections::BTreeMap;

use super::judge::Held;
use super::stage::{Outline, Stage};
use crate::game::{CardSet, Hand, Slot, Slots};
use crate::hat::{Age, Code, Facts, Kinds, Look, Pick};

/// The cards that a slot may hold: if the hand has no other copy, and if it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Want {
    pub(super) single: Kinds,
    pub(super) twin: Kinds,
}

impl Want {
    pub(super) fn either(&self) -> Kinds {
        self.single | self.twin
    }

    pub(super) fn within(&self, kinds: Kinds) -> Self {
        Self {
            single: self.single & kinds,
            twin: self.twin & kinds,
        }
    }

    fn admit(&mut self, letter: &Letter) {
        let side = if letter.twin {
            &mut self.twin
        } else {
            &mut self.single
        };
        *side = *side | letter.held.kind();
    }
}

/// A set of hands.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) outline: Outline,
    pub(super) slots: Vec<Want>,
}

impl Shape {
    /// A size below which no table has such a hand. `None` if no table has one at all.
    pub(super) fn floor(&self, stage: &Stage) -> Option<usize> {
        let mut gone = if self.outline.idle {
            stage.undealt() + 1
        } else {
            0
        };
        for want in &self.slots {
            gone = gone.max(stage.fewest_gone(&(want.single | want.twin & Kinds::spare()))?);
        }
        Some(gone + self.outline.marks.len())
    }
}

/// A card's place in the order of picking: its case, then its place in the case's preference.
type Grade = (usize, usize);

/// The grade of a card that fits no case.
const UNNAMED: Grade = (usize::MAX, 0);

/// A card with all that a case can ask of it but its mark.
struct Letter {
    held: Held,
    twin: bool,
    grade: Grade,
}

/// Grades a card by asking the interpreter about a hand of that card alone.
fn grade(stage: &Stage, steps: usize, held: Held, marked: bool, twin: bool) -> Grade {
    let (code, face) = (stage.code, CardSet::of(held.card));
    let facts = Facts {
        kinds: held.kind(),
        last_token: stage.last_token,
    };
    let look = Look {
        steps,
        hand: Hand::new(&[held.card]).expect("one card is a hand"),
        marks: Slots::below(marked.into()),
        twins: if twin { face } else { CardSet::EMPTY },
        elsewhere: CardSet::EMPTY,
    };
    code.pick(&facts, &look).named.map_or(UNNAMED, |(case, _)| {
        let prefer = code.cases()[usize::from(case)].prefer;
        (case.into(), prefer.place(held.card))
    })
}

/// The cards of one marking, by grade.
struct Order {
    letters: Vec<Letter>,
    /// For each grade that occurs, marked or not: the cards that are worse, and those no better.
    below: BTreeMap<Grade, [Want; 2]>,
}

impl Order {
    fn both(stage: &Stage, steps: usize) -> [Self; 2] {
        let letters = [false, true].map(|marked| {
            let letter = |&held, twin| Letter {
                held,
                twin,
                grade: grade(stage, steps, held, marked, twin),
            };
            (stage.alphabet.iter())
                .flat_map(|held| [letter(held, false), letter(held, true)])
                .collect::<Vec<_>>()
        });
        let grades = letters.iter().flatten().map(|letter| letter.grade);
        let blank: BTreeMap<_, _> = (grades.chain([UNNAMED]))
            .map(|grade| (grade, [Want::default(); 2]))
            .collect();
        letters.map(|letters| {
            let (mut below, mut worse) = (blank.clone(), Want::default());
            for (&grade, wants) in below.iter_mut().rev() {
                wants[0] = worse;
                (letters.iter().filter(|it| it.grade == grade)).for_each(|it| worse.admit(it));
                wants[1] = worse;
            }
            Self { letters, below }
        })
    }
}

/// The pick of a shape, and its named card if that counts in the search for duplicates.
pub(super) type Picked = (Pick, Option<Held>);

/// Every hand at `steps`, each in exactly one shape. `shares` keeps apart the named cards that count
/// in the search for duplicates.
pub(super) fn shapes(stage: &Stage, steps: usize, shares: bool) -> Vec<(Picked, Shape)> {
    let (code, orders) = (stage.code, Order::both(stage, steps));
    let mut shapes = Vec::new();
    for outline in stage.outlines(steps) {
        let order = |slot| &orders[usize::from(outline.marks.contains(Slot::new(slot)))];
        let unnamed = Pick {
            value: code.otherwise,
            ..Pick::default()
        };
        let slots = (0..outline.len).map(|slot| order(slot).below[&UNNAMED][1]);
        let slots = slots.collect();
        shapes.push(((unnamed, None), Shape { outline, slots }));

        for named in 0..outline.len {
            for ((grade, picked), want) in namings(code, order(named), named, shares) {
                let age = code.cases()[grade.0].age;
                let slots = (0..outline.len).map(|slot| {
                    let may_tie = (slot > named) == (age == Age::Oldest);
                    let others = || order(slot).below[&grade][usize::from(may_tie)];
                    if slot == named { want } else { others() }
                });
                let slots = slots.collect();
                shapes.push((picked, Shape { outline, slots }));
            }
        }
    }
    shapes.retain(|(_, shape)| shape.floor(stage).is_some());
    shapes
}

/// The cards that can be named in a slot, grouped by grade and pick.
fn namings(code: &Code, order: &Order, slot: usize, shares: bool) -> Vec<((Grade, Picked), Want)> {
    let mut groups: Vec<(_, Want)> = Vec::new();
    for letter in order.letters.iter().filter(|it| it.grade != UNNAMED) {
        let mut pick = code.naming(letter.grade.0, Slot::new(slot), letter.held.card);
        if !shares {
            pick.shared = CardSet::EMPTY;
        }
        let shared = (!pick.shared.is_empty()).then_some(letter.held);
        let key = (letter.grade, (pick, shared));
        let place = groups.iter().position(|group| group.0 == key);
        let place = place.unwrap_or_else(|| {
            groups.push((key, Want::default()));
            groups.len() - 1
        });
        groups[place].1.admit(letter);
    }
    groups
}
