//! The `simulate` command.

use std::process::ExitCode;

use super::study::{self, GameRows, PlayArgs};
use crate::analysis::Job;
use crate::task::StudyRequest;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat simulate mod20 --players 4 --games 1m
  hanahat simulate mod30 --rank-rules
  hanahat simulate aww --deal-file deals.txt --rows games --format csv")]
pub struct Args {
    /// Also solve each deal, show the best scores, and fail if a game beats the solver
    #[arg(long)]
    bound: bool,
    /// Also check that every clue given decodes
    #[arg(long)]
    audit: bool,
    #[command(flatten)]
    rows: GameRows,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let request = StudyRequest {
        bound: args.bound,
        audit: args.audit,
        ..args.play.request()?
    };
    study::execute(
        Job::Simulate,
        request,
        &args.play.deals,
        args.rows.rows(),
        args.play.log(),
    )
}
