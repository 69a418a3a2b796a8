//! All hands, cut into shapes: a set of cards for each slot, and one pick for them all.
//!
//! The interpreter names the best card of a hand in one fixed order (see [`Code::pick`]). So it
//! names a card exactly when every other slot holds a worse one, or an equal one that loses on age.

use std::collections::BTreeMap;

use super::domain::{Domain, Outline};
use crate::game::{CardSet, Hand, Slot, Slots};
use crate::hat::{Age, Code, Facts, Kinds, Look, Pick};
use crate::verify::clue::Held;

/// The cards that a slot may hold: if the hand has no other copy, and if it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Allowed {
    pub(crate) single: Kinds,
    pub(crate) twin: Kinds,
}

impl Allowed {
    pub(crate) fn either(&self) -> Kinds {
        self.single | self.twin
    }

    pub(crate) fn within(&self, kinds: Kinds) -> Self {
        Self {
            single: self.single & kinds,
            twin: self.twin & kinds,
        }
    }

    fn admit(&mut self, graded: &Graded) {
        let side = if graded.twin {
            &mut self.twin
        } else {
            &mut self.single
        };
        *side = *side | graded.held.kind();
    }
}

/// A set of hands.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) outline: Outline,
    pub(crate) slots: Vec<Allowed>,
}

impl Shape {
    /// A size below which no table has such a hand. `None` if no table has one at all.
    pub(crate) fn floor(&self, domain: &Domain) -> Option<usize> {
        let mut gone = if self.outline.idle {
            domain.undealt() + 1
        } else {
            0
        };
        for allowed in &self.slots {
            gone = gone.max(domain.fewest_gone(&(allowed.single | allowed.twin & Kinds::spare()))?);
        }
        Some(gone + self.outline.marks.len())
    }
}

/// A card's place in the order of picking: its case, then its place in the case's preference.
type Grade = (usize, usize);

/// The grade of a card that fits no case.
const UNNAMED: Grade = (usize::MAX, 0);

/// A card with all that a case can ask of it but its mark.
struct Graded {
    held: Held,
    twin: bool,
    grade: Grade,
}

/// Grades a card by asking the interpreter about a hand of that card alone.
fn grade(domain: &Domain, steps: usize, held: Held, marked: bool, twin: bool) -> Grade {
    let (code, face) = (domain.code, CardSet::of(held.card));
    let facts = Facts {
        kinds: held.kind(),
        last_token: domain.last_token,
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
    cards: Vec<Graded>,
    /// For each grade that occurs, marked or not: the cards that are worse, and those no better.
    below: BTreeMap<Grade, [Allowed; 2]>,
}

impl Order {
    fn both(domain: &Domain, steps: usize) -> [Self; 2] {
        let cards = [false, true].map(|marked| {
            let graded = |&held, twin| Graded {
                held,
                twin,
                grade: grade(domain, steps, held, marked, twin),
            };
            (domain.cards.iter())
                .flat_map(|held| [graded(held, false), graded(held, true)])
                .collect::<Vec<_>>()
        });
        let grades = cards.iter().flatten().map(|graded| graded.grade);
        let blank: BTreeMap<_, _> = (grades.chain([UNNAMED]))
            .map(|grade| (grade, [Allowed::default(); 2]))
            .collect();
        cards.map(|cards| {
            let (mut below, mut worse) = (blank.clone(), Allowed::default());
            for (&grade, allowed) in below.iter_mut().rev() {
                allowed[0] = worse;
                (cards.iter().filter(|it| it.grade == grade)).for_each(|it| worse.admit(it));
                allowed[1] = worse;
            }
            Self { cards, below }
        })
    }
}

/// The pick of a shape, and its named card if that counts in the search for duplicates.
pub(crate) type Picked = (Pick, Option<Held>);

/// Every hand at `steps`, each in exactly one shape. `shares` keeps apart the named cards that count
/// in the search for duplicates.
pub(crate) fn shapes(domain: &Domain, steps: usize, shares: bool) -> Vec<(Picked, Shape)> {
    let (code, orders) = (domain.code, Order::both(domain, steps));
    let mut shapes = Vec::new();
    for outline in domain.outlines(steps) {
        let order = |slot| &orders[usize::from(outline.marks.contains(Slot::new(slot)))];
        let unnamed = Pick {
            value: code.otherwise,
            ..Pick::default()
        };
        let slots = (0..outline.len).map(|slot| order(slot).below[&UNNAMED][1]);
        let slots = slots.collect();
        shapes.push(((unnamed, None), Shape { outline, slots }));

        for named in 0..outline.len {
            for ((grade, picked), allowed) in namings(code, order(named), named, shares) {
                let age = code.cases()[grade.0].age;
                let slots = (0..outline.len).map(|slot| {
                    let may_tie = (slot > named) == (age == Age::Oldest);
                    let others = || order(slot).below[&grade][usize::from(may_tie)];
                    if slot == named { allowed } else { others() }
                });
                let slots = slots.collect();
                shapes.push((picked, Shape { outline, slots }));
            }
        }
    }
    shapes.retain(|(_, shape)| shape.floor(domain).is_some());
    shapes
}

/// The cards that can be named in a slot, grouped by grade and pick.
fn namings(
    code: &Code,
    order: &Order,
    slot: usize,
    shares: bool,
) -> Vec<((Grade, Picked), Allowed)> {
    let mut groups: Vec<(_, Allowed)> = Vec::new();
    for graded in order.cards.iter().filter(|it| it.grade != UNNAMED) {
        let mut pick = code.naming(graded.grade.0, Slot::new(slot), graded.held.card);
        if !shares {
            pick.shared = CardSet::EMPTY;
        }
        let shared = (!pick.shared.is_empty()).then_some(graded.held);
        let key = (graded.grade, (pick, shared));
        let place = groups.iter().position(|group| group.0 == key);
        let place = place.unwrap_or_else(|| {
            groups.push((key, Allowed::default()));
            groups.len() - 1
        });
        groups[place].1.admit(graded);
    }
    groups
}
