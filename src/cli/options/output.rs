//! Where results and messages go, and in which format.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::cli::atomic::write_atomically;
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
    /// Prints a command's one result and writes its HTML report, each even if the other fails.
    pub fn emit(&self, report: &impl Report) -> Result<()> {
        let printed = self.format.print(report);
        self.write_html(|| report.page()).and(printed)
    }

    /// Writes the HTML report, if one was asked for.
    pub fn write_html(&self, document: impl FnOnce() -> Document) -> Result<()> {
        if let Some(path) = &self.html {
            write_atomically(path, document().html().as_bytes())?;
            note(format_args!("wrote {}", path.display()));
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

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Prints a message on standard error, with any control character in it made visible.
pub fn note(message: impl Display) {
    for line in message.to_string().lines() {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// Prints an error with its causes.
pub fn report_error(error: &anyhow::Error) {
    note(format_args!("error: {error:#}"));
}
