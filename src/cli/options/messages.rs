//! What goes to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::report::printable;

/// Prints a message on standard error, with any control character in it made visible.
pub fn note(message: impl Display) {
    for line in message.to_string().lines() {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// Prints what was assumed or skipped, for a result that has no place for it.
pub fn remark(remarks: &[String]) {
    (remarks.iter()).for_each(|remark| note(format_args!("note: {remark}")));
}

/// Prints an error with its causes.
pub fn report_error(error: &anyhow::Error) {
    note(format_args!("error: {error:#}"));
}
