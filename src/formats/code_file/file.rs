//! A code file as a whole: its top, and the parts put together.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use anyhow::Context;
use serde::Deserialize;
use toml::Spanned;

use super::cases::{AGES, CaseFields, Wording};
use super::field::{
    Dialect, Field, MAX_NUMBER, Mistake, Needs, at, check_cases, chosen, optional, require,
};
use super::meanings::{MeaningFields, Meanings};
use super::rules::{FreeFields, Names, TurnFields, default_turn};
use super::words::{self, nearest, one_of};
use crate::formats::text::{line_of, read_to_string, unfenced, within};
use crate::game::{MAX_HAND, MAX_PLAYERS, Options, Rules, Variant};
use crate::hat::in_turn::InTurn;
use crate::hat::{
    Action, Age, ClueTable, Code, Duplicates, Marking, Script, Settle, Signal, Step, TurnRule,
    Whose,
};

pub(crate) const MAX_BYTES: u64 = 64 << 10;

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
    pub(crate) cases: Vec<Wording>,
    pub(crate) free: Vec<Wording>,
    /// What each value claims, in the file's words.
    pub(crate) claims: Vec<String>,
}

/// A mistake in a code file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Error {
    line: usize,
    cause: String,
}

impl Error {
    #[cfg(feature = "browser")]
    pub(crate) fn line(&self) -> usize {
        self.line
    }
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

pub(crate) fn parse(text: &str, name: &str) -> Result<CodeFile, Error> {
    let text = &unfenced(text);
    let file = toml::from_str::<File>(text).map_err(mistake);
    file.and_then(|file| file.build(name, text))
        .map_err(|Mistake(span, cause)| {
            let line = line_of(text, span.start);
            Error { line, cause }
        })
}

/// An error of TOML's, with the nearest key where it lists those that it expected.
fn mistake(error: toml::de::Error) -> Mistake {
    let mut cause = error.message().to_owned();
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    if let Some(key) = quoted.next().filter(|_| cause.starts_with("unknown field")) {
        let top = [
            "version",
            "modulus",
            "clues",
            "otherwise",
            "decode",
            "slots",
            "focus",
            "queue",
            "obvious",
        ];
        cause += &match key {
            "when" if quoted.clone().any(|it| it == "if") => "; a condition is `if`".into(),
            _ if top.contains(&key) => {
                "; that key goes at the top of the file, before any table".into()
            }
            _ => nearest(&key.to_lowercase(), quoted),
        };
    }
    Mistake(error.span().unwrap_or_default(), cause)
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
    focus: Option<Field>,
    slots: Option<Field>,
    decode: Option<Field>,
    queue: Option<Field>,
    obvious: Option<Spanned<bool>>,
    rules: Option<Spanned<RuleFields>>,
    duplicates: Option<DuplicateFields>,
    case: Vec<Spanned<CaseFields>>,
    meaning: Vec<MeaningFields>,
    #[serde(default)]
    free: Vec<Spanned<FreeFields>>,
    #[serde(default)]
    turn: Vec<Spanned<TurnFields>>,
}

#[derive(Deserialize)]
struct DefaultTurn {
    turn: Vec<TurnFields>,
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

impl File {
    fn dialect(&self) -> Result<Dialect, Mistake> {
        let version = optional(&self.version, |it| {
            let cause = "this release reads versions 1 and 2 of the format only";
            require(["1", "2"].contains(&it.text()), cause).map(|()| it.text() == "2")
        })?;
        let dialect = Dialect {
            is_version_2: version.unwrap_or(false),
            in_turn: chosen(&self.decode, &[("at once", false), ("in turn", true)])?
                .unwrap_or(false),
            from_newest: chosen(&self.slots, &AGES)? == Some(Age::Newest),
        };
        dialect.key("decode", self.decode.as_ref(), Needs::Version2)?;
        dialect.key("slots", self.slots.as_ref(), Needs::Version2)?;
        dialect.key("focus", self.focus.as_ref(), Needs::Version2)?;
        dialect.key("[[turn]]", self.turn.first(), Needs::Version2)?;
        dialect.key("queue", self.queue.as_ref(), Needs::InTurn)?;
        dialect.key("obvious", self.obvious.as_ref(), Needs::InTurn)?;
        dialect.key("[[free]]", self.free.first(), Needs::InTurn)?;
        dialect.key("marks", self.marks.as_ref(), Needs::AtOnce)?;
        dialect.key("reads", self.reads.first(), Needs::AtOnce)?;
        dialect.key(
            "[duplicates]",
            self.duplicates.as_ref().map(|it| &it.add),
            Needs::AtOnce,
        )?;
        Ok(dialect)
    }

    fn build(&self, name: &str, text: &str) -> Result<CodeFile, Mistake> {
        let dialect = self.dialect()?;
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
        let (mut cases, mut choices) = (Vec::new(), Vec::new());
        for case in &self.case {
            match dialect.in_turn {
                true => choices.extend(case.get_ref().choices(dialect)?),
                false => cases.extend(case.get_ref().cases(dialect, whose)?),
            }
            at(case, |_| check_cases(cases.len() + choices.len()))?;
        }
        let mut meanings = Meanings::new();
        (self.meaning.iter()).try_for_each(|it| it.add_to(&mut meanings, dialect))?;
        let split =
            |it: Option<(_, String)>| it.map_or((None, String::new()), |it| (Some(it.0), it.1));
        let (meanings, claims) = meanings.into_iter().map(split).unzip();

        let name = self.name.as_deref().unwrap_or(name);
        let mut code = Code::new(name, self.clue_table(modulus, dialect)?, cases, meanings);
        (code.whose, code.from_newest) = (whose, dialect.from_newest);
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

        let mut names = Names::new(&self.turn, &self.free);
        if dialect.is_version_2 {
            let turn = self.turn(&mut names, dialect)?;
            let mut content: toml::Table = toml::from_str(text).map_err(mistake)?;
            content.remove("name");
            code.script = Some(Script {
                turn,
                content: serde_json::json!(content).to_string(),
            });
        }
        let free = self
            .free
            .iter()
            .map(|it| FreeFields::build(it, &mut names, &mut choices, dialect));
        let (free, free_words) = free.collect::<Result<(Vec<_>, _), _>>()?;
        if dialect.in_turn {
            let queue = optional(&self.queue, |it| {
                words::number(it.text(), 1..=MAX_HAND as u8)
            })?;
            let obvious = self.obvious.as_ref().is_some_and(|it| *it.get_ref());
            code.in_turn = Some(
                InTurn::new(choices, free, queue.map_or(MAX_HAND, usize::from), obvious).into(),
            );
        }
        self.check_moves(&code)?;
        Ok(CodeFile {
            code: code.fitted(&rules),
            variant: rules.variant().clone(),
            players: rules.players(),
            options: *rules.options(),
            cases: self.case.iter().map(|it| it.get_ref().wording()).collect(),
            free: free_words,
            claims,
        })
    }

    /// Refuses a move that a rule calls for and no value can say, and plays that no rule makes.
    fn check_moves(&self, code: &Code) -> Result<(), Mistake> {
        let says = |action| code.meanings().any(|it| it.action == action);
        let cases = self.case.iter().map(|it| &it.get_ref().value);
        for field in cases.chain(self.free.iter().map(|it| &it.get_ref().action)) {
            let mut moves = [Action::Play, Action::Discard, Action::Hold].into_iter();
            if let Some(unsaid) = moves.find(|&it| it.name() == field.get_ref().text() && !says(it))
            {
                return Err(Mistake(
                    field.span(),
                    format!(
                        "no [[meaning]] has do = {:?}, so no value can say this",
                        unsaid.name()
                    ),
                ));
            }
        }
        let mut steps = code.script.iter().flat_map(|it| &it.turn).map(|it| it.step);
        match self
            .turn
            .first()
            .filter(|_| says(Action::Play) && steps.all(|it| it != Step::Play))
        {
            Some(rule) => Err(Mistake(
                rule.span(),
                "some values say to play, but no rule of the turn has do = \"play\"".into(),
            )),
            None => Ok(()),
        }
    }

    fn turn(&self, names: &mut Names, dialect: Dialect) -> Result<Vec<TurnRule>, Mistake> {
        if !self.turn.is_empty() {
            return self
                .turn
                .iter()
                .map(|it| it.get_ref().build(names, dialect))
                .collect();
        }
        let default: DefaultTurn =
            toml::from_str(default_turn(dialect.in_turn)).map_err(mistake)?;
        default
            .turn
            .iter()
            .map(|it| it.build(names, dialect))
            .collect()
    }

    fn clue_table(&self, modulus: u8, dialect: Dialect) -> Result<ClueTable, Mistake> {
        let mut signals: Vec<(u8, Signal)> = Vec::new();
        for row in &self.clues {
            at(row, |row| {
                // Those past the modulus stand for no sum.
                for (steps, signal) in words::clues(row.text())?.into_iter().take(u8::MAX.into()) {
                    if steps == 0 || matches!(signal, Signal::Among(..)) {
                        dialect.allows(
                            "a clue to anyone, by the focus card or of several ranks",
                            Needs::Version2,
                        )?;
                    }
                    // Which of the two was meant would then depend on the receiver's hand.
                    let clashes = |&(to, other): &(u8, Signal)| match (signal, other) {
                        (Signal::Exactly(clue), any @ (Signal::AnyRank | Signal::AnyColour))
                        | (any @ (Signal::AnyRank | Signal::AnyColour), Signal::Exactly(clue)) => {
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
        let mut table = ClueTable::new(modulus, signals);
        table.focus = chosen(&self.focus, &AGES)?.unwrap_or(Age::Newest);
        Ok(table)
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
