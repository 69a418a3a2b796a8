//! The `run` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::atomic::write_atomically;
use super::options::{ThreadArgs, note, report_error};
use super::study::{self, carry_out, cell};
use crate::analysis::Shard;
use crate::formats::analysis_file::{self, Analysis};
use crate::formats::text::read_to_string;
use crate::report::study::Book;
use crate::report::{self, Report};
use crate::task::study::{Outcome, Prepared};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat run analyses/*.toml
  hanahat run analyses/mod20.toml --out public --also html,json")]
pub struct Args {
    /// Analysis files; NAME.toml gives NAME.md, with its pictures in the folder NAME
    #[arg(value_name = "ANALYSIS.toml", required = true)]
    files: Vec<PathBuf>,
    /// The folder for the reports
    #[arg(long, value_name = "FOLDER", default_value = "reports")]
    out: PathBuf,
    /// Write these formats beside the Markdown
    #[arg(
        long,
        alias = "format",
        value_name = "FORMAT",
        value_delimiter = ',',
        ignore_case = true
    )]
    also: Vec<Extra>,
    /// Store each run in this folder as it goes, and resume from there
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Extra {
    Html,
    Json,
    Csv,
}

/// An analysis whose every cell is ready to run.
struct Checked<'a> {
    path: &'a Path,
    name: String,
    analysis: Analysis,
    cells: Vec<Prepared>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.threads.start()?;
    let mut code = ExitCode::SUCCESS;
    let mut refuse = |error| {
        report_error(&error);
        code = ExitCode::from(2);
    };
    // Every file is checked before the first is run, so that a slip shows at once.
    let mut files: Vec<Checked> = Vec::new();
    for path in &args.files {
        match check(path, &files) {
            Ok(file) => files.push(file),
            Err(error) => refuse(error),
        }
    }
    for file in files {
        let path = file.path;
        match build(file, &args) {
            Ok(Outcome::Finished) => {}
            Ok(Outcome::Interrupted) => return Ok(study::interrupted(args.save.is_some())),
            Ok(Outcome::Failed(error)) | Err(error) => {
                refuse(error.context(path.display().to_string()))
            }
        }
    }
    Ok(code)
}

fn check<'a>(path: &'a Path, earlier: &[Checked]) -> Result<Checked<'a>> {
    let keys = cell::keys();
    let text = read_to_string(path, analysis_file::MAX_BYTES)?;
    let analysis = analysis_file::parse(&text, &Vec::from_iter(keys.iter().map(String::as_str)));
    let analysis = analysis.with_context(|| path.display().to_string())?;
    let name = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let prepare = || {
        let clash = earlier.iter().find(|other| other.name == name);
        ensure!(
            clash.is_none(),
            "an earlier file also writes the report {name}"
        );
        let mut cells: Vec<Prepared> = Vec::new();
        for section in &analysis.sections {
            let first = cells.len();
            for cell in &section.cells {
                let (job, mut request) = cell::request(cell, path.parent().unwrap_or(path))?;
                request.examples = section.details || section.cells.len() == 1;
                cells.push(
                    request
                        .prepare(job)
                        .with_context(|| format!("line {}", cell.line))?,
                );
                ensure!(
                    job == cells[first].plan.job,
                    "line {}: the cells of a section must share one command",
                    cell.line
                );
            }
        }
        Ok(cells)
    };
    let cells = prepare().with_context(|| path.display().to_string())?;
    Ok(Checked {
        path,
        name,
        analysis,
        cells,
    })
}

fn build(file: Checked, args: &Args) -> Result<Outcome> {
    let name = &file.name;
    let mut results = Vec::new();
    for (number, cell) in (1..).zip(file.cells) {
        let save = args
            .save
            .as_ref()
            .map(|folder| folder.join(format!("{name}-{number}.run")));
        match carry_out(cell, Shard::WHOLE, save.as_deref(), None, |_| Ok(()))? {
            (result, Outcome::Finished) => results.push(result),
            (_, stopped) => return Ok(stopped),
        }
    }
    let source = file.path.file_name().unwrap_or_default().to_string_lossy();
    let book = Book {
        source: &source,
        analysis: &file.analysis,
        results: &results,
    };
    let document = book.document();
    let markdown = document.markdown(name);
    for (file, picture) in &markdown.pictures {
        write_atomically(&args.out.join(name).join(file), picture.as_bytes())?;
    }
    let write = |extension: &str, bytes: &[u8]| {
        let file = args.out.join(format!("{name}.{extension}"));
        write_atomically(&file, bytes).map(|()| note(format_args!("wrote {}", file.display())))
    };
    write("md", markdown.text.as_bytes())?;
    for extra in &args.also {
        match extra {
            Extra::Html => write("html", document.html().as_bytes())?,
            Extra::Json => write("json", (serde_json::to_string(&book)? + "\n").as_bytes())?,
            Extra::Csv => write("csv", report::csv(&book).as_bytes())?,
        }
    }
    Ok(Outcome::Finished)
}
