//! The short phrases in a code file, such as `spare 2-4` or `5 + slot`.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::formats::text::excerpt;
use crate::game::{Card, CardSet, Clue, MAX_PLAYERS, Rank, Suit};
use crate::hat::in_turn::{Phrase, Traits};
use crate::hat::{Add, ClueSet, Kinds, Signal, Status};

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
        let nearest = nearest(text, names.iter().copied());
        format!(
            "{:?} is none of: {}{nearest}",
            excerpt(text),
            names.join(", ")
        )
    })
}

/// The end of a message, which names the valid word that is most like the one typed.
pub(super) fn nearest<'a>(typed: &str, valid: impl Iterator<Item = &'a str>) -> String {
    let typed = excerpt(typed);
    let likeness = |word: &str| strsim::jaro_winkler(&typed, word);
    let nearest = valid.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest.map_or(String::new(), |word| format!("; the nearest is {word:?}"))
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

/// `3`, `2-4` or `11 10 9`.
pub(super) fn numbers(text: &str, within: RangeInclusive<u8>) -> Result<Vec<u8>, String> {
    let text = Vec::from_iter(text.split('-').map(str::trim)).join("-");
    let mut numbers = Vec::new();
    for word in list(&text).chain(text.trim_matches([' ', ',']).is_empty().then_some("")) {
        numbers.extend(range(word, within.clone())?);
    }
    match numbers.is_empty() {
        true => Err(format!("{:?} is no number", excerpt(&text))),
        false => Ok(numbers),
    }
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

/// `LH1: 1 2 red rank colour`, or `LH1 LH2: rank touching, 2-5 missing`. Anyone is seat 0.
pub(super) fn clues(text: &str) -> Result<Vec<(u8, Signal)>, String> {
    let form = "a row of clues names a seat and its clues, as in \"LH1: 1 2 3 red yellow\"";
    let (to, clues) = text.split_once(':').ok_or(form)?;
    let seats = match to.trim() {
        word if word.starts_with('a') => vec![one_of(word, &[("anyone", 0)])?],
        word if !word.contains("lh") || word.rfind("lh") == Some(0) => vec![seat(word)?],
        several => list(several).map(seat).collect::<Result<_, _>>()?,
    };
    let mut signals = Vec::new();
    for word in list(clues) {
        let touches = [("touching", true), ("missing", false)]
            .into_iter()
            .find(|it| it.0 == word);
        match (touches, signals.last_mut()) {
            (None, _) => signals.push(signal(word)?),
            (Some(_), None | Some(Signal::Among(_, Some(_)))) => {
                return Err(format!(
                    "{word:?} must follow a clue, as in \"rank {word}\""
                ));
            }
            (Some((_, touches)), Some(last)) => {
                *last = Signal::Among(ClueSet::of(|it| last.allows(it)), Some(touches))
            }
        }
    }
    Ok(seats
        .iter()
        .flat_map(|&seat| signals.iter().map(move |&it| (seat, it)))
        .take(1 << 10)
        .collect())
}

fn signal(word: &str) -> Result<Signal, String> {
    Ok(
        match (word, suit(word), range(word, 1..=Rank::COUNT as u8)) {
            ("rank", ..) => Signal::AnyRank,
            ("colour" | "color", ..) => Signal::AnyColour,
            ("any", ..) => Signal::Among(ClueSet::of(|_| true), None),
            (_, Some(suit), _) => Signal::Exactly(Clue::Colour(suit.index() as u8)),
            (.., Ok(ranks)) if ranks.len() == 1 => Signal::Exactly(Clue::Rank(*ranks.start())),
            (.., Ok(ranks)) => Signal::Among(
                ClueSet::of(|it| matches!(it, Clue::Rank(rank) if ranks.contains(&rank))),
                None,
            ),
            _ => {
                let words = ["rank", "colour", "any", "touching", "missing"]
                    .into_iter()
                    .chain(COLOURS);
                let nearest = nearest(
                    word,
                    words.filter(|_| word.starts_with(char::is_alphabetic)),
                );
                return Err(format!(
                    "{:?} is no clue: use 1 to 5, r y g b p m, rank or colour{nearest}",
                    excerpt(word)
                ));
            }
        },
    )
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

/// The words for a card that an earlier clue has called.
pub(super) const CALLS: [(&str, usize); 3] = [
    ("to discard", Traits::TO_DISCARD),
    ("to hold", Traits::TO_HOLD),
    ("called", Traits::TO_DISCARD | Traits::TO_HOLD),
];

/// The words for traits. A card fits one if it has any of its traits.
const TRAITS: [(&str, usize); 8] = [
    ("twin", Traits::TWIN),
    ("repeat", Traits::REPEAT),
    ("sole", Traits::SOLE),
    ("taken", Traits::TAKEN),
    ("elsewhere", Traits::ELSEWHERE),
    ("to-discard", CALLS[0].1),
    ("to-hold", CALLS[1].1),
    CALLS[2],
];

/// The word for one of these traits.
pub(super) fn trait_word(traits: usize) -> Option<&'static str> {
    TRAITS.iter().find(|it| it.1 & traits != 0).map(|it| it.0)
}

/// The cards that fit a phrase such as `worthless or spare not 1`. Words side by side must all hold.
pub(super) fn phrase(text: &str) -> Result<Phrase, String> {
    let joined = text
        .replace("to discard", "to-discard")
        .replace("to hold", "to-hold");
    let words: Vec<_> = list(&joined).filter(|&word| word != "and").collect();
    let mut none = Phrase::new(|_| Kinds::ANY);
    for choice in words.split(|&word| word == "or") {
        if choice.last().is_none_or(|&word| word == "not") {
            return Err(format!("a word is missing in {:?}", excerpt(text)));
        }
        let (mut all, mut negated) = (Phrase::new(|_| Kinds::ANY), false);
        for &word in choice {
            if word != "not" {
                let cards = feature(word)?;
                all = all.and(&if negated { cards.not() } else { cards });
            }
            negated = word == "not" && !negated;
        }
        if all.is_empty() {
            let choice = excerpt(&choice.join(" "));
            return Err(format!(
                "no card is all of {choice:?}: put `or` between choices"
            ));
        }
        none = none.and(&all.not());
    }
    Ok(none.not())
}

fn feature(word: &str) -> Result<Phrase, String> {
    let features = [
        ("any", Kinds::ANY),
        ("playable", Kinds::playable()),
        ("later", Kinds::status(Status::Later)),
        ("needed", !Kinds::worthless()),
        ("played", Kinds::status(Status::Played)),
        ("cut-off", Kinds::status(Status::CutOff)),
        ("worthless", Kinds::worthless()),
        ("trash", Kinds::worthless()),
        ("spare", Kinds::spare()),
        ("critical", Kinds::critical()),
    ];
    let parts = word
        .split(['-', '_'])
        .filter(|it| !it.is_empty() || word.starts_with(|it: char| it.is_ascii_digit()));
    let word = &*Vec::from_iter(parts).join("-");
    let kinds = if let Some((_, traits)) = TRAITS.iter().find(|it| it.0 == word) {
        return Ok(Phrase::new(|has| {
            if has & traits == 0 {
                Kinds::NONE
            } else {
                Kinds::ANY
            }
        }));
    } else if let Some(suit) = suit(word) {
        Kinds::faces(CardSet::of_suit(suit))
    } else if let Ok(card) = word.parse::<Card>() {
        Kinds::faces(CardSet::of(card))
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        Kinds::ranks(range(word, 1..=Rank::COUNT as u8)?)
    } else if let Some((_, kinds)) = features.iter().find(|it| it.0 == word) {
        *kinds
    } else {
        let names = Vec::from_iter(features.iter().map(|it| it.0).chain(TRAITS.map(|it| it.0)));
        let nearest = nearest(word, names.iter().copied().chain(COLOURS));
        return Err(format!(
            "{:?} is none of: {}, a rank, a suit or a card{nearest}",
            excerpt(word),
            names.join(", ")
        ));
    };
    Ok(Phrase::new(|_| kinds))
}
