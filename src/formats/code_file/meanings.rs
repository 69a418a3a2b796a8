//! `[[meaning]]`: what a value tells its holder.

use serde::Deserialize;
use toml::Spanned;

use super::field::{Dialect, Field, MAX_NUMBER, Mistake, Needs, at, optional, require, text};
use super::words::{self, one_of};
use crate::game::{CardSet, MAX_HAND, Slot};
use crate::hat::{Action, Add, Age, Kinds, Meaning, Place};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MeaningFields {
    values: Field,
    card: Option<Field>,
    step: Option<Field>,
    is: Option<Field>,
    #[serde(rename = "do")]
    action: Option<Field>,
    duplicate: Option<Spanned<bool>>,
}

/// By value: its meaning, and the claim in the file's words.
pub(super) type Meanings = Vec<Option<(Meaning, String)>>;

/// The slot with this many before it, in the order in which the file counts.
fn slot(dialect: Dialect, before: u8) -> Place {
    match dialect.from_newest {
        true => Place::FromNewest {
            number: before + 1,
            size: 0,
        },
        false => Place::Slot(Slot::new(before.into())),
    }
}

/// `slot 2`, `slot 1 3-5`, `open 1-3`, `oldest`, `newest unmarked` or `none`.
fn places(text: &str, dialect: Dialect) -> Result<Vec<Place>, String> {
    let from = |first: u8, numbers: &str| {
        let numbers = words::numbers(numbers, first..=first + MAX_HAND as u8 - 1)?;
        Ok::<_, String>(numbers.into_iter().map(move |it| it - first))
    };
    if let Some(numbers) = text.strip_prefix("slots").or(text.strip_prefix("slot")) {
        return Ok(from(dialect.from_newest.into(), numbers)?
            .map(|it| slot(dialect, it))
            .collect());
    } else if let Some(numbers) = text.strip_prefix("open") {
        dialect.allows("an open card", Needs::InTurn)?;
        return Ok(from(1, numbers)?.map(Place::Open).collect());
    }
    let places = [
        ("slot 0", Place::Slot(Slot::new(0))),
        ("oldest", Place::Slot(Slot::new(0))),
        ("oldest unmarked", Place::Unmarked(Age::Oldest)),
        ("newest unmarked", Place::Unmarked(Age::Newest)),
        ("none", Place::Nowhere),
        ("newest", Place::FromNewest { number: 1, size: 0 }),
        ("open 1", Place::Open(0)),
    ];
    let place = one_of(text, &places)?;
    match place {
        Place::Unmarked(_) => dialect.allows("an unmarked card", Needs::AtOnce),
        Place::FromNewest { .. } => dialect.allows("the newest card", Needs::Version2),
        _ => Ok(()),
    }?;
    Ok(vec![place])
}

impl MeaningFields {
    pub(super) fn add_to(&self, meanings: &mut Meanings, dialect: Dialect) -> Result<(), Mistake> {
        dialect.key("step", self.step.as_ref(), Needs::AtOnce)?;
        dialect.key("duplicate", self.duplicate.as_ref(), Needs::AtOnce)?;
        let values = at(&self.values, |it| words::numbers(it.text(), 0..=MAX_NUMBER))?;
        let says_clue = dialect.is_version_2 && text(&self.action) == "clue";
        let places = optional(&self.card, |it| {
            let places = places(it.text(), dialect)?;
            let cause = format!(
                "{} cards for {} values: name one card, or one for each",
                places.len(),
                values.len()
            );
            require([1, values.len()].contains(&places.len()), cause).map(|()| places)
        })?;
        let places = places.or(says_clue.then(|| vec![Place::Nowhere]));
        let step = optional(&self.step, |it| {
            let step = one_of(it.text(), &words::STEPS)?;
            let cause =
                "give `card` with a step of rank, suit or card, and not with a step of slot";
            require((step == Add::Slot) == places.is_none(), cause).map(|()| step)
        })?;
        let step = step.unwrap_or(places.as_ref().map_or(Add::Slot, |_| Add::Nothing));
        let claim = optional(&self.is, |it| {
            let phrase = words::phrase(it.text())?;
            match words::trait_word(phrase.reads()) {
                Some("twin") => Err("a meaning cannot speak of twins".into()),
                Some(word) => Err(format!("a meaning cannot say {word:?}")),
                None => Ok(phrase.0[0]),
            }
        })?;
        use Action::{Discard, Duplicate, Hold, Nothing, Play};
        let mut actions = [Play, Discard, Hold, Duplicate, Nothing]
            .map(|it| (it.name(), it))
            .to_vec();
        actions.extend(dialect.is_version_2.then_some(("clue", Nothing)));
        let action = optional(&self.action, |it| match one_of(it.text(), &actions)? {
            Duplicate => dialect
                .allows("a duplicate", Needs::AtOnce)
                .map(|()| Duplicate),
            other => Ok(other),
        });
        let action = action?.unwrap_or_default();

        at(&self.values, |_| {
            for (i, value) in (0..).zip(values) {
                let fits =
                    |&card: &_| step.of(Slot::new(i.into()), card) == i || step == Add::Nothing;
                let faces: CardSet = CardSet::ALL.iter().filter(fits).collect();
                require(
                    !faces.is_empty() && (step != Add::Slot || usize::from(i) < MAX_HAND),
                    format!("value {value} is one step too far: no slot, rank or suit is left"),
                )?;
                let meaning = Meaning {
                    place: places
                        .as_ref()
                        .map_or(slot(dialect, i), |it| it[usize::from(i) % it.len()]),
                    kinds: claim.unwrap_or(Kinds::ANY) & Kinds::faces(faces),
                    duplicate: self
                        .duplicate
                        .as_ref()
                        .map_or(action == Duplicate, |it| *it.get_ref()),
                    action,
                };
                let told = match (step, faces.first()) {
                    (Add::Rank, Some(card)) => card.rank().number().to_string(),
                    (Add::Suit, Some(card)) => card.suit().letter().to_string(),
                    (Add::Card, Some(card)) => card.to_string(),
                    _ => String::new(),
                };
                let claim = format!("{} {told}", text(&self.is)).trim().to_owned();
                meanings.resize(meanings.len().max(usize::from(value) + 1), None);
                let earlier = meanings[usize::from(value)].replace((meaning, claim));
                require(
                    earlier.is_none(),
                    format!("value {value} has a meaning already"),
                )?;
            }
            Ok(())
        })
    }
}
