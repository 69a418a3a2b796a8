//! Works through any number of entries on every thread, and delivers the results in input order.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{iter, mem};

use indicatif::{ProgressBar, ProgressStyle};

use super::options::note;
use super::stop;
use crate::formats::entries::{Entry, Feed, InputError};
use crate::formats::input::NEEDS_PLAYERS;
use crate::report::numbers::count;
use crate::task::{Input, RuleChoices, Work, Worker};
use crate::work::pipeline::in_order;

/// Batches grow until they take about this long, so that easy entries share the cost of a lock and
/// a write, and hard ones spread over the threads.
const BATCH_TIME: Duration = Duration::from_millis(2);
const BATCH_BYTES: usize = 1 << 16;
/// The most batches that may wait behind a slow one, which bounds the memory.
const MAX_AHEAD: usize = 512;
/// The most messages for one file. A wrong flag can spoil a million lines.
const MAX_MESSAGES: u64 = 20;

/// Adds what `task` makes of each entry to a batch, and hands the batches to `deliver` in order.
/// A bad entry gets a message and makes the exit code 2, and the others go on. It also ends
/// its batch, and is handed over with it.
///
/// After an interruption, what was delivered is the start of the input. Only its last entry may
/// have been cut short.
pub fn each_entry<B: Default + Send>(
    (input, rules, work): (&Input, &RuleChoices, &Work),
    task: impl Fn(&mut Worker, &Entry, &mut B) -> Result<(), InputError> + Sync,
    mut deliver: impl FnMut(B, Option<&InputError>) -> io::Result<()> + Send,
) -> anyhow::Result<ExitCode> {
    let parser = input.parser(rules)?;
    let (mut inputs, size) = (input.entries()?, AtomicUsize::new(1));
    let (progress, mut refusals, mut failure) = (progress(), Refusals::default(), None);
    in_order(
        iter::from_fn(|| take(&mut inputs, size.load(Relaxed))),
        MAX_AHEAD,
        || Worker::new(&parser, work),
        |worker, entries| {
            let (started, taken) = (Instant::now(), entries.len());
            // Runs of results, each with the error that ended it.
            let (mut runs, mut results) = (Vec::new(), B::default());
            for entry in entries.into_iter().take_while(|_| !stop::is_asked()) {
                // An entry that fails by the interruption is not at fault.
                if let Err(error) = entry.and_then(|it| task(worker, &it, &mut results))
                    && !stop::is_asked()
                {
                    runs.push((mem::take(&mut results), Some(error)));
                }
            }
            runs.push((results, None));
            let quick = started.elapsed() < BATCH_TIME;
            size.store(if quick { taken * 2 } else { taken / 2 }, Relaxed);
            progress.inc(taken as u64);
            (runs, stop::is_asked())
        },
        |(runs, is_last)| {
            for (results, error) in runs {
                failure = deliver(results, error.as_ref()).err();
                if failure.is_some() {
                    return ControlFlow::Break(());
                } else if let Some(error) = error {
                    progress.suspend(|| refusals.report(&error));
                }
            }
            match is_last {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        },
    );
    progress.finish_and_clear();
    refusals.close_file();
    let code = ExitCode::from(if refusals.any { 2 } else { 0 });
    // The signal may have taken the reader too, and a page is still to be written.
    failure.take_if(|_| stop::is_asked());
    Ok(failure.map_or(Ok(code), Err)?)
}

/// The next batch. It stops short rather than wait for a pipe, so that a program can send one deal
/// and read its answer.
fn take(inputs: &mut Feed, size: usize) -> Option<Vec<Result<Entry, InputError>>> {
    let (mut entries, mut bytes) = (Vec::with_capacity(size), 0);
    for entry in inputs {
        bytes += entry.as_ref().map_or(BATCH_BYTES, |it| it.bytes.len());
        let is_latest = entry.as_ref().is_ok_and(|it| it.is_latest);
        entries.push(entry);
        if entries.len() >= size || bytes >= BATCH_BYTES || is_latest {
            break;
        }
    }
    Some(entries).filter(|entries| !entries.is_empty())
}

/// Results that appear on the terminal show the progress themselves.
fn progress() -> ProgressBar {
    if io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {human_pos} done in {elapsed}");
    ProgressBar::new_spinner().with_style(style.expect("a valid template"))
}

/// The messages about bad entries.
#[derive(Default)]
struct Refusals {
    any: bool,
    file: Arc<str>,
    shown: u64,
    unshown: u64,
}

impl Refusals {
    fn report(&mut self, error: &InputError) {
        self.any = true;
        if self.file != error.origin.source {
            self.close_file();
            self.file = error.origin.source.clone();
        }
        if self.shown >= MAX_MESSAGES || self.shown > 0 && error.cause == NEEDS_PLAYERS {
            self.unshown += 1;
        } else {
            self.shown += 1;
            note(format_args!("error: {error}"));
        }
    }

    fn close_file(&mut self) {
        self.shown = 0;
        if let more @ 1.. = mem::take(&mut self.unshown) {
            let (file, more) = (&self.file, count(more));
            note(format_args!("error: {file}: {more} more refused"));
        }
    }
}
