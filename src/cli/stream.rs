//! Works through any number of entries on every thread, and delivers the results in input order.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::mem;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::options::note;
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::{Inputs, NEEDS_PLAYERS};
use crate::report::numbers::count;
use crate::solver::Solver;

/// Batches grow until they take about this long, so that easy entries share the cost of a lock and
/// a write, and hard ones spread over the threads.
const BATCH_TIME: Duration = Duration::from_millis(2);
const BATCH_BYTES: usize = 1 << 16;
/// The most batches that may wait behind a slow one, which bounds the memory.
const MAX_AHEAD: u64 = 512;
/// The most messages for one file. A wrong flag can spoil a million lines.
const MAX_MESSAGES: u64 = 20;

/// Adds what `work` makes of each entry to a batch, and hands the batches to `deliver` in order.
/// A bad entry gets a message and makes the exit code 2, and the others go on.
pub fn each_entry<B: Default + Send>(
    arguments: &[PathBuf],
    budget: Option<u64>,
    work: impl Fn(&mut Solver, &Entry, &mut B) -> Result<(), InputError> + Sync,
    deliver: impl FnMut(B) -> io::Result<()> + Send,
) -> io::Result<ExitCode> {
    let input = Mutex::new((0, Inputs::new(arguments)));
    let output = Mutex::new(Output {
        deliver,
        next: 0,
        waiting: BTreeMap::new(),
        refusals: Refusals::default(),
        progress: progress(),
        failure: None,
    });
    let moved_on = Condvar::new();
    rayon::broadcast(|_| {
        let mut solver = Solver::with_budget(budget.unwrap_or(Solver::DEFAULT_BUDGET));
        let mut size = 1;
        while let Some((number, entries)) = take(&mut lock(&input), size) {
            let started = Instant::now();
            let mut batch = Batch {
                entries: entries.len() as u64,
                parts: Vec::new(),
            };
            let mut results = B::default();
            for entry in entries {
                if let Err(error) = entry.and_then(|it| work(&mut solver, &it, &mut results)) {
                    batch.parts.push((mem::take(&mut results), Some(error)));
                }
            }
            batch.parts.push((results, None));
            let quick = started.elapsed() < BATCH_TIME;
            size = if quick { batch.entries * 2 } else { size / 2 }.max(1);

            let mut output = lock(&output);
            output.accept(number, batch);
            moved_on.notify_all();
            while output.failure.is_none() && number > output.next + MAX_AHEAD {
                output = (moved_on.wait(output)).unwrap_or_else(PoisonError::into_inner);
            }
            if output.failure.is_some() {
                return;
            }
        }
    });
    let mut output = lock(&output);
    output.progress.finish_and_clear();
    output.refusals.close_file();
    let code = ExitCode::from(if output.refusals.any { 2 } else { 0 });
    output.failure.take().map_or(Ok(code), Err)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next batch and its number. It stops short rather than wait for a pipe, so that a program
/// can send one deal and read its answer.
fn take(
    (taken, inputs): &mut (u64, Inputs),
    size: u64,
) -> Option<(u64, Vec<Result<Entry, InputError>>)> {
    let mut entries = vec![inputs.next()?];
    let mut bytes = 0;
    while (entries.len() as u64) < size && bytes < BATCH_BYTES && inputs.is_ready() {
        let Some(entry) = inputs.next() else { break };
        bytes += entry.as_ref().map_or(BATCH_BYTES, |it| it.bytes.len());
        entries.push(entry);
    }
    *taken += 1;
    Some((*taken - 1, entries))
}

/// Results that appear on the terminal show the progress themselves.
fn progress() -> ProgressBar {
    if io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {human_pos} done in {elapsed}");
    ProgressBar::new_spinner().with_style(style.expect("a valid template"))
}

struct Batch<B> {
    entries: u64,
    /// Runs of results, each with the error that ended it.
    parts: Vec<(B, Option<InputError>)>,
}

struct Output<B, D> {
    deliver: D,
    /// The number of the batch to deliver next.
    next: u64,
    waiting: BTreeMap<u64, Batch<B>>,
    refusals: Refusals,
    progress: ProgressBar,
    failure: Option<io::Error>,
}

impl<B, D: FnMut(B) -> io::Result<()>> Output<B, D> {
    fn accept(&mut self, number: u64, batch: Batch<B>) {
        self.progress.inc(batch.entries);
        self.waiting.insert(number, batch);
        while let Some(batch) = self.waiting.remove(&self.next) {
            self.next += 1;
            for (results, error) in batch.parts {
                if self.failure.is_none() {
                    self.failure = (self.deliver)(results).err();
                }
                if let Some(error) = error {
                    self.progress.suspend(|| self.refusals.report(&error));
                }
            }
        }
    }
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
