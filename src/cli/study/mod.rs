//! What the commands that work through many deals share: from arguments to a printed result.

mod args;
pub mod cell;
mod progress;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};

pub use args::{DealArgs, GameRows, LossArgs, PlayArgs};
pub use progress::carry_out;

use super::log::Log;
use super::options::note;
use super::outputs::{Kind, Outputs};
use super::saver::interrupted;
use super::team;
use crate::analysis::Job;
use crate::report::Report;
use crate::report::study::story;
use crate::task::StudyRequest;
use crate::task::study::{Outcome, Row, Rows};

/// Carries out a request, and prints its result or, in its place, the rows asked for.
pub fn execute(
    job: Job,
    mut request: StudyRequest,
    args: &DealArgs,
    rows: Option<Rows>,
    log: Option<&Path>,
) -> Result<ExitCode> {
    ensure!(
        log.is_none() || args.save.is_none(),
        "--log does not go with --save, since a resumed run would log only its later games"
    );
    ensure!(
        rows.is_none() || !request.rank_rules,
        "--rank-rules belongs to the summary, which is not printed with --rows or --show"
    );
    ensure!(
        rows.is_none() || !request.causes,
        "--causes belongs to the summary, which is not printed with --rows or --show"
    );
    request.examples = args.output.html.is_some();
    let code_files = request.sides.iter().filter_map(team::file);
    let mut outputs = Outputs::apart_from(code_files.chain(args.deal_file.clone()));
    let mut output = args.output.claim(&mut outputs)?;
    let save = args.save.as_ref();
    let save = save.map(|it| outputs.claim(it, Kind::RUN)).transpose()?;
    let log = Log::claim(log, &mut outputs, &mut request)?;
    let prepared = request.prepare(job)?;
    args.threads.start()?;
    let (mut printer, mut any) = (args.output.format.printer(), false);
    let print = |rows: Vec<Row>| {
        any |= !rows.is_empty();
        for row in rows {
            match row {
                Row::Record(row) => printer.record(&row)?,
                Row::Story(told) => {
                    printer.document(&story(&told).unwrap_or_default())?;
                    printer.line("")?;
                }
            }
        }
        Ok(printer.flush()?)
    };
    let (findings, mut outcome) = carry_out(prepared, save, rows.as_ref(), print)?;
    match log.close(matches!(outcome, Outcome::Finished)) {
        Ok(path) => (path.iter()).for_each(|path| note(format_args!("wrote {}", path.display()))),
        Err(error) => outcome = Outcome::Failed(error),
    }
    match rows {
        _ if findings.run.tally.deals == 0 && matches!(outcome, Outcome::Failed(_)) => {}
        Some(rows) => {
            output.write_html(|| findings.page())?;
            if !any
                && !matches!(
                    (rows, &outcome),
                    (Rows::Games, _) | (_, Outcome::Interrupted)
                )
            {
                note("no game of the sample had such a loss");
            }
        }
        None => output.emit(&findings)?,
    }
    match outcome {
        Outcome::Finished => Ok(ExitCode::SUCCESS),
        Outcome::Failed(error) => Err(error),
        Outcome::Interrupted => Ok(interrupted(args.save.is_some())),
    }
}
