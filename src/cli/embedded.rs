//! What the Python package borrows from the command: paths, bots and files. It prints no result and
//! watches no signal. Like the rest of this module, it is no part of the library's promise.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use serde_json::Value;

use super::log::Log;
use super::outputs::{Kind, Outputs};
use super::{inputs, merge, team};
use crate::analysis::{Job, Shard};
use crate::conventions::Patience;
pub use crate::conventions::{Agent, Turns};
use crate::formats::entries::InputError;
use crate::formats::stored_run;
use crate::report::{self, Report};
pub use crate::task::games::{GameState, Games};
use crate::task::study::{self, Outcome, Row, Rows, matrix};
use crate::task::{
    Answer, Findings, Habits, Input, ReviewRequest, Side, SolveRequest, StudyRequest,
};
use crate::work::Hook;

/// A result in each of its forms.
pub trait Shown: Send + Sync {
    /// The command's JSON.
    fn json(&self) -> String;
    /// The command's text.
    fn text(&self) -> String;
    /// The command's page.
    fn html(&self) -> String;
    /// The same, or less of it where that would weigh a notebook down.
    fn view(&self) -> String {
        self.html()
    }
    /// A JSON list of the command's rows of CSV, or of those that `--rows KIND` gives.
    fn rows(&self, kind: Option<&str>) -> Option<String>;
    /// Of an [`Answer`], `best` and `upper`, which are read too often to go through its JSON.
    fn range(&self) -> Option<(u8, u8)> {
        None
    }
    /// What `--save` would store.
    fn stored(&self) -> Option<Vec<u8>> {
        None
    }
}

/// Reads a count as the command's flags do.
pub fn parse_count(text: &str) -> Result<u64, String> {
    crate::task::parse_count(text)
}

/// What was finished, and why that is not all.
pub type Partly<T> = (T, Option<String>);

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a result is plain data")
}

impl Shown for Answer {
    fn json(&self) -> String {
        json(self)
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn html(&self) -> String {
        self.page().html()
    }

    fn rows(&self, kind: Option<&str>) -> Option<String> {
        kind.is_none().then(|| json(&[self]))
    }

    fn range(&self) -> Option<(u8, u8)> {
        Some((self.best, self.upper))
    }
}

/// A report, with any other rows that it has by their kind, and its stored run.
struct Reported<R>(R, Vec<(&'static str, Vec<Value>)>, Option<Vec<u8>>);

impl<R: Report + Send + Sync> Shown for Reported<R> {
    fn json(&self) -> String {
        json(&self.0)
    }

    fn text(&self) -> String {
        report::text(&self.0)
    }

    fn html(&self) -> String {
        report::html(&self.0)
    }

    fn view(&self) -> String {
        const MAX_BYTES: usize = 1 << 20;
        let whole = self.html();
        if whole.len() <= MAX_BYTES {
            return whole;
        }
        let mut brief = self.0.document().without_replays();
        brief.text(
            "The games to step through are left out here. save_html() writes the whole report.",
        );
        brief.html()
    }

    fn rows(&self, kind: Option<&str>) -> Option<String> {
        match kind {
            None => Some(json(&self.0.rows())),
            Some(kind) => (self.1.iter().find(|it| it.0 == kind).map(|it| json(&it.1)))
                .or_else(|| self.0.rows_of(kind).map(|it| json(&it))),
        }
    }

    fn stored(&self) -> Option<Vec<u8>> {
        self.2.clone()
    }
}

/// Any result of [`task`](crate::task) that has a report.
#[allow(private_bounds)]
pub fn shown(result: impl Report + Send + Sync + 'static) -> Box<dyn Shown> {
    Box::new(Reported(result, Vec::new(), None))
}

fn shown_study(findings: Findings, rows: Vec<(&'static str, Vec<Value>)>) -> Box<dyn Shown> {
    let stored = (findings.run.is_consistent()).then(|| stored_run::encode(&findings.run));
    Box::new(Reported(findings, rows, stored))
}

/// Where entries come from.
#[derive(Clone)]
pub enum Source {
    /// The text of a file, one entry typed out, or else a path.
    Text(String),
    /// A file or a folder.
    Path(PathBuf),
}

impl Source {
    fn path(&self) -> Option<&Path> {
        match self {
            Self::Text(text) => (!inputs::is_in_place(text)).then(|| text.as_ref()),
            Self::Path(path) => Some(path),
        }
    }

    fn input(&self) -> Input {
        match self {
            Self::Text(text) => Input::typed(text).unwrap_or_else(|| match self.path() {
                Some(path) => inputs::path(path),
                None => text.into(),
            }),
            Self::Path(path) => inputs::path(path),
        }
    }
}

/// The entries of these sources, in the research format of this name if one is given.
pub fn input(sources: &[Source], from: Option<&str>, players: Option<usize>) -> Result<Input> {
    if let Some(name) = from {
        let format = clap::ValueEnum::from_str(name, true);
        let format = format.map_err(|_| anyhow!("the formats are hle and ah2ac2, not {name:?}"))?;
        let paths = sources.iter().map(|it| it.path().map(Path::to_owned));
        let paths: Option<Vec<_>> = paths.collect();
        return inputs::research(
            format,
            &paths.context("give a research log by its path")?,
            players,
        );
    }
    Ok(match sources {
        [] => bail!("there is nothing to read"),
        [one] => one.input(),
        _ => Input::joined(sources.iter().map(Source::input).collect()),
    })
}

/// One seat's player, or that of a whole table.
pub enum Sitter {
    /// As the command takes it.
    Named(String),
    /// The caller's own, by name. With `None` the caller steps the games.
    Agent(String, Option<Arc<dyn Agent>>),
}

/// The side with these players in its seats. `hook` can cancel the wait for a bot.
pub fn side(seats: Vec<Sitter>, timeout: Option<f64>, hook: &Hook) -> Result<Side> {
    let timeout: Option<Duration> = (timeout.map(|it| team::seconds(&it.to_string())).transpose())
        .map_err(|cause| anyhow!("the time-out: {cause}"))?;
    let seats = seats.into_iter().map(|it| match it {
        Sitter::Named(text)
            if text.contains(' ') && !text.contains(':') && team::file(&text).is_none() =>
        {
            bail!(
                "there is no convention {text:.60?}: for an outside program, write \"bot:COMMAND\""
            )
        }
        Sitter::Named(text) => team::patient_side(&text, Path::new(""), timeout, hook.clone()),
        Sitter::Agent(name, agent) => Ok(Side::agent(name, agent)),
    });
    seats.collect::<Result<_>>().map(Side::mixed)
}

/// What a study takes beyond its request.
#[derive(Default)]
pub struct Extras {
    /// `--bot-retries`.
    pub retries: u8,
    /// `--bot-forfeit`.
    pub forfeit: bool,
    /// `--shard`.
    pub shard: Option<String>,
    /// `--rows`, which here come beside the summary.
    pub rows: Option<String>,
    /// `--log`.
    pub log: Option<PathBuf>,
    /// `--deal-file`.
    pub deals: Vec<Source>,
}

/// Carries out the study of this command. `warn` hears of what will spoil its scores.
pub fn study(
    command: &str,
    mut request: StudyRequest,
    extras: Extras,
    mut warn: impl FnMut(String),
) -> Result<Partly<Box<dyn Shown>>> {
    let Extras {
        retries, forfeit, ..
    } = extras;
    request.patience = Patience { retries, forfeit };
    if !extras.deals.is_empty() {
        request.deal_file = Some(input(&extras.deals, None, None)?);
    }
    let shard = extras.shard.map(|it| it.parse::<Shard>()).transpose();
    let shard = shard.map_err(|cause| anyhow!("the shard: {cause}"))?;
    anyhow::ensure!(
        shard.is_none() || request.deal_file.is_none(),
        "only random deals have shards"
    );
    (request.shard, request.examples) = (shard.unwrap_or(Shard::WHOLE), shard.is_none());
    let read = extras
        .deals
        .iter()
        .filter_map(|it| it.path().map(Path::to_owned));
    let mut outputs = Outputs::apart_from(request.sides.iter().flat_map(team::files).chain(read));
    let log = Log::claim(extras.log.as_deref(), &mut outputs, &mut request)?;

    let (shown, outcome) = match Job::ALL.into_iter().find(|it| it.name() == command) {
        None => {
            let (matrix, outcome) = matrix::play(request, warn)?;
            (shown(matrix), outcome)
        }
        Some(job) => {
            let (kind, rows) = match extras.rows.as_deref() {
                None => ("", None),
                Some("games" | "deals") => ("games", Some(Rows::Games)),
                Some("losses") if job.charges() => ("losses", Some(Rows::Losses)),
                Some(other) => bail!(
                    "rows cannot be {other:?}: a study has rows of \"games\", and a ledger of \"losses\""
                ),
            };
            let (prepared, mut records) = (request.prepare(job)?, Vec::new());
            prepared.warnings().for_each(&mut warn);
            let (findings, outcome) = study::carry_out(prepared, rows.as_ref(), |rows| {
                records.extend(rows.into_iter().filter_map(|row| match row {
                    Row::Record(record) => Some(record),
                    _ => None,
                }));
                Ok(())
            })?;
            let rows = rows.map(|_| (kind, records)).into_iter().collect();
            (shown_study(findings, rows), outcome)
        }
    };
    let logged = log.close(matches!(outcome, Outcome::Finished));
    let failure = match outcome {
        Outcome::Failed(error) => Some(error),
        _ => logged.err(),
    };
    Ok((shown, failure.map(|error| format!("{error:#}"))))
}

/// A stored run, in memory or in a file.
pub enum StoredRun {
    /// As [`Shown::stored`] gives it.
    Bytes(Vec<u8>),
    /// As `--save` writes it.
    Path(PathBuf),
}

/// The run that these shards make. `warn` hears what the command would note.
pub fn merge(shards: &[StoredRun], warn: impl FnMut(String)) -> Result<Partly<Box<dyn Shown>>> {
    let read = |(place, shard): (usize, &StoredRun)| match shard {
        StoredRun::Path(path) => merge::read_run(path),
        StoredRun::Bytes(bytes) => Ok((format!("item {place}"), stored_run::decode(bytes)?)),
    };
    let (run, lacks) = stored_run::merge(shards.iter().enumerate().map(read))?;
    let findings = merge::findings(run, true, warn)?;
    Ok((
        shown_study(findings, Vec::new()),
        lacks.map(merge::part_only),
    ))
}

/// The good results, and the first bad entry with a count of the others.
fn sorted<T>(results: Vec<Result<T, InputError>>) -> Partly<Vec<T>> {
    let mut errors = Vec::new();
    let good = results
        .into_iter()
        .filter_map(|it| it.map_err(|it| errors.push(it)).ok());
    let good = good.collect();
    let refusal = errors
        .split_first()
        .map(|(first, others)| match others.len() {
            0 => first.to_string(),
            more => format!("{first} (and {more} more refused)"),
        });
    (good, refusal)
}

/// The answer to each entry.
pub fn solve_all(request: &SolveRequest) -> Result<Partly<Vec<Box<dyn Shown>>>> {
    let (input, rules, work) = (&request.input, &request.rules, &request.work);
    let answers = input.answers(rules, work, ("entries", 64), |worker, entry| {
        Ok(Box::new(request.on(worker, entry)?) as _)
    });
    answers.map(sorted)
}

/// The summary of the games, and then the review of each.
pub fn review_all(request: &ReviewRequest) -> Result<Partly<Vec<Box<dyn Shown>>>> {
    request.check()?;
    let quiet = ReviewRequest {
        work: request.work.unheard(),
        ..request.clone()
    };
    let (input, rules, work) = (&request.input, &request.rules, &request.work);
    let results = input.answers(rules, work, ("games", 1), |worker, entry| {
        quiet.on(worker, entry)
    })?;
    let mut habits = Habits::default();
    for result in &results {
        match result {
            Ok(review) => habits.add(review.clone()),
            Err(error) => habits.refuse(error.origin.to_string(), error.cause.clone()),
        }
    }
    let (reviews, refusal) = sorted(results);
    let all = [shown(habits)]
        .into_iter()
        .chain(reviews.into_iter().map(shown));
    Ok((all.collect(), refusal))
}

/// Writes a page, in place of no file but an earlier one.
pub fn write_page(path: &Path, html: &str) -> Result<()> {
    Outputs::apart_from([])
        .claim(path, Kind::PAGE)?
        .write(html.as_bytes())
}

/// The same for a stored run.
pub fn write_run(path: &Path, bytes: &[u8]) -> Result<()> {
    Outputs::apart_from([]).claim(path, Kind::RUN)?.write(bytes)
}
