//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(total: impl Into<Option<u64>>, unit: &str) -> ProgressBar {
    let (bar, template) = match total.into() {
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
