//! Shapes put into classes that a property cannot tell apart.
//!
//! What a receiver decodes depends on the other hands only through its *role*: it is alone with its
//! named card, repeats an earlier receiver's, or is the first holder and some later seat is the next.
//! So a hand is summed up by what happens to it in each role, and by the cards that matter then.

use hashbrown::HashMap;

use super::Faults;
use super::judge::{Heard, Held, Round, hear, understand};
use super::shape::{Picked, Shape, shapes};
use super::stage::{Outline, Stage};
use crate::game::{CardSet, MAX_HAND, MAX_PLAYERS, Slot};
use crate::hat::{Action, Code, Kinds, Pick, Picks};

/// Past this many shapes for one hand, a code is not checked by classes.
const MAX_SHAPES: usize = 200_000;

/// Hands that behave alike.
#[derive(Clone, Debug)]
pub(super) struct Class {
    /// The pick, outline and cards of one member, which stands for all. Only the slots that a
    /// decoded value can name are filled.
    pub(super) pick: Pick,
    outline: Outline,
    cards: [Option<Held>; MAX_HAND],
    pub(super) gist: Gist,
    /// Each with its [`Shape::floor`], the lowest first.
    pub(super) shapes: Vec<(usize, Shape)>,
}

/// All that the members of a class have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Gist {
    /// The cards whose identity matters. A shared named card comes first.
    pub(super) pins: Vec<Held>,
    shared: bool,
    idle: bool,
    /// The value, where the sum is in question.
    value: u8,
    /// By role: how it fails, what it is told, and of which card.
    roles: Vec<(Faults, Action, Subject)>,
}

/// The card that an instruction is about, as far as that matters to other hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Nothing,
    Worthless,
    /// A place in `pins`, and whether it is said to be a duplicate.
    Pin(usize, bool),
}

impl Gist {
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
        let subject = match heard.card {
            Some(held) if duplicate || moves && !held.is_worthless() => {
                let place = self.pins.iter().position(|&pin| pin == held);
                let place = place.unwrap_or_else(|| {
                    self.pins.push(held);
                    self.pins.len() - 1
                });
                Subject::Pin(place, duplicate)
            }
            // Discarding a worthless card changes nothing that a later move depends on.
            Some(_) if moves && advice.action != Action::Discard => Subject::Worthless,
            _ => Subject::Nothing,
        };
        let acts = moves && subject != Subject::Nothing;
        let action = if acts { advice.action } else { Action::Nothing };
        let faults = understand(code, picks, code.values(picks)[steps], steps, heard);
        self.roles.push((faults, action, subject));
    }
}

#[derive(Default)]
struct Sorter {
    places: HashMap<Gist, usize>,
    classes: Vec<Class>,
}

impl Sorter {
    fn add(&mut self, stage: &Stage, gist: Gist, pick: Pick, (cards, shape): Part) {
        let Some(floor) = shape.floor(stage) else {
            return;
        };
        let place = *self.places.entry(gist).or_insert_with_key(|gist| {
            self.classes.push(Class {
                pick,
                outline: shape.outline,
                cards,
                gist: gist.clone(),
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
    pub(super) fn by_value(stage: &Stage, steps: usize) -> Vec<Self> {
        let mut sorter = Sorter::default();
        for (picked, shape) in shapes(stage, steps, stage.code.duplicates.is_some()) {
            let gist = Gist {
                value: picked.0.value,
                ..Gist::of(picked)
            };
            sorter.add(stage, gist, picked.0, (Default::default(), shape));
        }
        sorter.finish()
    }

    /// The hands at `steps`, by what their holders decode and do. `None` if there are too many,
    /// or the check is cancelled.
    pub(super) fn by_effect(stage: &Stage, steps: usize) -> Option<Vec<Self>> {
        let (code, players) = (stage.code, stage.players());
        let shares = code.duplicates.is_some() || code.meanings().any(|it| it.duplicate);
        let (mut sorter, mut room) = (Sorter::default(), MAX_SHAPES);
        for (picked, shape) in shapes(stage, steps, shares) {
            if stage.hook.is_cancelled() {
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
            let gist = |cards: &[Option<Held>; MAX_HAND]| {
                let mut gist = Gist {
                    idle,
                    ..Gist::of(picked)
                };
                for (picks, heard) in &roles {
                    let slot = heard.reading.advice.slot;
                    let card = slot.and_then(|slot| *cards.get(slot.index())?);
                    gist.add(code, picks, steps, &Heard { card, ..*heard });
                }
                gist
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
                    split(stage, part, slot, only, &gist, &mut finer);
                    room.checked_sub(finer.len())?;
                }
                parts = finer;
            }
            room = room.checked_sub(parts.len())?;
            for part in parts {
                sorter.add(stage, gist(&part.0), picked.0, part);
            }
        }
        Some(sorter.finish())
    }

    /// A size below which no table has a hand of this class.
    pub(super) fn floor(&self) -> usize {
        self.shapes[0].0
    }

    /// Whether some member may hold none of these faces.
    pub(super) fn can_avoid(&self, faces: CardSet) -> bool {
        let rest = !Kinds::faces(faces);
        (self.shapes.iter()).any(|(_, shape)| shape.slots.iter().all(|it| it.either().meets(&rest)))
    }
}

/// A shape, and a card of it for each slot that has been divided.
type Part = ([Option<Held>; MAX_HAND], Shape);

/// Divides a part by the gist that each card in `slot` gives it.
fn split(
    stage: &Stage,
    (cards, shape): Part,
    slot: usize,
    only: Option<Held>,
    gist: &impl Fn(&[Option<Held>; MAX_HAND]) -> Gist,
    parts: &mut Vec<Part>,
) {
    let allowed = shape.slots[slot].either();
    let fits = |&&held: &&Held| held.is_in(&allowed) && only.is_none_or(|only| only == held);
    let mut groups: Vec<(Gist, _, Kinds)> = Vec::new();
    for &held in stage.alphabet.iter().filter(fits) {
        let mut cards = cards;
        cards[slot] = Some(held);
        let gist = gist(&cards);
        match groups.iter_mut().find(|group| group.0 == gist) {
            Some(group) => group.2 = group.2 | held.kind(),
            None => groups.push((gist, cards, held.kind())),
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
pub(super) fn picks(classes: &[&Class]) -> Picks {
    let mut picks = Picks::default();
    for (pick, class) in picks[1..].iter_mut().zip(classes) {
        *pick = class.pick;
    }
    picks
}

/// The failures of `recovery`, `truth` and `safety` on every table with hands of these classes.
#[inline]
pub(super) fn effects(stage: &Stage, classes: &[&Class]) -> Faults {
    let (code, picks) = (stage.code, picks(classes));
    let values = code.values(&picks);
    let mut round = Round::new(stage.to_finish());
    let (mut faults, mut over) = (Faults::NONE, false);
    for (steps, class) in (1..MAX_PLAYERS).zip(classes) {
        let Outline { len, marks, idle } = class.outline;
        let advise = |value| code.advice(value, len, marks);
        let card = |slot: Slot| *class.cards.get(slot.index())?;
        let heard = hear(code, &picks, (steps, stage.players()), advise, card);
        faults |= understand(code, &picks, values[steps], steps, &heard);
        over |= idle;
        if !over && let Some((_, more)) = round.follow(code, steps, &heard) {
            faults |= more;
        }
    }
    faults
}
