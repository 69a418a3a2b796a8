//! Shapes put into classes that a property cannot tell apart.
//!
//! What a receiver decodes depends on the other hands only through its *role*: it is alone with its
//! named card, repeats an earlier receiver's, or is the first holder and some later seat is the next.
//! So a hand is summed up by what happens to it in each role, and by the cards that matter then.

use hashbrown::HashMap;

use super::domain::{Domain, Outline};
use super::shape::{Picked, Shape, shapes};
use crate::game::{CardSet, MAX_HAND, MAX_PLAYERS, Slot};
use crate::hat::{Action, Code, Kinds, Pick, Picks};
use crate::verify::Faults;
use crate::verify::clue::{Heard, Held, Round, hear, understand};

/// Past this many shapes for one hand, a code is not checked by classes.
const MAX_SHAPES: usize = 200_000;

/// Hands that behave alike.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// The pick, outline and cards of one member, which stands for all. Only the slots that a
    /// decoded value can name are filled.
    pub(crate) pick: Pick,
    outline: Outline,
    cards: [Option<Held>; MAX_HAND],
    pub(crate) signature: Signature,
    /// Each with its [`Shape::floor`], the lowest first.
    pub(crate) shapes: Vec<(usize, Shape)>,
}

/// All that the members of a class have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    /// The cards whose identity matters. A shared named card comes first.
    pub(crate) pins: Vec<Held>,
    shared: bool,
    idle: bool,
    /// The value, where the sum is checked.
    value: u8,
    /// By role: how it fails, what it is told, and of which card.
    roles: Vec<(Faults, Action, Target)>,
}

/// The card that an instruction is about, as far as that matters to other hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Target {
    Nothing,
    Worthless,
    /// A place in `pins`, and whether it is said to be a duplicate.
    Pin(usize, bool),
}

impl Signature {
    fn of((pick, shared): Picked) -> Self {
        Self {
            pins: shared.into_iter().collect(),
            shared: !pick.shared.is_empty(),
            ..Self::default()
        }
    }

    /// Adds what happens in one more role.
    fn add(&mut self, code: &Code, picks: &Picks, steps: usize, heard: &Heard) {
        let advice = heard.reading.advice;
        let duplicate = code.meaning(advice.value).is_some_and(|it| it.duplicate);
        let moves = !self.idle && advice.action.calls_for_a_move();
        let target = match heard.card {
            Some(held) if duplicate || moves && !held.is_worthless() => {
                let place = self.pins.iter().position(|&pin| pin == held);
                let place = place.unwrap_or_else(|| {
                    self.pins.push(held);
                    self.pins.len() - 1
                });
                Target::Pin(place, duplicate)
            }
            // Discarding a worthless card changes nothing that a later move depends on.
            Some(_) if moves && advice.action != Action::Discard => Target::Worthless,
            _ => Target::Nothing,
        };
        let acts = moves && target != Target::Nothing;
        let action = if acts { advice.action } else { Action::Nothing };
        let faults = understand(code, picks, code.values(picks)[steps], steps, heard);
        self.roles.push((faults, action, target));
    }
}

#[derive(Default)]
struct Classifier {
    places: HashMap<Signature, usize>,
    classes: Vec<Class>,
}

impl Classifier {
    fn add(&mut self, domain: &Domain, signature: Signature, pick: Pick, (cards, shape): Part) {
        let Some(floor) = shape.floor(domain) else {
            return;
        };
        let place = *self
            .places
            .entry(signature)
            .or_insert_with_key(|signature| {
                self.classes.push(Class {
                    pick,
                    outline: shape.outline,
                    cards,
                    signature: signature.clone(),
                    shapes: Vec::new(),
                });
                self.classes.len() - 1
            });
        self.classes[place].shapes.push((floor, shape));
    }

    /// The classes, those of the smallest tables first.
    fn finish(mut self) -> Vec<Class> {
        (self.classes.iter_mut()).for_each(|class| class.shapes.sort_by_key(|it| it.0));
        self.classes.sort_by_key(Class::floor);
        self.classes
    }
}

impl Class {
    /// The hands at `steps`, by what they add to the sum.
    pub(crate) fn by_value(domain: &Domain, steps: usize) -> Vec<Self> {
        let mut classifier = Classifier::default();
        for (picked, shape) in shapes(domain, steps, domain.code.duplicates.is_some()) {
            let signature = Signature {
                value: picked.0.value,
                ..Signature::of(picked)
            };
            classifier.add(domain, signature, picked.0, (Default::default(), shape));
        }
        classifier.finish()
    }

    /// The hands at `steps`, by what their holders decode and do. `None` if there are too many,
    /// or the check is cancelled.
    pub(crate) fn by_effect(domain: &Domain, steps: usize) -> Option<Vec<Self>> {
        let (code, players) = (domain.code, domain.players());
        let shares = code.duplicates.is_some() || code.meanings().any(|it| it.duplicate);
        let (mut classifier, mut room) = (Classifier::default(), MAX_SHAPES);
        for (picked, shape) in shapes(domain, steps, shares) {
            if domain.hook.is_cancelled() {
                return None;
            }
            let Outline { len, marks, idle } = shape.outline;
            let partners = (1..players).filter(|&it| it != steps && picked.1.is_some());
            let roles: Vec<_> = (partners.chain([steps]))
                .map(|partner| {
                    let mut picks = Picks::default();
                    (picks[partner], picks[steps]) = (picked.0, picked.0);
                    let advise = |value| code.advice(value, len, marks);
                    (
                        picks,
                        hear(code, &picks, (steps, players), advise, |_| None),
                    )
                })
                .collect();
            let signature = |cards: &[Option<Held>; MAX_HAND]| {
                let mut signature = Signature {
                    idle,
                    ..Signature::of(picked)
                };
                for (picks, heard) in &roles {
                    let slot = heard.reading.advice.slot;
                    let card = slot.and_then(|slot| *cards.get(slot.index())?);
                    signature.add(code, picks, steps, &Heard { card, ..*heard });
                }
                signature
            };

            let mut parts = vec![([None; MAX_HAND], shape)];
            let is_read = |&slot: &usize| {
                (roles.iter()).any(|role| role.1.reading.advice.slot == Some(Slot::new(slot)))
            };
            for slot in (0..len).filter(is_read) {
                let named = picked.0.named.is_some_and(|it| it.1.index() == slot);
                let only = picked.1.filter(|_| named);
                let mut finer = Vec::new();
                for part in parts {
                    split(domain, part, slot, only, &signature, &mut finer);
                    room.checked_sub(finer.len())?;
                }
                parts = finer;
            }
            room = room.checked_sub(parts.len())?;
            for part in parts {
                classifier.add(domain, signature(&part.0), picked.0, part);
            }
        }
        Some(classifier.finish())
    }

    /// A size below which no table has a hand of this class.
    pub(crate) fn floor(&self) -> usize {
        self.shapes[0].0
    }

    /// Whether some member may hold none of these faces.
    pub(crate) fn can_avoid(&self, faces: CardSet) -> bool {
        let rest = !Kinds::faces(faces);
        (self.shapes.iter()).any(|(_, shape)| shape.slots.iter().all(|it| it.either().meets(&rest)))
    }
}

/// A shape, and a card of it for each slot that has been divided.
type Part = ([Option<Held>; MAX_HAND], Shape);

/// Divides a part by the signature that each card in `slot` gives it.
fn split(
    domain: &Domain,
    (cards, shape): Part,
    slot: usize,
    only: Option<Held>,
    signature: &impl Fn(&[Option<Held>; MAX_HAND]) -> Signature,
    parts: &mut Vec<Part>,
) {
    let allowed = shape.slots[slot].either();
    let fits = |&&held: &&Held| held.is_in(&allowed) && only.is_none_or(|only| only == held);
    let mut groups: Vec<(Signature, _, Kinds)> = Vec::new();
    for &held in domain.cards.iter().filter(fits) {
        let mut cards = cards;
        cards[slot] = Some(held);
        let signature = signature(&cards);
        match groups.iter_mut().find(|group| group.0 == signature) {
            Some(group) => group.2 = group.2 | held.kind(),
            None => groups.push((signature, cards, held.kind())),
        }
    }
    parts.extend(groups.into_iter().map(|(_, cards, kinds)| {
        let mut shape = shape.clone();
        shape.slots[slot] = shape.slots[slot].within(kinds);
        (cards, shape)
    }));
}

/// The picks of one class for each receiver, from LH1 on.
#[inline]
pub(crate) fn picks(classes: &[&Class]) -> Picks {
    let mut picks = Picks::default();
    for (pick, class) in picks[1..].iter_mut().zip(classes) {
        *pick = class.pick;
    }
    picks
}

/// The failures of `recovery`, `truth` and `safety` on every table with hands of these classes.
#[inline]
pub(crate) fn effects(domain: &Domain, classes: &[&Class]) -> Faults {
    let (code, picks) = (domain.code, picks(classes));
    let values = code.values(&picks);
    let mut round = Round::new(domain.to_finish());
    let (mut faults, mut over) = (Faults::EMPTY, false);
    for (steps, class) in (1..MAX_PLAYERS).zip(classes) {
        let Outline { len, marks, idle } = class.outline;
        let advise = |value| code.advice(value, len, marks);
        let card = |slot: Slot| *class.cards.get(slot.index())?;
        let heard = hear(code, &picks, (steps, domain.players()), advise, card);
        faults |= understand(code, &picks, values[steps], steps, &heard);
        over |= idle;
        if !over && let Some((_, more)) = round.follow(code, steps, &heard) {
            faults |= more;
        }
    }
    faults
}
