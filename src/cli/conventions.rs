//! The `conventions` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::options::{FormatArgs, OutputArgs, RuleArgs};
use super::outputs::Outputs;
use super::team;
use crate::conventions::Entry;
use crate::report::Report;
use crate::report::conventions::Listing;
use crate::task::{self, RuleChoices, SheetRequest};

const EXAMPLES: &str = "\
Examples:
  hanahat conventions
  hanahat conventions mod30 stock
  hanahat conventions --format json
  hanahat conventions my-code.toml
  hanahat conventions hgroup --players 5 --html sheet.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Show only these conventions, or one convention file; `stock` is the turn of version 1 files
    #[arg(value_name = "CONVENTION")]
    names: Vec<String>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    format: FormatArgs,
    /// Write a printable sheet of a convention file or of hgroup; with no FILE, to standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<Option<PathBuf>>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let has_file = args.names.iter().any(|it| team::file(it).is_some());
    if has_file || args.html.is_some() || args.rules.choices() != RuleChoices::default() {
        return sheet(args);
    }
    let named = |name: &String| {
        let stock = Entry::stock();
        if name.trim().eq_ignore_ascii_case(stock.name) {
            return Ok(stock);
        }
        Entry::listed(name)
    };
    let entries = if args.names.is_empty() {
        Entry::list().collect()
    } else {
        args.names.iter().map(named).collect::<Result<_, _>>()?
    };
    args.format.print(&Listing {
        entries,
        in_full: !args.names.is_empty(),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn sheet(args: Args) -> Result<ExitCode> {
    ensure!(
        args.names.len() == 1,
        "a sheet is of one convention: name one file, or hgroup, before --html"
    );
    let side = team::side(&args.names[0], Path::new(""))?;
    let output = OutputArgs {
        format: args.format,
        html: args.html.clone().flatten(),
    };
    let mut output = output.claim(&mut Outputs::apart_from(team::file(&side)))?;
    let sheet = task::sheet(SheetRequest {
        side,
        rules: args.rules.choices(),
    })?;
    match args.html {
        Some(None) => {
            std::io::Write::write_all(&mut std::io::stdout(), sheet.page().html().as_bytes())?
        }
        _ => output.emit(&sheet)?,
    }
    Ok(ExitCode::SUCCESS)
}
