//! Results that are printed game by game, in place of the summary.

use std::io;

use anyhow::Result;
use serde_json::Value;

use crate::analysis::Played;
use crate::cli::options::{Format, FormatArgs, Printer, note};
use crate::loss::Cause;
use crate::report::Document;
use crate::report::study::{records, story};
use crate::solver::Solver;

#[derive(Clone)]
pub enum Rows {
    Games,
    Losses,
    /// The first few losing moves of a reason and a rule, either of which may be left open.
    Examples {
        cause: Option<Cause>,
        rule: Option<String>,
        most: u64,
    },
}

pub enum Item {
    Record(Value),
    Story(Document),
}

/// Rows on their way to standard output.
pub struct Stream {
    pub rows: Rows,
    pub format: Format,
    printer: Printer,
    printed: u64,
}

impl Rows {
    pub fn to(self, format: FormatArgs) -> Stream {
        Stream {
            rows: self,
            format: format.format,
            printer: format.printer(),
            printed: 0,
        }
    }

    fn most(&self) -> u64 {
        match self {
            Self::Examples { most, .. } => *most,
            Self::Games | Self::Losses => u64::MAX,
        }
    }

    /// Adds the items of one deal.
    pub fn collect(
        &self,
        format: Format,
        played: &Played,
        solver: &mut Solver,
        items: &mut Vec<Item>,
    ) {
        if matches!(self, Self::Games) {
            return items.push(Item::Record(records::game(played)));
        }
        for (place, loss) in played
            .ledger
            .iter()
            .flat_map(|ledger| &ledger.losses)
            .enumerate()
        {
            let told = match self {
                _ if items.len() as u64 >= self.most() => continue,
                Self::Examples {
                    cause: Some(cause), ..
                } if *cause != loss.reason => continue,
                Self::Examples {
                    rule: Some(rule), ..
                } if !rule.eq_ignore_ascii_case(played.log[loss.turn - 1].rule) => continue,
                Self::Examples { .. } => format == Format::Text,
                Self::Games | Self::Losses => false,
            };
            items.extend(if told {
                story(played, place, solver).map(Item::Story)
            } else {
                records::loss(played, place, solver).map(Item::Record)
            });
        }
    }
}

impl Stream {
    pub fn is_full(&self) -> bool {
        self.printed >= self.rows.most()
    }

    pub fn print(&mut self, items: Vec<Item>) -> io::Result<()> {
        for item in items {
            match item {
                _ if self.is_full() => break,
                Item::Record(row) => self.printer.record(&row)?,
                Item::Story(page) => self.printer.document(&page).and(self.printer.line(""))?,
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
