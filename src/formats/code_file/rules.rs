//! `[[turn]]` and `[[free]]`: named rules, and their conditions.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use toml::Spanned;

use super::cases::{self, AGES, Wording};
use super::field::{
    Dialect, Field, Mistake, Needs, at, check_cases, chosen, optional, require, text,
};
use super::words::one_of;
use crate::formats::text::excerpt;
use crate::hat::in_turn::{Choice, FreeRule, Value};
use crate::hat::{Action, Age, Case, Condition, Gauge, Script, Step, Test, TurnRule};

/// Of the turn and the free rules together: each has a bit by which it is switched off.
pub(crate) const MAX_RULES: usize = 32;
const MAX_NAME: usize = 40;
const MAX_TESTS: usize = 16;

/// The turn of a file that states none.
pub(super) fn default_turn(in_turn: bool) -> &'static str {
    match in_turn {
        true => include_str!("turn-in-turn.toml"),
        false => include_str!("turn-at-once.toml"),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TurnFields {
    name: Option<Field>,
    #[serde(rename = "if")]
    condition: Option<Field>,
    #[serde(rename = "do")]
    step: Field,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FreeFields {
    name: Option<Field>,
    #[serde(rename = "if")]
    condition: Option<Field>,
    #[serde(rename = "do")]
    pub(super) action: Field,
    when: Option<Field>,
    prefer: Option<Field>,
    age: Option<Field>,
}

/// The names of a file's rules so far, and all those that it spells out.
pub(super) struct Names(Vec<&'static str>, Vec<String>);

fn hyphenated(words: &str) -> String {
    words.replace([' ', '_'], "-")
}

impl Names {
    pub(super) fn new(turn: &[Spanned<TurnFields>], free: &[Spanned<FreeFields>]) -> Self {
        let names = (turn.iter().map(|it| &it.get_ref().name))
            .chain(free.iter().map(|it| &it.get_ref().name));
        Self(Vec::new(), names.map(|it| hyphenated(text(it))).collect())
    }

    /// The name of one more rule. By default it is called after what it does.
    fn add(
        &mut self,
        name: &Option<Field>,
        does: &Field,
        prefix: &str,
    ) -> Result<&'static str, Mistake> {
        let name = at(name.as_ref().unwrap_or(does), |typed| {
            let stem = hyphenated(typed.text());
            let is_taken = |it: &str| self.0.contains(&it) || it == Script::LAST;
            require(
                self.0.len() < MAX_RULES,
                format!("a file has at most {MAX_RULES} rules, of its turn and free together"),
            )?;
            if name.is_none() {
                let numbered = (2..).map(|it| format!("{prefix}{stem}-{it}"));
                return Ok([format!("{prefix}{stem}")]
                    .into_iter()
                    .chain(numbered)
                    .find(|it| !is_taken(it) && !self.1.contains(it))
                    .unwrap_or_default());
            }
            let is_plain = stem.chars().all(|it| it.is_alphanumeric() || it == '-');
            require(
                is_plain && (1..=MAX_NAME).contains(&stem.chars().count()),
                format!(
                    "a rule's name is up to {MAX_NAME} letters, digits and hyphens, not {:?}",
                    excerpt(&stem)
                ),
            )?;
            require(
                !is_taken(&stem),
                format!("there is a rule called {stem} already"),
            )
            .map(|()| stem)
        })?;
        self.0.push(lasting(name));
        Ok(self.0[self.0.len() - 1])
    }
}

/// One copy of a rule's name for the life of the process, as the built-in names are.
fn lasting(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names
        .get(name.as_str())
        .copied()
        .unwrap_or_else(|| name.leak());
    names.insert(name);
    name
}

/// `tokens >= deck + 1 and not told play or pace < 2`.
pub(crate) fn condition(text: &str) -> Result<Condition, String> {
    require(
        !text.contains(['(', ')']),
        "a condition has no brackets: `and` binds tighter than `or`",
    )?;
    let signs = [
        ("≤", "<="),
        ("≥", ">="),
        ("≠", "!="),
        ("==", "="),
        (",", " and "),
    ];
    let text = signs.iter().fold(text.to_owned(), |text, (typed, read)| {
        text.replace(typed, read)
    });
    let words = Vec::from_iter(text.split_whitespace());
    let tests = |choice: &[&str]| {
        choice
            .split(|&it| it == "and")
            .map(|it| test(&it.join(" ")))
            .collect()
    };
    let choices: Vec<Vec<_>> = words
        .split(|&it| it == "or")
        .map(tests)
        .collect::<Result<_, _>>()?;
    require(
        choices.iter().flatten().count() <= MAX_TESTS,
        format!("a condition has at most {MAX_TESTS} tests"),
    )?;
    Ok(Condition(choices))
}

fn test(text: &str) -> Result<Test, String> {
    require(
        !text.is_empty(),
        "a test is missing, such as \"tokens >= 2\" or \"told discard\"",
    )?;
    let (holds, text) = text
        .strip_prefix("not ")
        .map_or((true, text), |it| (false, it));
    let number = |word: &str| one_of(word.trim(), &Gauge::NUMBERS.map(|it| (it.0, it.1)));
    let split = |&(sign, passes): &(&str, [bool; 3])| Some((text.split_once(sign)?, passes));
    let Some(((left, right), passes)) = Test::SIGNS.iter().find_map(split) else {
        let first = text.split(' ').next().unwrap_or_default();
        require(
            number(first).is_err(),
            format!("{first} is a number: compare it, as in \"{first} >= 2\""),
        )?;
        return Ok(Test::fact(
            one_of(text, &Gauge::FACTS.map(|it| (it.0, it.1)))?,
            holds,
        ));
    };
    let right = right.trim();
    let (other, rest) = right.split_at(
        right
            .find(|it: char| !it.is_alphabetic())
            .unwrap_or(right.len()),
    );
    let rest = rest.replace(' ', "");
    let offset = match rest.parse::<i8>() {
        _ if rest.is_empty() && !other.is_empty() => Some(0),
        Ok(offset @ -100..=100) if other.is_empty() || rest.starts_with(['+', '-']) => Some(offset),
        _ => None,
    };
    Ok(Test {
        gauge: number(left)?,
        passes: passes.map(|it| it == holds),
        other: (!other.is_empty()).then(|| number(other)).transpose()?,
        number: offset.ok_or_else(|| {
            format!(
                "{:?} is not a number up to 100, a word such as deck, or both as in \"deck + 1\"",
                excerpt(right)
            )
        })?,
    })
}

fn condition_for(
    field: &Option<Field>,
    dialect: Dialect,
    is_free: bool,
) -> Result<Condition, Mistake> {
    let read = optional(field, |it| {
        let condition = condition(it.text())?;
        let facts = [
            (Gauge::First, Needs::InTurn),
            (Gauge::ForcesDiscard, Needs::InTurn),
            (Gauge::Risky, Needs::AtOnce),
            (Gauge::ToldDuplicate, Needs::AtOnce),
        ];
        for (gauge, needs) in facts.into_iter().filter(|it| condition.reads(it.0)) {
            dialect.allows(&format!("{:?}", gauge.name()), needs)?;
        }
        let of_turn = [Gauge::First, Gauge::NextPlays, Gauge::ForcesDiscard]
            .into_iter()
            .find(|&it| is_free && condition.reads(it));
        of_turn.map_or(Ok(condition), |it| {
            Err(format!("{:?} is only for a rule of the turn", it.name()))
        })
    });
    Ok(read?.unwrap_or_default())
}

impl TurnFields {
    pub(super) fn build(&self, names: &mut Names, dialect: Dialect) -> Result<TurnRule, Mistake> {
        let step = at(&self.step, |it| {
            one_of(it.text(), &Step::ALL.map(|it| (it.0, it.1)))
        })?;
        let condition = condition_for(&self.condition, dialect, false)?;
        Ok(TurnRule {
            name: names.add(&self.name, &self.step, "")?,
            condition,
            step,
        })
    }
}

impl FreeFields {
    /// The rule, whose choices it adds to the code's.
    pub(super) fn build(
        fields: &Spanned<Self>,
        names: &mut Names,
        choices: &mut Vec<Choice>,
        dialect: Dialect,
    ) -> Result<(FreeRule, Wording), Mistake> {
        let this = fields.get_ref();
        let moves = [
            ("play", Some(Action::Play)),
            ("discard", Some(Action::Discard)),
            ("clue", None),
        ];
        let action = at(&this.action, |it| one_of(it.text(), &moves))?;
        let (condition, first) = (
            condition_for(&this.condition, dialect, true)?,
            choices.len(),
        );
        let name = names.add(&this.name, &this.action, "free-")?;
        match (action, &this.when) {
            (Some(action), Some(when)) => {
                let when = at(when, |it| cases::phrase(it.text(), dialect, true))?;
                let (value, age) = (
                    Value::Says(action),
                    chosen(&this.age, &AGES)?.unwrap_or(Age::Oldest),
                );
                let choice = |(phrase, prefer)| Choice {
                    name: name.into(),
                    phrase,
                    value,
                    prefer,
                    age,
                    receivers: Case::ALL,
                    unless: 0,
                };
                choices.extend(
                    cases::groups(when, &this.prefer, dialect, true)?
                        .into_iter()
                        .map(choice),
                );
            }
            (Some(_), None) => {
                return Err(Mistake(
                    fields.span(),
                    "a free play or discard needs `when`, to say which cards".into(),
                ));
            }
            (None, _) => {
                if let Some(field) = [&this.when, &this.prefer, &this.age]
                    .into_iter()
                    .flatten()
                    .next()
                {
                    return Err(Mistake(
                        field.span(),
                        "a free rule that says to clue names no card".into(),
                    ));
                }
            }
        }
        at(fields, |_| check_cases(choices.len()))?;
        let wording = Wording {
            name: name.into(),
            condition: condition.to_string(),
            when: text(&this.when).into(),
            prefer: action
                .map(|_| cases::tie_breaks(&this.prefer, &this.age))
                .unwrap_or_default(),
            value: this.action.get_ref().text().into(),
        };
        Ok((
            FreeRule {
                name,
                condition,
                choices: (first..choices.len()).map(|it| 1 << it).sum(),
            },
            wording,
        ))
    }
}
