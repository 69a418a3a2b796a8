//! Hat codes written as TOML. `docs/code-files.md` describes the format.
//!
//! ```
//! use hanahat::formats::code_file::CodeFile;
//!
//! let file: CodeFile = r#"
//!     modulus = 5
//!     clues = ["LH1: 1 2 3 4 5"]
//!     case = [{ when = "any", value = "rank" }]
//!     meaning = [{ values = "0-4", card = "oldest", step = "rank" }]
//! "#.parse()?;
//! assert_eq!(file.code.modulus(), 5);
//! # Ok::<(), hanahat::formats::code_file::Error>(())
//! ```

mod words;

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use anyhow::Context;
use serde::Deserialize;
use toml::Spanned;

use super::text::{line_of, read_to_string, unfenced, within};
use crate::game::{CardSet, MAX_HAND, MAX_PLAYERS, Options, Rules, Slot, Variant};
use crate::hat::{
    Action, Add, Age, Case, ClueTable, Code, Duplicates, Kinds, Marking, Meaning, Place, Prefer,
    Settle, Signal, Whose,
};
use words::{Words, one_of};

pub(crate) const MAX_BYTES: u64 = 64 << 10;
const MAX_CASES: usize = 64;
/// With this bound a base, what a case adds and an offset together fit a byte.
const MAX_NUMBER: u8 = 100;

/// A code, and the rules that it is meant for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CodeFile {
    /// The code.
    pub code: Code,
    /// The variant to use when none is given.
    pub variant: Variant,
    /// The player count to use when none is given.
    pub players: usize,
    /// The options to use where none are given.
    pub options: Options,
}

/// A mistake in a code file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Error {
    line: usize,
    cause: String,
}

/// Reads a code file. Errors name the file and the line. A code with no name takes the file's.
pub fn read(path: &Path) -> anyhow::Result<CodeFile> {
    parse_file(path, &read_to_string(path, MAX_BYTES)?)
}

/// [`read`] for a file whose text is at hand.
pub(crate) fn parse_file(path: &Path, text: &str) -> anyhow::Result<CodeFile> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let file = within(text.len(), MAX_BYTES).and_then(|()| Ok(parse(text, &name)?));
    file.with_context(|| path.display().to_string())
}

/// The path and the options of `FILE.toml[:OPTION,...]`. The path may hold colons of its own.
pub(crate) fn split_name(text: &str) -> Option<(&str, &str)> {
    let end = text.to_ascii_lowercase().rfind(".toml")? + ".toml".len();
    let (path, rest) = text.split_at(end);
    let options = rest.strip_prefix(':');
    Some((path, options.or(rest.trim().is_empty().then_some(""))?))
}

impl FromStr for CodeFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, "code")
    }
}

fn parse(text: &str, name: &str) -> Result<CodeFile, Error> {
    let text = &unfenced(text);
    let file = toml::from_str::<File>(text)
        .map_err(|error| Mistake(error.span().unwrap_or_default(), error.message().into()));
    file.and_then(|file| file.build(name))
        .map_err(|Mistake(span, cause)| {
            let line = line_of(text, span.start);
            Error { line, cause }
        })
}

/// The place and the cause.
struct Mistake(Range<usize>, String);

type Field = Spanned<Words>;

/// Reads a field, and blames its place for any error.
fn at<T, U>(field: &Spanned<T>, read: impl FnOnce(&T) -> Result<U, String>) -> Result<U, Mistake> {
    read(field.get_ref()).map_err(|cause| Mistake(field.span(), cause))
}

fn optional<T, U>(
    field: &Option<Spanned<T>>,
    read: impl FnOnce(&T) -> Result<U, String>,
) -> Result<Option<U>, Mistake> {
    field.as_ref().map(|field| at(field, read)).transpose()
}

fn chosen<T: Copy>(field: &Option<Field>, choices: &[(&str, T)]) -> Result<Option<T>, Mistake> {
    optional(field, |it| one_of(it.text(), choices))
}

fn require(holds: bool, cause: impl Into<String>) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| cause.into())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Option<Field>,
    name: Option<String>,
    modulus: Field,
    clues: Vec<Field>,
    otherwise: Option<Field>,
    marks: Option<Field>,
    #[serde(default)]
    reads: Vec<Field>,
    rules: Option<Spanned<RuleFields>>,
    duplicates: Option<DuplicateFields>,
    case: Vec<Spanned<CaseFields>>,
    meaning: Vec<MeaningFields>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RuleFields {
    variant: Option<Spanned<String>>,
    players: Option<usize>,
    #[serde(alias = "hand_size")]
    hand_size: Option<u8>,
    #[serde(alias = "empty_clues")]
    empty_clues: Option<bool>,
    #[serde(alias = "discard_at_max")]
    discard_at_max: Option<bool>,
    strikes: Option<u8>,
    #[serde(alias = "strikeout_zeroes")]
    strikeout_zeroes: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DuplicateFields {
    add: Field,
    settle: Field,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct CaseFields {
    name: Option<String>,
    when: Field,
    value: Field,
    prefer: Option<Field>,
    age: Option<Field>,
    marked: Option<bool>,
    elsewhere: Option<Spanned<bool>>,
    seats: Option<Field>,
    #[serde(alias = "last_token_seats")]
    last_token_seats: Option<Field>,
    #[serde(default)]
    shared: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MeaningFields {
    values: Field,
    card: Option<Field>,
    step: Option<Field>,
    is: Option<Field>,
    #[serde(rename = "do")]
    action: Option<Field>,
    duplicate: Option<bool>,
}

const AGES: [(&str, Age); 2] = [("oldest", Age::Oldest), ("newest", Age::Newest)];

impl File {
    fn build(&self, name: &str) -> Result<CodeFile, Mistake> {
        optional(&self.version, |it| {
            require(
                it.text() == "1",
                "this release reads version 1 of the format only",
            )
        })?;
        let rules = match &self.rules {
            Some(fields) => fields.get_ref().build(fields.span()),
            None => RuleFields::default().build(0..0),
        }?;
        let modulus = at(&self.modulus, |it| words::number(it.text(), 1..=MAX_NUMBER))?;
        let mut whose = Whose::default();
        for field in &self.reads {
            let hands = [("giver", 0), ("earlier", 1), ("later", 2)];
            let place: usize = at(field, |it| one_of(it.text(), &hands))?;
            *[&mut whose.giver, &mut whose.earlier, &mut whose.later][place] = true;
        }
        if let Some(case) = self.case.get(MAX_CASES) {
            return Err(Mistake(
                case.span(),
                format!("a code has at most {MAX_CASES} cases"),
            ));
        }
        let cases = self.case.iter().map(|case| case.get_ref().build(whose));
        let cases = cases.collect::<Result<_, _>>()?;
        let mut meanings = Vec::new();
        (self.meaning.iter()).try_for_each(|it| it.add_to(&mut meanings))?;

        let name = self.name.as_deref().unwrap_or(name);
        let mut code = Code::new(name, self.clue_table(modulus)?, cases, meanings);
        code.whose = whose;
        let otherwise = optional(&self.otherwise, |it| {
            words::number(it.text(), 0..=MAX_NUMBER)
        })?;
        code.otherwise = otherwise.unwrap_or(0);
        let markings = [
            ("touched", Marking::Touched),
            ("oldest", Marking::Each(Age::Oldest)),
            ("newest", Marking::Each(Age::Newest)),
        ];
        code.marking = chosen(&self.marks, &markings)?.unwrap_or(Marking::Touched);
        code.duplicates = self
            .duplicates
            .as_ref()
            .map(DuplicateFields::build)
            .transpose()?;
        Ok(CodeFile {
            code,
            variant: rules.variant().clone(),
            players: rules.players(),
            options: *rules.options(),
        })
    }

    fn clue_table(&self, modulus: u8) -> Result<ClueTable, Mistake> {
        let mut signals: Vec<(u8, Signal)> = Vec::new();
        for row in &self.clues {
            at(row, |row| {
                let (steps, more) = words::clues(row.text())?;
                for signal in more {
                    // Which of the two was meant would then depend on the receiver's hand.
                    let clashes = |&(to, other): &(u8, Signal)| match (signal, other) {
                        (Signal::Exactly(_), Signal::Exactly(_)) => false,
                        (Signal::Exactly(clue), any) | (any, Signal::Exactly(clue)) => {
                            to == steps && any.allows(clue)
                        }
                        _ => false,
                    };
                    require(
                        !signals.iter().any(clashes),
                        format!("LH{steps} has both any clue of a kind and a particular one"),
                    )?;
                    signals.push((steps, signal));
                }
                Ok(())
            })?;
        }
        Ok(ClueTable::new(modulus, signals))
    }
}

impl RuleFields {
    fn build(&self, span: Range<usize>) -> Result<Rules, Mistake> {
        let variant = optional(&self.variant, |it| {
            Variant::named(it).map_err(|it| it.to_string())
        })?;
        let usual = Options::DEFAULT;
        let options = Options {
            hand_size: self.hand_size,
            empty_clues: self.empty_clues.unwrap_or(usual.empty_clues),
            discard_at_max: self.discard_at_max.unwrap_or(usual.discard_at_max),
            strikes: self.strikes.unwrap_or(usual.strikes),
            strikeout_zeroes: self.strikeout_zeroes.unwrap_or(usual.strikeout_zeroes),
            ..usual
        };
        let variant = variant.unwrap_or_else(Variant::standard);
        Rules::new(variant, self.players.unwrap_or(4), options)
            .map_err(|error| Mistake(span, error.to_string()))
    }
}

impl DuplicateFields {
    fn build(&self) -> Result<Duplicates, Mistake> {
        let offsets = at(&self.add, |it| {
            let numbers = words::list(it.text()).map(|it| words::number(it, 0..=MAX_NUMBER));
            match &numbers.collect::<Result<Vec<_>, _>>()?[..] {
                &[offset] => Ok([offset; MAX_PLAYERS]),
                each if (2..=MAX_PLAYERS - 2).contains(&each.len()) => {
                    let last = each.len() - 1;
                    let of = |steps: usize| steps.checked_sub(2).map_or(0, |i| each[i.min(last)]);
                    Ok(std::array::from_fn(of))
                }
                _ => Err("give one offset, or one for each seat from LH2 to at most LH5".into()),
            }
        })?;
        let settles = [
            ("any discard", Settle::AnyDiscard),
            ("last holder", Settle::LastHolder),
            ("offset", Settle::Offset),
        ];
        let settle = at(&self.settle, |it| one_of(it.text(), &settles))?;
        Ok(Duplicates { offsets, settle })
    }
}

impl CaseFields {
    fn build(&self, whose: Whose) -> Result<Case, Mistake> {
        let [kinds, twin_kinds] = at(&self.when, |it| words::filter(it.text()))?;
        let (base, add) = at(&self.value, |it| words::value(it.text(), MAX_NUMBER))?;
        let prefers = [
            ("lowest rank", Prefer::LowRank),
            ("highest rank", Prefer::HighRank),
            ("lowest card", Prefer::LowCard),
            ("highest card", Prefer::HighCard),
        ];
        let elsewhere = optional(&self.elsewhere, |&wanted| {
            let cause = "`elsewhere` needs `reads` at the top of the file, to say which hands";
            require(whose != Whose::default(), cause).map(|()| wanted)
        })?;
        let seats = optional(&self.seats, |it| words::seats(it.text()))?.unwrap_or(Case::ALL);
        let on_last_token = optional(&self.last_token_seats, |it| words::seats(it.text()))?;
        let name = self.name.as_deref().unwrap_or(self.when.get_ref().text());
        Ok(Case {
            twin_kinds,
            marked: self.marked,
            elsewhere,
            receivers: [seats, on_last_token.unwrap_or(seats)],
            prefer: chosen(&self.prefer, &prefers)?.unwrap_or(Prefer::Nothing),
            age: chosen(&self.age, &AGES)?.unwrap_or(Age::Oldest),
            add,
            shared: self.shared,
            ..Case::new(name, kinds, base)
        })
    }
}

impl MeaningFields {
    fn add_to(&self, meanings: &mut Vec<Option<Meaning>>) -> Result<(), Mistake> {
        let place = optional(&self.card, |it| words::place(it.text()))?;
        let step = optional(&self.step, |it| {
            let step = one_of(it.text(), &words::STEPS)?;
            let cause =
                "give `card` with a step of rank, suit or card, and not with a step of slot";
            require((step == Add::Slot) == place.is_none(), cause).map(|()| step)
        })?;
        let step = step.unwrap_or(place.map_or(Add::Slot, |_| Add::Nothing));
        let claim = optional(&self.is, |it| {
            let [single, twin] = words::filter(it.text())?;
            require(single == twin, "a meaning cannot speak of twins").map(|()| single)
        })?;
        use Action::{Discard, Duplicate, Hold, Nothing, Play};
        let actions = [Play, Discard, Hold, Duplicate, Nothing].map(|it| (it.name(), it));
        let action = chosen(&self.action, &actions)?.unwrap_or_default();

        at(&self.values, |values| {
            for (i, value) in (0..).zip(words::range(values.text(), 0..=MAX_NUMBER)?) {
                let fits =
                    |&card: &_| step.of(Slot::new(i.into()), card) == i || step == Add::Nothing;
                let faces: CardSet = CardSet::ALL.iter().filter(fits).collect();
                require(
                    !faces.is_empty() && (step != Add::Slot || usize::from(i) < MAX_HAND),
                    format!("value {value} is one step too far: no slot, rank or suit is left"),
                )?;
                meanings.resize(meanings.len().max(usize::from(value) + 1), None);
                let earlier = meanings[usize::from(value)].replace(Meaning {
                    place: place.unwrap_or(Place::Slot(Slot::new(i.into()))),
                    kinds: claim.unwrap_or(Kinds::ANY) & Kinds::faces(faces),
                    duplicate: self.duplicate.unwrap_or(action == Action::Duplicate),
                    action,
                });
                require(
                    earlier.is_none(),
                    format!("value {value} has a meaning already"),
                )?;
            }
            Ok(())
        })
    }
}
