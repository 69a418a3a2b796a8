//! What the commands that work through many deals share: from arguments to a printed result.

mod args;
pub mod cell;
mod drive;
mod request;
mod rows;
mod saver;

use std::process::ExitCode;

use anyhow::{Result, ensure};

pub use args::{DealArgs, GameRows, LuckArgs, PlayArgs};
pub use drive::Outcome;
pub use request::{Prepared, Request, stored_verifier};
pub use rows::Rows;

use super::options::{OutputArgs, note};
use crate::analysis::Shard;
use crate::report::study::Findings;

/// The exit code of a process that Ctrl-C stopped.
const INTERRUPTED: u8 = 130;

/// Carries out a request, and prints its result or, in its place, the rows asked for.
pub fn execute(request: Request, args: &DealArgs, rows: Option<Rows>) -> Result<ExitCode> {
    ensure!(
        rows.is_none() || !request.rank_rules,
        "--rank-rules belongs to the summary, which is not printed with --rows or --show"
    );
    let prepared = request.prepare()?;
    args.threads.start()?;
    let mut stream = rows.map(|rows| rows.to(args.output.format));
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let (findings, outcome) = prepared.carry_out(shard, args.save.as_deref(), stream.as_mut())?;
    match stream {
        _ if findings.run.tally.deals == 0 && matches!(outcome, Outcome::Failed(_)) => {}
        Some(stream) => {
            args.output.write_html(|| findings.page(true))?;
            stream.finish()?;
        }
        None => emit(&findings, &args.output)?,
    }
    match outcome {
        Outcome::Finished => Ok(ExitCode::SUCCESS),
        Outcome::Failed(error) => Err(error),
        Outcome::Interrupted => Ok(interrupted(args.save.is_some())),
    }
}

/// Says how to go on after Ctrl-C.
pub fn interrupted(saved: bool) -> ExitCode {
    note(if saved {
        "interrupted: the same command resumes the run"
    } else {
        "interrupted: a run that is started with --save can be resumed"
    });
    INTERRUPTED.into()
}

/// Prints a run's result, and writes its HTML report if one was asked for.
pub fn emit(findings: &Findings, output: &OutputArgs) -> Result<()> {
    let printed = output.format.print(findings);
    output.write_html(|| findings.page(true)).and(printed)
}
