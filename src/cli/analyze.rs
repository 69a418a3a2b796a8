//! The `analyze` command.

use std::process::ExitCode;

use super::study::{self, LossArgs, PlayArgs};
use super::team;
use crate::analysis::Job;
use crate::task::StudyRequest;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat analyze mod20 --players 4 --games 100000
  hanahat analyze mod30 --rank-rules --html mod30.html")]
pub struct Args {
    #[command(flatten)]
    more: LossArgs,
    /// Write no HTML report; it otherwise goes to hanahat-NAME.html, by the convention's or
    /// the code file's name, or to --html
    #[arg(long, conflicts_with = "html", help_heading = "Output")]
    no_html: bool,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    let request = StudyRequest {
        luck: args.more.luck,
        causes: args.more.causes,
        ..args.play.request()?
    };
    // Shards run side by side, and `merge` writes their one report.
    if !args.no_html && args.play.deals.shard.is_none() {
        let side = &request.sides[0];
        let file = team::file(side);
        let name = match file.as_ref().and_then(|file| file.file_stem()) {
            Some(stem) => stem.to_string_lossy(),
            None => side.entry().map_or("report", |entry| entry.name).into(),
        };
        args.play
            .deals
            .output
            .html
            .get_or_insert_with(|| format!("hanahat-{name}.html").into());
    }
    study::execute(
        Job::Analyze,
        request,
        &args.play.deals,
        None,
        args.play.log(),
    )
}
