//! The `merge` command.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::options::{OutputArgs, note};
use super::outputs::Outputs;
use super::team;
use crate::analysis::Run;
use crate::formats::stored_run;
use crate::task::Findings;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat losses mod20 --games 10m --shard 1/2 --save 1.run
  hanahat losses mod20 --games 10m --shard 2/2 --save 2.run
  hanahat merge 1.run 2.run --html losses.html")]
pub struct Args {
    /// The files that --save wrote, in any order
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (run, lacks) = stored_run::merge(args.runs.iter().map(|path| read_run(path)))?;
    let code_files = run.plan.sides.iter().filter_map(team::file);
    let mut outputs = Outputs::apart_from(args.runs.iter().cloned().chain(code_files));
    let mut output = args.output.claim(&mut outputs)?;
    output.emit(&findings(run, args.output.html.is_some(), note)?)?;
    match lacks {
        Some(lacks) => bail!(part_only(lacks)),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// The findings of a stored run. `note` hears of what this release would not quite repeat.
pub fn findings(run: Run, examples: bool, mut note: impl FnMut(String)) -> Result<Findings> {
    run.plan.remarks().for_each(&mut note);
    let (findings, remark) =
        Findings::stored(run, |name| team::side(name, Path::new("")), examples)?;
    remark.into_iter().for_each(note);
    Ok(findings)
}

pub fn part_only(lacks: String) -> String {
    format!("the result covers only part of the run: {lacks}")
}

/// The run of a file, with the file's name.
pub fn read_run(path: &Path) -> Result<(String, Run)> {
    let (mut bytes, name) = (Vec::new(), || path.display().to_string());
    let limit = stored_run::LIMIT as u64;
    let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.with_context(name)?;
    Ok((name(), stored_run::decode(&bytes).with_context(name)?))
}
