//! The tasks that work through many deals.

use std::ffi::CString;
use std::fmt::Display;
use std::path::PathBuf;

use hanahat::cli::embedded::{self, Extras, Sitter, StoredRun};
use hanahat::task::{Side, StudyRequest};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::options::{Options, sources};
use crate::results::{Partly, Shown, error};
use crate::watch::Watch;

/// Enough to keep a network busy.
const BATCH: u64 = 1024;

/// A convention or bot by its name; or an agent's name and function, if it has one.
#[derive(FromPyObject)]
pub enum Seat {
    Named(String),
    Agent(String, Option<Py<PyAny>>),
}

pub fn sides(sides: Vec<Vec<Seat>>, options: &Options, watch: &Watch) -> PyResult<Vec<Side>> {
    let timeout = options.take("bot_timeout")?;
    let batch = options.count("batch")?.unwrap_or(BATCH) as usize;
    let sitter = |seat| match seat {
        Seat::Named(name) => Sitter::Named(name),
        Seat::Agent(name, agent) => Sitter::Agent(name, agent.map(|it| watch.agent(it, batch))),
    };
    let side = |seats: Vec<_>| {
        embedded::side(
            seats.into_iter().map(sitter).collect(),
            timeout,
            &watch.hook,
        )
    };
    sides
        .into_iter()
        .map(|it| side(it).map_err(error))
        .collect()
}

/// Carries out the study of this command.
#[pyfunction]
pub fn study(
    py: Python,
    command: &str,
    teams: Vec<Vec<Seat>>,
    options: Options,
) -> PyResult<Partly<Shown>> {
    let watch = Watch::new(&options)?;
    let sides = sides(teams, &options, &watch)?;
    let (unit, usual) = match command {
        "bound" => ("deals", 100_000),
        "crossplay" => ("games", 1_000),
        _ => ("games", 10_000),
    };
    let (count, decks) = (options.count(unit)?, options.take("decks")?);
    if count.is_some() && decks.is_some() {
        return Err(error(format_args!("give {unit} or decks, and not both")));
    }
    let mut request = StudyRequest::new(sides, count.unwrap_or(usual));
    request.seed = options.seed()?;
    options.rules(&mut request.rules)?;
    let mut extras = Extras {
        deals: sources(decks.unwrap_or_default()),
        ..Extras::default()
    };
    if command != "crossplay" {
        extras.shard = options.take("shard")?;
    }
    if command != "bound" {
        options.set("retries", &mut extras.retries)?;
        options.set("forfeit", &mut extras.forfeit)?;
    }
    if matches!(command, "analyze" | "simulate" | "losses") {
        options.set("rank_rules", &mut request.rank_rules)?;
    }
    if matches!(command, "simulate" | "losses") {
        options.set("audit", &mut request.audit)?;
    }
    if command == "simulate" {
        options.set("bound", &mut request.bound)?;
    }
    carry_out(py, command, request, extras, options, watch)
}

/// The same with the options that are left, which games that were played already take too.
pub fn carry_out(
    py: Python,
    command: &str,
    mut request: StudyRequest,
    mut extras: Extras,
    options: Options,
    watch: Watch,
) -> PyResult<Partly<Shown>> {
    if matches!(command, "analyze" | "losses") {
        request.luck = options.count("luck")?;
        options.set("causes", &mut request.causes)?;
    }
    if command != "crossplay" {
        extras.rows = options.text("rows");
    }
    if !matches!(command, "bound" | "compare") {
        extras.log = options.take("log")?;
    }
    options.limits(&mut request.work)?;
    options.finish(command)?;
    request.work.hook = watch.hook.clone();
    let mut warnings = Vec::new();
    let work = || embedded::study(command, request, extras, |it| warnings.push(it));
    let result = watch.run(py, work)?;
    settle(py, result, warnings)
}

fn settle(
    py: Python,
    (result, raised): Partly<Result<embedded::Partly<Box<dyn embedded::Shown>>, impl Display>>,
    warnings: Vec<String>,
) -> PyResult<Partly<Shown>> {
    // The caller of the package's function is three frames up.
    for warning in warnings {
        PyErr::warn(
            py,
            &py.get_type::<PyUserWarning>(),
            &CString::new(warning)?,
            3,
        )?;
    }
    match result {
        Ok((shown, failure)) => Ok((Shown(shown), raised.or(failure.map(error)))),
        Err(cause) => Err(raised.unwrap_or_else(|| error(cause))),
    }
}

#[derive(FromPyObject)]
pub enum Stored {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

#[pyfunction]
pub fn merge(py: Python, shards: Vec<Stored>, options: Options) -> PyResult<Partly<Shown>> {
    let shards = Vec::from_iter(shards.into_iter().map(|it| match it {
        Stored::Bytes(bytes) => StoredRun::Bytes(bytes.to_vec()),
        Stored::Path(path) => StoredRun::Path(path),
    }));
    let (watch, mut warnings) = (Watch::new(&options)?, Vec::new());
    options.finish("merge")?;
    let result = watch.run(py, || embedded::merge(&shards, |it| warnings.push(it)))?;
    settle(py, result, warnings)
}
