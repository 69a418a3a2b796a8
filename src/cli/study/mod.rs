//! What the commands that work through many deals share: from arguments to a printed result.

mod args;
mod drive;
mod request;
mod rows;
mod saver;

use std::process::ExitCode;

use anyhow::{Result, ensure};

pub use args::{DealArgs, GameRows, LuckArgs, PlayArgs};
pub use drive::Outcome;
pub use request::Request;
pub use rows::Rows;

use super::options::{OutputArgs, note};
use crate::analysis::{Run, Shard};
use crate::report::Report;
use crate::report::study::RunReport;

/// The exit code of a process that Ctrl-C stopped.
pub const INTERRUPTED: u8 = 130;

/// Carries out a request, and prints its result or, in its place, the rows asked for.
pub fn execute(request: Request, args: &DealArgs, rows: Option<Rows>) -> Result<ExitCode> {
    ensure!(
        rows.is_none() || !request.rank_rules,
        "--rank-rules belongs to the summary, which is not printed with --rows or --show"
    );
    let (plan, teams) = request.prepare()?;
    let mut run = Run::new(plan, args.shard.unwrap_or(Shard::WHOLE));
    let saver = args
        .save
        .as_deref()
        .map(|path| saver::Saver::resume(path, &mut run))
        .transpose()?;
    args.threads.start()?;
    let mut stream = rows.map(|rows| rows.to(args.output.format));
    let outcome = drive::drive(&mut run, &teams, saver, stream.as_mut())?;
    // Let any outside bots go before the report is worked out.
    drop(teams);
    match stream {
        Some(stream) => {
            args.output.write_html(|| {
                RunReport {
                    run: &run,
                    examples: true,
                }
                .document()
            })?;
            stream.finish()?;
        }
        None if run.tally.deals == 0 && matches!(outcome, Outcome::Failed(_)) => {}
        None => emit(&run, &args.output)?,
    }
    match outcome {
        Outcome::Finished => Ok(ExitCode::SUCCESS),
        Outcome::Failed(error) => Err(error),
        Outcome::Interrupted => {
            note(match args.save {
                Some(_) => "interrupted: the same command resumes the run",
                None => "interrupted: with --save FILE, a run can be resumed",
            });
            Ok(INTERRUPTED.into())
        }
    }
}

/// Prints a run's result, and writes its HTML report if one was asked for.
pub fn emit(run: &Run, output: &OutputArgs) -> Result<()> {
    output.emit(&RunReport {
        run,
        examples: output.html.is_some(),
    })
}
