//! The `merge` command.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::options::OutputArgs;
use super::study;
use crate::formats::stored_run::{self, Merger};
use crate::report::study::Findings;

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
    let first = &args.runs[0];
    let mut merger = Merger::new(&first.to_string_lossy(), stored_run::read(first)?);
    for path in &args.runs[1..] {
        merger.add(&path.to_string_lossy(), stored_run::read(path)?)?;
    }
    let (run, lacks) = merger.finish();
    let verifier = study::stored_verifier(&run.plan)?;
    study::emit(&Findings::new(run, verifier.as_ref()), &args.output)?;
    if let Some(lacks) = lacks {
        bail!("the result covers only part of the run: {lacks}");
    }
    Ok(ExitCode::SUCCESS)
}
