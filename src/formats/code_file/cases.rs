//! `[[case]]`: from a hand to its value.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::field::{
    Dialect, Field, MAX_CASES, MAX_NUMBER, Mistake, Needs, at, chosen, optional, require, text,
};
use super::words::{self, one_of};
use crate::game::{CardSet, Rank};
use crate::hat::in_turn::{Choice, Phrase, Traits, Value};
use crate::hat::{Action, Add, Age, Case, Kinds, Prefer, Whose};

pub(crate) const PREFERENCES: [(&str, Prefer); 4] = [
    ("lowest rank", Prefer::LowRank),
    ("highest rank", Prefer::HighRank),
    ("lowest card", Prefer::LowCard),
    ("highest card", Prefer::HighCard),
];

pub(super) const AGES: [(&str, Age); 2] = [("oldest", Age::Oldest), ("newest", Age::Newest)];

/// A case or a free rule in its file's own words, for a sheet.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Wording {
    pub(crate) name: String,
    #[serde(rename = "if")]
    pub(crate) condition: String,
    pub(crate) when: String,
    pub(crate) prefer: String,
    pub(crate) value: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct CaseFields {
    name: Option<String>,
    when: Field,
    pub(super) value: Field,
    prefer: Option<Field>,
    age: Option<Field>,
    marked: Option<Spanned<bool>>,
    elsewhere: Option<Spanned<bool>>,
    seats: Option<Field>,
    #[serde(alias = "last_token_seats")]
    last_token_seats: Option<Field>,
    shared: Option<Spanned<bool>>,
    unless: Option<Field>,
}

/// The cards of a phrase, which may ask for these traits of a card at most.
pub(super) fn phrase(text: &str, dialect: Dialect, is_free: bool) -> Result<Phrase, String> {
    let phrase = words::phrase(text)?;
    if let Some(word) = words::trait_word(phrase.reads() & !Traits::TWIN) {
        dialect.allows(&format!("the word {word:?}"), Needs::InTurn)?;
    }
    let cause = "\"elsewhere\" is only for a free rule, since a responder cannot see every hand";
    require(is_free || phrase.reads() & Traits::ELSEWHERE == 0, cause).map(|()| phrase)
}

/// The cards of `when` in groups, best first, each with the preference that is left within it.
pub(super) fn groups(
    when: Phrase,
    prefer: &Option<Field>,
    dialect: Dialect,
    is_free: bool,
) -> Result<Vec<(Phrase, Prefer)>, Mistake> {
    let read = |text: &str| {
        let single = one_of(text, &PREFERENCES);
        if single.is_ok() || !dialect.is_version_2 {
            return Ok(vec![(when.clone(), single?)]);
        }
        let (items, mut groups) = (
            Vec::from_iter(text.split(',').map(str::trim)),
            vec![when.clone()],
        );
        for (place, item) in items.iter().enumerate() {
            let parts = match one_of(item, &PREFERENCES) {
                Ok(prefer) if place + 1 == items.len() => {
                    return Ok(groups.into_iter().map(|it| (it, prefer)).collect());
                }
                Ok(prefer @ (Prefer::LowRank | Prefer::HighRank)) => {
                    let mut ranks = Vec::from_iter(
                        (1..=Rank::COUNT as u8).map(|it| CardSet::of_rank(Rank::new(it))),
                    );
                    ranks.sort_by_key(|it| it.first().map(|card| prefer.place(card)));
                    Vec::from_iter(
                        ranks
                            .into_iter()
                            .map(|it| Phrase::new(|_| Kinds::faces(it))),
                    )
                }
                Ok(_) => {
                    return Err(format!(
                        "nothing can follow {item:?}, which leaves no tie but age"
                    ));
                }
                Err(cause) if item.starts_with("lo") || item.starts_with("hi") => {
                    return Err(cause);
                }
                Err(_) if AGES.iter().any(|it| it.0 == *item) => {
                    return Err(format!("write age = {item:?} for that"));
                }
                Err(_) => phrase(item, dialect, is_free).map(|it| vec![it.clone(), it.not()])?,
            };
            groups = Vec::from_iter(
                groups
                    .iter()
                    .flat_map(|group| parts.iter().map(|it| group.and(it)))
                    .filter(|it| !it.is_empty()),
            );
            require(
                groups.len() <= MAX_CASES,
                "these preferences make too many groups of cards",
            )?;
        }
        Ok(groups.into_iter().map(|it| (it, Prefer::Nothing)).collect())
    };
    Ok(optional(prefer, |it| read(it.text()))?.unwrap_or(vec![(when.clone(), Prefer::Nothing)]))
}

/// `prefer`, and then `age`.
pub(super) fn tie_breaks(prefer: &Option<Field>, age: &Option<Field>) -> String {
    let age = Some(text(age))
        .filter(|it| !it.is_empty())
        .unwrap_or("oldest");
    Vec::from_iter([text(prefer), age].into_iter().filter(|it| !it.is_empty())).join(", ")
}

impl CaseFields {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.when.get_ref().text())
    }

    /// One for each group of its preferences.
    pub(super) fn choices(&self, dialect: Dialect) -> Result<Vec<Choice>, Mistake> {
        dialect.key("marked", self.marked.as_ref(), Needs::AtOnce)?;
        dialect.key("elsewhere", self.elsewhere.as_ref(), Needs::AtOnce)?;
        dialect.key("shared", self.shared.as_ref(), Needs::AtOnce)?;
        dialect.key(
            "last-token-seats",
            self.last_token_seats.as_ref(),
            Needs::AtOnce,
        )?;
        dialect.key("unless", self.unless.as_ref(), Needs::InTurn)?;
        let when = at(&self.when, |it| phrase(it.text(), dialect, false))?;
        let value = at(&self.value, |it| value(it.text(), dialect))?;
        let groups = groups(when, &self.prefer, dialect, false)?;
        let receivers = optional(&self.seats, |it| words::seats(it.text()))?.unwrap_or(Case::ALL);
        let age = chosen(&self.age, &AGES)?.unwrap_or(Age::Oldest);
        let unless = chosen(&self.unless, &words::CALLS)?.unwrap_or(0);
        let choice = |(phrase, prefer)| Choice {
            name: self.name().into(),
            phrase,
            value,
            prefer,
            age,
            receivers,
            unless,
        };
        Ok(groups.into_iter().map(choice).collect())
    }

    /// The same for a code that is decoded at once.
    pub(super) fn cases(&self, dialect: Dialect, whose: Whose) -> Result<Vec<Case>, Mistake> {
        let choices = self.choices(dialect)?;
        let elsewhere = optional(&self.elsewhere, |&wanted| {
            let cause = "`elsewhere` needs `reads` at the top of the file, to say which hands";
            require(whose != Whose::default(), cause).map(|()| wanted)
        })?;
        let on_last_token = optional(&self.last_token_seats, |it| words::seats(it.text()))?;
        let case = |choice: Choice| {
            let Value::Sum(base, add) = choice.value else {
                return None;
            };
            Some(Case {
                twin_kinds: choice.phrase.0[Traits::TWIN],
                marked: self.marked.as_ref().map(|it| *it.get_ref()),
                elsewhere,
                receivers: [choice.receivers, on_last_token.unwrap_or(choice.receivers)],
                prefer: choice.prefer,
                age: choice.age,
                add,
                shared: self.shared.as_ref().is_some_and(|it| *it.get_ref()),
                ..Case::new(&choice.name, choice.phrase.0[0], base)
            })
        };
        Ok(choices.into_iter().filter_map(case).collect())
    }

    pub(super) fn wording(&self) -> Wording {
        let flag = |field: &Option<Spanned<bool>>, yes: &str, no: &str| {
            field
                .as_ref()
                .map(|it| if *it.get_ref() { yes } else { no }.to_owned())
        };
        let of = |field: &Option<Field>, words: &str| {
            field
                .as_ref()
                .map(|_| words.replace("{}", text(field)).replace("lh", "LH"))
        };
        let limits = [
            of(&self.seats, "for {}"),
            of(&self.last_token_seats, "on the last token, for {}"),
            of(&self.unless, "no card in the hand is {}"),
            flag(&self.marked, "the card is marked", "the card is not marked"),
            flag(
                &self.elsewhere,
                "another hand holds a copy",
                "no other hand holds a copy",
            ),
        ];
        Wording {
            name: self.name().into(),
            condition: Vec::from_iter(limits.into_iter().flatten()).join("; "),
            when: self.when.get_ref().text().into(),
            prefer: tie_breaks(&self.prefer, &self.age),
            value: self.value.get_ref().text().into(),
        }
    }
}

/// `7`, `slot`, `5 + slot`, or a move whose value the meanings give.
fn value(text: &str, dialect: Dialect) -> Result<Value, String> {
    let moves =
        [Action::Play, Action::Discard, Action::Hold].map(|it| (it.name(), Value::Says(it)));
    if let Ok(says) = one_of(text, &moves) {
        return dialect
            .allows(&format!("the value {text:?}"), Needs::InTurn)
            .map(|()| says);
    }
    let sum = words::value(text, MAX_NUMBER);
    if sum.is_err() && dialect.in_turn && text.chars().all(char::is_alphabetic) {
        return one_of(
            text,
            &[&moves[..], &[("slot", Value::Sum(0, Add::Slot))]].concat(),
        );
    }
    Ok(match sum? {
        (base, Add::Slot) if dialect.from_newest => Value::Sum(base, Add::FromNewest(0)),
        (base, add @ (Add::Slot | Add::Nothing)) => Value::Sum(base, add),
        (base, add) => dialect
            .allows("a value by rank, suit or card", Needs::AtOnce)
            .map(|()| Value::Sum(base, add))?,
    })
}
