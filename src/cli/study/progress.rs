//! A run as the terminal sees it: a bar, Ctrl-C, a file to resume from, and rows.

use std::io::{self, IsTerminal, stdout};
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::saver::Saver;
use crate::analysis::{Run, Shard};
use crate::cli::options::{report_error, with_bar};
use crate::task::study::{Outcome, Prepared, Row, Rows};
use crate::task::{Findings, Work};

/// The exit code of a process that Ctrl-C stopped.
pub const INTERRUPTED: u8 = 130;

static CTRL_C: AtomicBool = AtomicBool::new(false);

/// Makes the first Ctrl-C stop the work, and the second the process.
fn catch_interrupts() {
    static ONCE: Once = Once::new();
    // Where no handler can be set, Ctrl-C simply ends the process.
    ONCE.call_once(|| {
        drop(ctrlc::set_handler(|| {
            if CTRL_C.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED.into());
            }
        }))
    });
}

/// Does a shard of the plan, from where the stored run, if there is one, left off.
pub fn carry_out(
    prepared: Prepared,
    shard: Shard,
    save: Option<&Path>,
    rows: Option<&Rows>,
    mut print: impl FnMut(Vec<Row>) -> io::Result<()> + Send,
) -> Result<(Findings, Outcome)> {
    let mut run = Run::new(prepared.plan.clone(), shard);
    let mut saver = save.map(|path| Saver::resume(path, &mut run)).transpose()?;
    catch_interrupts();
    // Rows that appear on the terminal show the progress themselves.
    let work = match rows.is_some() && stdout().is_terminal() {
        true => Work::default(),
        false => with_bar(Work::default()),
    };
    // Ctrl-C stops the games alone: those that were played still get their whole report.
    let hook = work.hook.cancel_when(|| CTRL_C.load(Relaxed));
    let refuse = |error| report_error(&anyhow::Error::new(error));
    let each = |run: &Run, rows| {
        let due = saver.as_mut().filter(|saver| saver.is_due());
        due.map_or(Ok(()), |saver| saver.save(run))?;
        Ok(print(rows)?)
    };
    let (outcome, rest) = prepared.play(&mut run, rows, hook, each, &refuse)?;
    let saved = saver.map_or(Ok(()), |mut saver| saver.save(&run));
    let outcome = saved.map_or_else(Outcome::Failed, |()| outcome);
    Ok((prepared.findings(run, rest), outcome))
}
