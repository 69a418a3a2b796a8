//! Where results and messages go, and in which format.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::messages::note;
use crate::cli::inputs::STANDARD_INPUT;
use crate::cli::outputs::{Kind, Output, Outputs};
use crate::cli::partial::{Marked, incomplete};
use crate::cli::stop;
use crate::formats::entries::InputError;
use crate::report::PARTIAL;
use crate::report::{CsvRows, Document, Report, printable};

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(clap::Args, Clone, Copy)]
pub struct FormatArgs {
    /// The format of standard output; json is one object a line
    #[arg(
        long,
        default_value = "text",
        ignore_case = true,
        help_heading = "Output"
    )]
    pub format: Format,
}

impl FormatArgs {
    /// Standard output, for results that come one by one.
    pub fn printer(self) -> Printer {
        let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Printer {
            format: self.format,
            colour: io::stdout().is_terminal() && !no_colour,
            out: BufWriter::new(io::stdout()),
            csv: CsvRows::default(),
        }
    }

    /// Prints a command's one result. A closed pipe is no error, so the exit code keeps its meaning.
    pub fn print(self, report: &impl Report) -> Result<()> {
        let mut printer = self.printer();
        match printer.report(report).and_then(|()| printer.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => Ok(other?),
        }
    }
}

#[derive(clap::Args, Clone)]
pub struct OutputArgs {
    #[command(flatten)]
    pub format: FormatArgs,
    /// Also write the report as one self-contained HTML file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub html: Option<PathBuf>,
}

impl OutputArgs {
    /// Claims the HTML report's file, if one was asked for.
    pub fn claim(&self, outputs: &mut Outputs) -> Result<Destination> {
        let page = (self.html.as_ref()).map(|path| outputs.claim(path, Kind::PAGE));
        let page = page.transpose()?;
        let aside = page.as_ref().and_then(Output::aside);
        Ok(Destination {
            format: self.format,
            page,
            aside: aside.map(|path| outputs.claim(&path, Kind::PAGE)),
        })
    }
}

/// Where a command's result goes. After an interruption it is marked as partial.
pub struct Destination {
    format: FormatArgs,
    page: Option<Output>,
    /// Where a partial page goes, to spare an earlier one. A refusal matters only if one is written.
    aside: Option<Result<Output>>,
}

impl Destination {
    /// Prints a command's one result and writes its HTML report, each even if the other fails.
    pub fn emit(&mut self, report: &impl Report) -> Result<()> {
        let printed = self.format.print(&Marked::now(report));
        self.write_html(|| report.page()).and(printed)
    }

    /// Writes the HTML report, if one was asked for.
    pub fn write_html(&mut self, document: impl FnOnce() -> Document) -> Result<()> {
        if let Some(page) = &mut self.page {
            let is_partial = stop::is_asked();
            if is_partial && let Some(aside) = self.aside.take() {
                *page = aside?;
            }
            page.write(document().marked(is_partial).html().as_bytes())?;
            note(format_args!("wrote {}", page.path.display()));
        }
        Ok(())
    }
}

/// Buffered standard output in the chosen format. Flush it at the end, to see any error.
pub struct Printer {
    format: Format,
    colour: bool,
    out: BufWriter<io::Stdout>,
    csv: CsvRows,
}

impl Printer {
    /// Prints a result in the chosen format. CSV rows share one header.
    pub fn report(&mut self, report: &impl Report) -> io::Result<()> {
        match self.format {
            Format::Text => self.document(&report.document()),
            Format::Json => self.record(report),
            Format::Csv => self.csv.write_all(&mut self.out, &report.rows()),
        }
    }

    /// Prints a document as text.
    pub fn document(&mut self, document: &Document) -> io::Result<()> {
        self.out
            .write_all(document.terminal(self.colour).as_bytes())
    }

    /// Prints one line of text, with any control character in it made visible.
    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{}", printable(&text.to_string()))
    }

    /// Prints an object as a line of JSON or, in any other format, as a row of CSV.
    pub fn record(&mut self, record: &impl Serialize) -> io::Result<()> {
        if self.format == Format::Json {
            serde_json::to_writer(&mut self.out, record)?;
            self.out.write_all(b"\n")
        } else {
            self.csv
                .write_all(&mut self.out, &[serde_json::to_value(record)?])
        }
    }

    /// Answers a bad entry of standard input in JSON, for the program that may be waiting. The
    /// output for files stays one result a line.
    pub fn refusal(&mut self, error: Option<&InputError>) -> io::Result<()> {
        match error {
            Some(InputError { origin, cause, .. })
                if self.format == Format::Json && &*origin.source == STANDARD_INPUT =>
            {
                self.record(&json!({"file": STANDARD_INPUT, "line": origin.line, "error": cause}))
            }
            _ => Ok(()),
        }
    }

    /// Ends results that came one by one. After an interruption a last line says that they are
    /// partial, unless the last result `has_said` so. CSV has no place for it.
    pub fn close(&mut self, has_said: bool) -> io::Result<()> {
        match self.format {
            _ if has_said || !stop::is_asked() => {}
            Format::Text => self.line(PARTIAL)?,
            Format::Json => self.record(&incomplete(json!({})))?,
            Format::Csv => {}
        }
        self.flush()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
