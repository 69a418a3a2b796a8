//! The short phrases in a code file, such as `spare 2-4` or `5 + slot`.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::formats::text::excerpt;
use crate::game::{Card, CardSet, Clue, MAX_HAND, MAX_PLAYERS, Rank, Slot, Suit};
use crate::hat::{Add, Age, Kinds, Place, Signal, Status};

/// A phrase in lower case. A number or a list reads as it would between quotes.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Words(String);

impl TryFrom<toml::Value> for Words {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        Ok(Self(match value {
            toml::Value::String(text) => text.trim().to_lowercase().replace('–', "-"),
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Array(items) => {
                let items = items.into_iter().map(|item| Ok(Self::try_from(item)?.0));
                items.collect::<Result<Vec<_>, String>>()?.join(", ")
            }
            other => return Err(format!("expected text or a whole number, not {other}")),
        }))
    }
}

impl Words {
    pub(super) fn text(&self) -> &str {
        &self.0
    }
}

pub(super) const STEPS: [(&str, Add); 4] = [
    ("slot", Add::Slot),
    ("rank", Add::Rank),
    ("suit", Add::Suit),
    ("card", Add::Card),
];

const COLOURS: [&str; Suit::COUNT] = ["red", "yellow", "green", "blue", "purple", "multi"];

pub(super) fn list(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|c: char| c.is_whitespace() || c == ',')).filter(|word| !word.is_empty())
}

pub(super) fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let spaced = text.replace(['-', '_'], " ");
    let chosen = choices
        .iter()
        .find(|(name, _)| list(name).eq(list(&spaced)));
    chosen.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        format!("{:?} is none of: {}", excerpt(text), names.join(", "))
    })
}

pub(super) fn number(text: &str, within: RangeInclusive<u8>) -> Result<u8, String> {
    let number = text.trim().parse().ok().filter(|it| within.contains(it));
    number.ok_or_else(|| {
        let (least, most) = within.into_inner();
        format!("{:?} is not a number from {least} to {most}", excerpt(text))
    })
}

/// `3` or `2-4`.
pub(super) fn range(text: &str, within: RangeInclusive<u8>) -> Result<RangeInclusive<u8>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let first = number(first, within.clone())?;
    Ok(first..=number(last, first..=*within.end())?)
}

fn suit(word: &str) -> Option<Suit> {
    let named = |&i: &usize| word == COLOURS[i] || word.chars().eq([Suit::new(i).letter()]);
    (0..Suit::COUNT).find(named).map(Suit::new)
}

fn seat(word: &str) -> Result<u8, String> {
    let word = word.trim();
    number(word.trim_start_matches("lh"), 1..=MAX_PLAYERS as u8 - 1)
        .map_err(|_| format!("{:?} is not a seat from LH1 to LH5", excerpt(word)))
}

/// `LH1 LH3`, as a mask of steps.
pub(super) fn seats(text: &str) -> Result<u8, String> {
    list(text).try_fold(0, |mask, word| Ok(mask | 1 << seat(word)?))
}

/// `LH1: 1 2 red rank colour`.
pub(super) fn clues(text: &str) -> Result<(u8, Vec<Signal>), String> {
    let form = "a row of clues names a seat and its clues, as in \"LH1: 1 2 3 red yellow\"";
    let (to, clues) = text.split_once(':').ok_or(form)?;
    let signal = |word: &str| match (word, suit(word), number(word, 1..=Rank::COUNT as u8)) {
        ("rank", ..) => Ok(Signal::AnyRank),
        ("colour" | "color", ..) => Ok(Signal::AnyColour),
        (_, Some(suit), _) => Ok(Signal::Exactly(Clue::Colour(suit.index() as u8))),
        (.., Ok(rank)) => Ok(Signal::Exactly(Clue::Rank(rank))),
        _ => Err(format!(
            "{:?} is no clue: use 1 to 5, r y g b p m, rank or colour",
            excerpt(word)
        )),
    };
    Ok((
        seat(to)?,
        list(clues).map(signal).collect::<Result<_, _>>()?,
    ))
}

/// `7`, `slot` or `5 + slot`.
pub(super) fn value(text: &str, most: u8) -> Result<(u8, Add), String> {
    let is_number = |term: &&str| !term.starts_with(char::is_alphabetic);
    let (numbers, steps): (Vec<_>, Vec<_>) = text.split('+').map(str::trim).partition(is_number);
    if numbers.len() > 1 || steps.len() > 1 {
        return Err("a value is a number plus at most one of slot, rank, suit and card".into());
    }
    Ok((
        numbers.first().map_or(Ok(0), |it| number(it, 0..=most))?,
        steps
            .first()
            .map_or(Ok(Add::Nothing), |it| one_of(it, &STEPS))?,
    ))
}

/// `slot 2`, `oldest`, `newest unmarked` or `none`.
pub(super) fn place(text: &str) -> Result<Place, String> {
    if let Some(slot) = text.strip_prefix("slot") {
        return number(slot, 0..=MAX_HAND as u8 - 1).map(|it| Place::Slot(Slot::new(it.into())));
    }
    let places = [
        ("slot 0", Place::Slot(Slot::new(0))),
        ("oldest", Place::Slot(Slot::new(0))),
        ("oldest unmarked", Place::Unmarked(Age::Oldest)),
        ("newest unmarked", Place::Unmarked(Age::Newest)),
        ("none", Place::Nowhere),
    ];
    one_of(text, &places)
}

/// The cards that fit a phrase such as `worthless or spare not 1`: those held once, and those that
/// the hand holds again. Words side by side must all hold.
pub(super) fn filter(text: &str) -> Result<[Kinds; 2], String> {
    let words: Vec<_> = list(text).filter(|&word| word != "and").collect();
    let mut any = [Kinds::NONE; 2];
    for choice in words.split(|&word| word == "or") {
        if choice.last().is_none_or(|&word| word == "not") {
            return Err(format!("a word is missing in {:?}", excerpt(text)));
        }
        let (mut all, mut negated) = ([Kinds::ANY; 2], false);
        for &word in choice {
            if word != "not" {
                let kinds = feature(word)?.map(|kinds| if negated { !kinds } else { kinds });
                all = [all[0] & kinds[0], all[1] & kinds[1]];
            }
            negated = word == "not" && !negated;
        }
        if all == [Kinds::NONE; 2] {
            let choice = excerpt(&choice.join(" "));
            return Err(format!(
                "no card is all of {choice:?}: put `or` between choices"
            ));
        }
        any = [any[0] | all[0], any[1] | all[1]];
    }
    Ok(any)
}

fn feature(word: &str) -> Result<[Kinds; 2], String> {
    let features = [
        ("any", Kinds::ANY),
        ("playable", Kinds::playable()),
        ("later", Kinds::status(Status::Later)),
        ("needed", !Kinds::worthless()),
        ("played", Kinds::status(Status::Played)),
        ("cut off", Kinds::status(Status::CutOff)),
        ("worthless", Kinds::worthless()),
        ("spare", Kinds::spare()),
        ("critical", Kinds::critical()),
    ];
    let kinds = if word == "twin" {
        return Ok([Kinds::NONE, Kinds::ANY]);
    } else if let Some(suit) = suit(word) {
        Kinds::faces(CardSet::of_suit(suit))
    } else if let Ok(card) = word.parse::<Card>() {
        Kinds::faces(CardSet::of(card))
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        Kinds::ranks(range(word, 1..=Rank::COUNT as u8)?)
    } else {
        one_of(word, &features).map_err(|cause| {
            cause.replace("cut off,", "cut-off,") + ", twin, a rank, a suit or a card"
        })?
    };
    Ok([kinds; 2])
}
