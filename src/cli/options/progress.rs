//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    ProgressBar::new(total)
        .with_style(ProgressStyle::with_template(template).expect("a valid template"))
        .with_message(unit.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
