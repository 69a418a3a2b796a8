//! The `conventions` command.

use std::process::ExitCode;

use super::options::FormatArgs;
use crate::conventions::Entry;
use crate::report::conventions::Listing;

const EXAMPLES: &str = "\
Examples:
  hanahat conventions
  hanahat conventions mod30 stock
  hanahat conventions --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Show only these conventions; `stock` is the turn that plays a code file
    #[arg(value_name = "CONVENTION")]
    names: Vec<String>,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let named = |name: &String| {
        let stock = Entry::stock();
        if name.trim().eq_ignore_ascii_case(stock.name) {
            return Ok(stock);
        }
        Entry::named(name)
    };
    let entries = if args.names.is_empty() {
        Entry::all().collect()
    } else {
        args.names.iter().map(named).collect::<Result<_, _>>()?
    };
    args.format.print(&Listing {
        entries,
        in_full: !args.names.is_empty(),
    })?;
    Ok(ExitCode::SUCCESS)
}
