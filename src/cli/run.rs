//! The `run` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::options::{ThreadArgs, note, report_error};
use super::outputs::{Kind, Output, Outputs};
use super::partial::Marked;
use super::saver::interrupted;
use super::study::{carry_out, cell};
use super::team;
use crate::formats::analysis_file::{self, Analysis};
use crate::formats::text::read_to_string;
use crate::report::study::Book;
use crate::report::{self, Report};
use crate::task::Findings;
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

/// An analysis whose every cell is ready to run, and whose files may be written.
struct Checked<'a> {
    path: &'a Path,
    name: String,
    analysis: Analysis,
    /// Each with the file that stores it.
    cells: Vec<(Prepared, Option<Output>)>,
    outputs: Outputs,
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
        match check(path, &files, &args) {
            Ok(file) => files.push(file),
            Err(error) => refuse(error),
        }
    }
    for file in files {
        let path = file.path;
        match build(file, &args) {
            Ok(Outcome::Finished) => {}
            Ok(Outcome::Interrupted) => return Ok(interrupted(args.save.is_some())),
            Ok(Outcome::Failed(error)) | Err(error) => {
                refuse(error.context(path.display().to_string()))
            }
        }
    }
    Ok(code)
}

fn check<'a>(path: &'a Path, earlier: &[Checked], args: &Args) -> Result<Checked<'a>> {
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
        let folder = path.parent().unwrap_or(path);
        let sides = cells.iter().flat_map(|cell| &cell.plan.sides);
        let code_files = sides.filter_map(team::file).map(|file| folder.join(file));
        let mut outputs = Outputs::apart_from(args.files.iter().cloned().chain(code_files));
        args.claim(&mut outputs, &name)?;
        let with_file = |(number, cell)| {
            let claim =
                |folder| outputs.claim_in(folder, &format!("{name}-{number}.run"), Kind::RUN);
            Ok((cell, args.save.as_deref().map(claim).transpose()?))
        };
        let cells = (1..).zip(cells).map(with_file).collect::<Result<_>>()?;
        Ok((cells, outputs))
    };
    let (cells, outputs) = prepare().with_context(|| path.display().to_string())?;
    Ok(Checked {
        path,
        name,
        analysis,
        cells,
        outputs,
    })
}

impl Args {
    /// The files of a report: the Markdown, and then one for each format of `--also`.
    fn claim(&self, outputs: &mut Outputs, name: &str) -> Result<Vec<Output>> {
        let extras = self.also.iter().map(|extra| match extra {
            Extra::Html => ("html", Kind::PAGE),
            Extra::Json => ("json", Kind::JSON),
            Extra::Csv => ("csv", Kind::CSV),
        });
        let files = [("md", Kind::MARKDOWN)].into_iter().chain(extras);
        let claim = |(end, kind)| outputs.claim_in(&self.out, &format!("{name}.{end}"), kind);
        files.map(claim).collect()
    }
}

fn build(mut file: Checked, args: &Args) -> Result<Outcome> {
    let mut results = Vec::new();
    for (cell, save) in std::mem::take(&mut file.cells) {
        match carry_out(cell, save, None, |_| Ok(()))? {
            (result, Outcome::Finished) => results.push(result),
            (result, Outcome::Interrupted) => {
                results.extend(Some(result).filter(|it| it.tally().deals() > 0));
                keep_cells(&mut file.analysis, results.len());
                // A whole report from an earlier run is worth more than this one.
                file.name += ".partial";
                if !results.is_empty()
                    && let Err(error) = write(file, &results, true, args)
                {
                    report_error(&error);
                }
                return Ok(Outcome::Interrupted);
            }
            (_, failed) => return Ok(failed),
        }
    }
    write(file, &results, false, args).map(|()| Outcome::Finished)
}

/// Cuts an analysis down to its first cells.
fn keep_cells(analysis: &mut Analysis, mut cells: usize) {
    analysis.sections.retain_mut(|section| {
        section.cells.truncate(cells);
        cells -= section.cells.len();
        !section.cells.is_empty()
    });
}

fn write(mut file: Checked, results: &[Findings], is_partial: bool, args: &Args) -> Result<()> {
    let source = file.path.file_name().unwrap_or_default().to_string_lossy();
    let result = &Book {
        source: &source,
        analysis: &file.analysis,
        results,
    };
    let book = Marked { result, is_partial };
    let document = book.document();
    let markdown = document.markdown(&file.name);
    let mut texts = vec![markdown.text];
    for extra in &args.also {
        texts.push(match extra {
            Extra::Html => document.html(),
            Extra::Json => serde_json::to_string(&book)? + "\n",
            Extra::Csv => report::csv(&book),
        });
    }
    for (mut output, text) in (args.claim(&mut file.outputs, &file.name)?.into_iter()).zip(texts) {
        output.write(text.as_bytes())?;
        note(format_args!("wrote {}", output.path.display()));
    }
    // The charts' names come from the results, so they go last: a refusal costs no other file.
    let folder = args.out.join(&file.name);
    let charts = markdown.pictures.iter().map(|(name, chart)| {
        (file.outputs.claim_in(&folder, name, Kind::CHART)?).write(chart.as_bytes())
    });
    charts.fold(Ok(()), Result::and)
}
