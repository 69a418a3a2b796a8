//! The progress bar.

use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::task::Work;
use crate::work::Progress;

/// The same work with a bar for each of its steps, which goes when the step ends or the work is dropped.
pub fn with_bar(work: Work) -> Work {
    let shown = Mutex::new(None);
    let hook = work
        .hook
        .on_progress(move |Progress { unit, done, total }| {
            let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
            shown.take_if(|(step, _)| *step != (unit, total) || Some(done) == total);
            if Some(done) != total {
                let (_, bar) =
                    shown.get_or_insert_with(|| ((unit, total), progress_bar(total, unit)));
                bar.set_position(done);
            }
        });
    Work { hook, ..work }
}

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
fn progress_bar(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("a valid template"))
        .with_message(unit.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
