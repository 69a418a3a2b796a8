//! The deals, games and positions that a request is about.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::{fmt, iter};

use anyhow::{Context, Result};

use super::request::{Error, RuleChoices};
use crate::analysis::Work;
use crate::formats::entries::{Entries, Entry, Feed, InputError, or_error};
use crate::formats::input::{Parser, is_typed};
use crate::formats::live::{Reader, VariantList};
use crate::formats::text::excerpt;
use crate::solver::Solver;
use crate::work::pipeline::in_order;

/// Text in any form that the command reads: a hanab.live export, replay link or seed, a deal, or a
/// typed position. Make one from a string with `into`, or give it a name for messages.
#[derive(Clone)]
pub struct Input {
    pub(super) name: String,
    open: Arc<dyn Fn() -> Result<Feed, InputError> + Send + Sync>,
    pub(crate) list: VariantList,
}

impl Input {
    /// The text of a file of this name.
    pub fn named(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, text) = (name.into(), Arc::<[u8]>::from(text.into().into_bytes()));
        Self::streamed(name.clone(), move || {
            Ok(Box::new(Entries::new(&name, Cursor::new(text.clone()))))
        })
    }

    /// One entry on a line, if that is what the text is.
    pub(crate) fn typed(text: &str) -> Option<Self> {
        const LONGEST: usize = 4096;
        let is_line = memchr::memchr3(b'\n', b'\r', b'{', text.as_bytes()).is_none();
        (text.len() <= LONGEST && is_line && !text.contains('\u{feff}') && is_typed(text)).then(
            || {
                let text = text.to_owned();
                Self::streamed(excerpt(&text), move || Ok(Entry::typed(&text)))
            },
        )
    }

    /// Adds hanab.live's list of variants, for games whose variant id is newer than August 2026.
    pub fn with_variant_list(self, list: &str) -> Result<Self, Error> {
        let list = VariantList::parse(list).map_err(Error::new)?;
        Ok(Self { list, ..self })
    }

    /// Entries that a front end reads as they are needed, however many there are.
    pub(crate) fn streamed(
        name: impl Into<String>,
        open: impl Fn() -> Result<Feed, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            open: Arc::new(open),
            list: VariantList::default(),
        }
    }

    /// The entries of each in turn. One that cannot be read gives an error, and the rest follow.
    pub(crate) fn joined(all: Vec<Self>) -> Self {
        Self::streamed("the inputs", move || {
            let feeds = all.clone().into_iter();
            Ok(Box::new(feeds.flat_map(|it| or_error(it.entries()))))
        })
    }

    pub(crate) fn entries(&self) -> Result<Feed, InputError> {
        (self.open)()
    }

    /// Reads entries under these choices. A game brings its own variant, players and options.
    pub(crate) fn parser(&self, rules: &RuleChoices) -> Result<Parser> {
        let choices = rules.clone();
        let site = Reader {
            variant: rules.chosen_variant()?,
            list: self.list.clone(),
            players: rules.players,
            adjust: Box::new(move |options| choices.options(options)),
        };
        Parser::new(site)
    }

    /// The one entry that it must hold. A fault in that entry is reported before a second one is.
    pub(super) fn only(&self, parser: &Parser) -> Result<Entry> {
        self.single(|entry| parser.parse(entry).map(drop), true)
    }

    /// The same, but unless it is to `check_first`, it is checked only if a second one follows.
    fn single(
        &self,
        check: impl Fn(&Entry) -> Result<(), InputError>,
        check_first: bool,
    ) -> Result<Entry> {
        let mut entries = self.entries()?;
        let entry = entries.next().context("there is nothing to read")??;
        if check_first {
            check(&entry)?;
        }
        let Some(second) = entries.next() else {
            return Ok(entry);
        };
        check(&entry)?;
        Err((second?
            .origin
            .error("a second entry, but this command takes one"))
        .into())
    }

    /// What `task` makes of that entry.
    pub(super) fn answer<T>(
        &self,
        rules: &RuleChoices,
        work: &Work,
        task: impl FnOnce(&mut Worker, &Entry) -> Result<T, InputError>,
    ) -> Result<T, Error> {
        let parser = self.parser(rules).map_err(Error::new)?;
        let entry = self.single(|entry| parser.parse(entry).map(drop), false);
        let entry = entry.map_err(Error::new)?;
        task(&mut Worker::new(&parser, work), &entry).map_err(Error::new)
    }

    /// What `task` makes of each entry, on every thread, up to the first that a cancel may have cut
    /// short. A thread takes `chunk` at a time, and progress counts them as `unit`.
    pub(crate) fn answers<T: Send>(
        &self,
        rules: &RuleChoices,
        work: &Work,
        (unit, chunk): (&'static str, usize),
        task: impl Fn(&mut Worker, &Entry) -> Result<T, InputError> + Sync,
    ) -> Result<Vec<Result<T, InputError>>> {
        let (parser, mut entries, mut all) = (self.parser(rules)?, self.entries()?, Vec::new());
        let take =
            || Some(Vec::from_iter(entries.by_ref().take(chunk))).filter(|it| !it.is_empty());
        let answer = |worker: &mut Worker, entries: Vec<Result<Entry, _>>| {
            let answers = Vec::from_iter(entries.into_iter().map(|it| task(worker, &it?)));
            (!work.hook.is_cancelled()).then_some(answers)
        };
        let worker = || Worker::new(&parser, work);
        in_order(iter::from_fn(take), usize::MAX, worker, answer, |answers| {
            let Some(answers) = answers else {
                return ControlFlow::Break(());
            };
            all.extend(answers);
            work.hook.report(unit, all.len() as u64, None);
            ControlFlow::Continue(())
        });
        Ok(all)
    }
}

impl<T: Into<String>> From<T> for Input {
    fn from(text: T) -> Self {
        let text = text.into();
        Self::typed(&text).unwrap_or_else(|| Self::named("the input", text))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// What one thread keeps from entry to entry.
pub(crate) struct Worker<'p> {
    pub(super) parser: &'p Parser,
    pub(super) solver: Solver,
    /// The rules of a bare deal in words, which a million deals share.
    pub(super) deal_rules: String,
}

impl<'p> Worker<'p> {
    /// A deal that someone names is worth more patience than one of a random million.
    const BUDGET: u64 = 10 * Solver::DEFAULT_BUDGET;

    pub(crate) fn new(parser: &'p Parser, work: &Work) -> Self {
        let mut work = work.clone();
        work.budget.get_or_insert(Self::BUDGET);
        Self {
            parser,
            solver: work.solver(),
            deal_rules: parser.rules().map(ToString::to_string).unwrap_or_default(),
        }
    }
}
