//! A run as the terminal sees it: a bar, Ctrl-C, a file to resume from, and rows.

use std::io::{IsTerminal, stdout};
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::rows::Stream;
use super::saver::Saver;
use crate::analysis::{Run, Shard};
use crate::cli::options::{report_error, with_bar};
use crate::task::study::{Outcome, Prepared, Row, Sink};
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
    stream: Option<&mut Stream>,
) -> Result<(Findings, Outcome)> {
    let mut run = Run::new(prepared.plan.clone(), shard);
    let saver = save.map(|path| Saver::resume(path, &mut run)).transpose()?;
    catch_interrupts();
    let rows = stream.as_ref().map(|stream| stream.rows);
    // Rows that appear on the terminal show the progress themselves.
    let work = match rows.is_some() && stdout().is_terminal() {
        true => Work::default(),
        false => with_bar(Work::default()),
    };
    // Ctrl-C stops the games alone: those that were played still get their whole report.
    let hook = work.hook.cancel_when(|| CTRL_C.load(Relaxed));
    let refuse = |error| report_error(&anyhow::Error::new(error));
    let outcome = prepared.play(&mut run, rows, &hook, &mut (saver, stream), &refuse)?;
    drop(hook);
    Ok((prepared.findings(run), outcome))
}

impl Sink for (Option<Saver<'_>>, Option<&mut Stream<'_>>) {
    fn rows(&mut self, rows: Vec<Row>) -> Result<bool> {
        let Some(stream) = &mut self.1 else {
            return Ok(true);
        };
        stream.print(rows)?;
        Ok(!stream.is_full())
    }

    fn store(&mut self, run: &Run, at_end: bool) -> Result<()> {
        let due = self.0.as_mut().filter(|saver| at_end || saver.is_due());
        due.map_or(Ok(()), |saver| saver.save(run))
    }
}
