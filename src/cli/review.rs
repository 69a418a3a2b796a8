//! The `review` command.

use std::io::ErrorKind::BrokenPipe;
use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{Format, parse_count};
use super::source::ReportArgs;
use super::stream::each_entry;
use crate::report::Report;
use crate::task::{Habits, Review, ReviewRequest};

const EXAMPLES: &str = "\
Examples:
  hanahat review game.json --line
  hanahat review game.json --luck --html review.html
  hanahat review games/ --summary";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// hanab.live exports, folders of them, JSON Lines or replay links; - is standard input
    #[arg(value_name = "GAME", required = true)]
    inputs: Vec<PathBuf>,
    /// For each losing move, also give a line that keeps the score, and its replay link
    #[arg(long)]
    line: bool,
    /// Print only the summary of all the games
    #[arg(long)]
    summary: bool,
    /// Split each loss into what was to be expected and what was the order of the deck
    #[arg(long)]
    luck: bool,
    /// The most orders of the undrawn cards that --luck solves for one move
    #[arg(long, value_name = "N", default_value = "200", value_parser = parse_count, requires = "luck")]
    reshuffles: u64,
    #[command(flatten)]
    shared: ReportArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let shared = &args.shared;
    shared.threads.start()?;
    let request = ReviewRequest {
        input: shared.source.input(&args.inputs)?,
        line: args.line,
        luck: args.luck.then_some(args.reshuffles),
        seed: shared.seed.seed,
        rules: shared.source.rules.choices(),
        work: shared.budget.work(),
    };
    let is_text = shared.output.format.format == Format::Text;
    let mut printer = shared.output.format.printer();
    let mut habits = Habits::default();
    let code = each_entry(
        (&request.input, &request.rules, &request.work),
        |worker, entry, reviews: &mut Vec<Review>| {
            request.on(worker, entry).map(|it| reviews.push(it))
        },
        |reviews| {
            let mut shown = (habits.games()..).zip(&reviews).filter(|_| !args.summary);
            let printed = shown.try_for_each(|(earlier, review)| {
                if is_text && earlier > 0 {
                    printer.line("")?;
                }
                printer.report(review)
            });
            reviews.into_iter().for_each(|review| habits.add(review));
            match printed.and_then(|()| printer.flush()) {
                // The page is still wanted after `| head`.
                Err(error) if error.kind() == BrokenPipe && shared.output.html.is_some() => Ok(()),
                other => other,
            }
        },
    )?;
    if habits.games() == 0 {
        return Ok(code);
    }
    shared.output.write_html(|| habits.page())?;
    if args.summary {
        printer.report(&habits)?;
    } else if is_text && habits.games() > 1 {
        printer.line("")?;
        printer.document(&habits.document())?;
    }
    printer.flush()?;
    Ok(code)
}
