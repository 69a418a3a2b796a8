//! The `bound` command.

use std::process::ExitCode;

use super::options::parse_count;
use super::study::{self, DealArgs, GameRows};
use crate::analysis::Job;

#[derive(clap::Args)]
#[command(
    after_help = "Without rule flags the table is standard, with 4 players.

Examples:
  hanahat bound --players 2 --deals 1m
  hanahat bound --exhaustive --suits 2 --copies 2,2,1 --hand-size 2 --players 2
  hanahat bound --variant black --players 5 --deals 100k --budget 1e8 --html black.html"
)]
pub struct Args {
    /// Random deals to solve, such as 100000, 100k or 1e5
    #[arg(id = "count", long = "deals", short = 'n', value_name = "N", value_parser = parse_count, default_value = "100000")]
    count: u64,
    /// Count every deal of a small deck exactly, in place of a sample
    #[arg(long, conflicts_with_all = ["count", "deal_file", "shard", "rows", "budget"])]
    exhaustive: bool,
    #[command(flatten)]
    rows: GameRows,
    #[command(flatten)]
    deals: DealArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.exhaustive {
        return super::exhaustive::run(&args.deals);
    }
    let request = args.deals.request(Vec::new(), args.count);
    study::execute(Job::Bound, request, &args.deals, args.rows.rows(), None)
}
