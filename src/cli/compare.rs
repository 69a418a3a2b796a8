//! The `compare` command.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::options::parse_count;
use super::study::{self, DealArgs, GameRows};
use super::team::PatienceArgs;
use crate::analysis::Job;
use crate::task::StudyRequest;

#[derive(clap::Args)]
#[command(
    after_help = "The rules default to those of A, with empty clues if either side was designed for them.

Examples:
  hanahat compare modbot mod20 --players 4 --games 100k
  hanahat compare mod30:lookahead=true mod30 --games 1m
  hanahat compare mod20 mod20:without=stall
  hanahat compare cheat --bot 'python3 bot.py'"
)]
pub struct Args {
    /// A convention, with any options after a colon, as in mod30:lookahead=true,without=unblock
    #[arg(value_name = "A")]
    first: Option<String>,
    /// The convention whose score is taken from A's
    #[arg(value_name = "B")]
    second: Option<String>,
    /// An outside bot, for each side that is not named
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    #[command(flatten)]
    patience: PatienceArgs,
    /// Games for each side, such as 100000, 100k or 1e5
    #[arg(id = "count", long = "games", short = 'n', value_name = "N", value_parser = parse_count, default_value = "10000")]
    games: u64,
    #[command(flatten)]
    rows: GameRows,
    #[command(flatten)]
    deals: DealArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let names = Vec::from_iter(args.first.into_iter().chain(args.second));
    let sides = args.patience.sides(&names, &args.bot)?;
    ensure!(
        sides.len() == 2,
        "compare takes two sides, each a convention or a --bot, not {}",
        sides.len()
    );
    let request = StudyRequest {
        patience: args.patience.patience(),
        ..args.deals.request(sides, args.games)
    };
    study::execute(Job::Compare, request, &args.deals, args.rows.rows(), None)
}
