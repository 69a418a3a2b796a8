//! The `analyze` command.

use std::process::ExitCode;

use super::study::{self, LuckArgs, PlayArgs};
use crate::analysis::{Extras, Job};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat analyze mod20 --players 4 --games 100000
  hanahat analyze mod30 --rank-rules --html mod30.html")]
pub struct Args {
    #[command(flatten)]
    luck: LuckArgs,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let extras = Extras {
        luck: args.luck.luck,
        ..Extras::default()
    };
    study::execute(
        args.play.request(Job::Analyze, extras)?,
        &args.play.deals,
        None,
    )
}
