//! A run as the terminal sees it: a bar, Ctrl-C, a file to resume from, and rows.

use std::io::{IsTerminal, stdout};

use anyhow::{Context, Result, bail, ensure};

use crate::analysis::Run;
use crate::cli::options::{note, report_error, with_bar};
use crate::cli::outputs::Output;
use crate::cli::saver::Saver;
use crate::cli::stop;
use crate::formats::stored_run;
use crate::report::numbers::counted;
use crate::task::study::{Outcome, Prepared, Row, Rows};
use crate::task::{Findings, Work};

/// Does a shard of the plan, from where the stored run, if there is one, left off.
pub fn carry_out(
    prepared: Prepared,
    save: Option<Output>,
    rows: Option<&Rows>,
    mut print: impl FnMut(Vec<Row>) -> Result<()> + Send,
) -> Result<(Findings, Outcome)> {
    let (mut run, work) = (
        Run::new(prepared.plan.clone(), prepared.request.shard),
        stop::watch(Work::default()),
    );
    (prepared.warnings()).for_each(|warning| note(format_args!("warning: {warning}")));
    let mut saver = save.map(|file| resume(file, &mut run)).transpose()?;
    // Rows that appear on the terminal show the progress themselves.
    let work = match rows.is_some() && stdout().is_terminal() {
        true => work,
        false => with_bar(work),
    };
    let refuse = |error| report_error(&anyhow::Error::new(error));
    let each = |run: &Run, rows| {
        let due = saver.as_mut().filter(|saver| saver.is_due());
        due.map_or(Ok(()), |saver| saver.save(&stored_run::encode(run)))?;
        print(rows)
    };
    let (outcome, rest) = prepared.play(&mut run, rows, work.hook, each, &refuse)?;
    let saved = saver.map_or(Ok(()), |mut saver| saver.save(&stored_run::encode(&run)));
    let findings = prepared.findings(run, rest, stop::late_hook());
    let outcome = match (saved, outcome) {
        (Err(error), _) => Outcome::Failed(error),
        (Ok(()), Outcome::Finished) if stop::is_asked() => Outcome::Interrupted,
        (Ok(()), outcome) => outcome,
    };
    Ok((findings, outcome))
}

/// Gives a new run the progress of the stored one, if there is one.
fn resume(file: Output, run: &mut Run) -> Result<Saver> {
    let name = file.path.display().to_string();
    let (saver, stored) = Saver::open(file, &stored_run::encode(run))?;
    let Some(stored) = stored else {
        return Ok(saver);
    };
    let stored = stored_run::decode(&stored).with_context(|| name.clone())?;
    if let Some(difference) = stored_run::difference(&stored.plan, &run.plan) {
        bail!(
            "{name} holds another run, which differs in {difference}; remove it or save elsewhere"
        );
    }
    ensure!(
        stored.shard == run.shard,
        "{name} holds shard {}, not {}",
        stored.shard,
        run.shard
    );
    note(format_args!(
        "resuming from {name}, with {} done",
        counted(stored.tally.deals, run.plan.job.unit())
    ));
    run.plan.revisions.absorb(&stored.plan.revisions);
    run.plan.remarks().for_each(note);
    (run.finished, run.tally) = (stored.finished, stored.tally);
    Ok(saver)
}
