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
    let read = |path: &PathBuf| Ok((path.display().to_string(), read_run(path)?));
    let (run, lacks) = stored_run::merge(args.runs.iter().map(read))?;
    let code_files = run.plan.sides.iter().filter_map(team::file);
    let mut outputs = Outputs::apart_from(args.runs.iter().cloned().chain(code_files));
    let mut output = args.output.claim(&mut outputs)?;
    let side = |name: &str| team::side(name, Path::new(""));
    run.plan.remarks().for_each(note);
    let (findings, remark) = Findings::stored(run, side, args.output.html.is_some())?;
    remark.into_iter().for_each(note);
    output.emit(&findings)?;
    if let Some(lacks) = lacks {
        bail!("the result covers only part of the run: {lacks}");
    }
    Ok(ExitCode::SUCCESS)
}

fn read_run(path: &Path) -> Result<Run> {
    let (mut bytes, name) = (Vec::new(), || path.display().to_string());
    let limit = stored_run::LIMIT as u64;
    let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.with_context(name)?;
    stored_run::decode(&bytes).with_context(name)
}
