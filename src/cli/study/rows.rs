//! Results that are printed game by game, in place of the summary.

use std::io;

use anyhow::Result;

use crate::cli::options::{FormatArgs, Printer, note};
use crate::report::study::story;
use crate::task::study::{Row, Rows};

/// Rows on their way to standard output.
pub struct Stream<'a> {
    pub rows: &'a Rows,
    printer: Printer,
    printed: u64,
}

impl<'a> Stream<'a> {
    pub fn new(rows: &'a Rows, format: FormatArgs) -> Self {
        Self {
            rows,
            printer: format.printer(),
            printed: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.printed >= self.rows.most()
    }

    pub fn print(&mut self, rows: Vec<Row>) -> io::Result<()> {
        for row in rows {
            match row {
                _ if self.is_full() => break,
                Row::Record(row) => self.printer.record(&row)?,
                Row::Story(told) => {
                    let page = story(&told).unwrap_or_default();
                    self.printer.document(&page).and(self.printer.line(""))?;
                }
            }
            self.printed += 1;
        }
        self.printer.flush()
    }

    pub fn finish(mut self) -> Result<()> {
        if self.printed == 0 && !matches!(self.rows, Rows::Games) {
            note("no game of the sample had such a loss");
        }
        Ok(self.printer.flush()?)
    }
}
