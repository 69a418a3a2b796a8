//! The `analyze` command.

use std::process::ExitCode;

use super::study::{self, LuckArgs, PlayArgs};
use crate::analysis::Job;
use crate::task::StudyRequest;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat analyze mod20 --players 4 --games 100000
  hanahat analyze mod30 --rank-rules --html mod30.html")]
pub struct Args {
    #[command(flatten)]
    luck: LuckArgs,
    /// Write no HTML report; it otherwise goes to hanahat-CONVENTION.html, or to --html
    #[arg(long, conflicts_with = "html", help_heading = "Output")]
    no_html: bool,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    let request = StudyRequest {
        luck: args.luck.luck,
        ..args.play.request()?
    };
    // Shards run side by side, and `merge` writes their one report.
    if !args.no_html && args.play.deals.shard.is_none() {
        let name = request.sides[0]
            .entry()
            .map_or("report", |entry| entry.name);
        args.play
            .deals
            .output
            .html
            .get_or_insert_with(|| format!("hanahat-{name}.html").into());
    }
    study::execute(Job::Analyze, request, &args.play.deals, None)
}
