//! The `serve` command.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::team::side;

const EXAMPLES: &str = "\
It reads the protocol of docs/bots.md on standard input, so that a convention can sit beside your bot.

Examples:
  hanahat losses --bot 'python3 mine.py' --bot 'hanahat serve mod20' --bot 'hanahat serve mod20' \\
      --empty-clues true --games 1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A convention that `hanahat conventions` lists, with any options after a colon
    #[arg(value_name = "CONVENTION")]
    convention: String,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let side = side(&args.convention, Path::new(""))?;
    crate::bot::serve(io::stdin().lock(), io::stdout(), &side)?;
    Ok(ExitCode::SUCCESS)
}
