//! The `review` command.

use std::io::ErrorKind::BrokenPipe;
use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{Format, parse_count};
use super::partial::Marked;
use super::source::ReportArgs;
use super::stop;
use super::stream::each_entry;
use crate::report::Report;
use crate::task::{Habits, Review, ReviewRequest};

const EXAMPLES: &str = "\
Examples:
  hanahat review game.json --html review.html
  hanahat review games/ --summary
  hanahat review games/ --rows findings > findings.csv
  hanahat review game.json --ledger --line --luck";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// hanab.live exports, folders of them, JSON Lines or replay links; - is standard input
    #[arg(value_name = "GAME", required = true)]
    inputs: Vec<PathBuf>,
    /// Give the ledger alone: each fall of the best score with every card known. It is far quicker
    #[arg(long)]
    ledger: bool,
    /// Print a CSV or JSON row for each finding, in place of the review
    #[arg(long, value_name = "findings", value_parser = ["findings"], hide_possible_values = true, ignore_case = true)]
    #[arg(conflicts_with_all = ["ledger", "summary"], help_heading = "Output")]
    rows: Option<String>,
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
    let mut output = shared.claim(&args.inputs)?;
    shared.threads.start()?;
    let request = ReviewRequest {
        input: shared
            .source
            .input(&args.inputs, shared.output.format.format)?,
        ledger: args.ledger,
        line: args.line,
        luck: args.luck.then_some(args.reshuffles),
        seed: shared.seed.seed,
        rules: shared.source.rules.choices(),
        work: stop::watch(shared.budget.work()),
    };
    let is_text = shared.output.format.format == Format::Text && args.rows.is_none();
    let mut printer = shared.output.format.printer();
    let (mut habits, mut was_cut) = (Habits::default(), false);
    let code = each_entry(
        (&request.input, &request.rules, &request.work),
        |worker, entry, reviews: &mut Vec<(Review, bool)>| {
            (request.on(worker, entry)).map(|it| reviews.push((it, stop::is_asked())))
        },
        |reviews, refusal| {
            let mut print = || {
                for (earlier, &(ref result, is_partial)) in (habits.games()..).zip(&reviews) {
                    if is_text && earlier > 0 {
                        printer.line("")?;
                    }
                    if args.rows.is_some() {
                        (result.finding_rows().iter()).try_for_each(|row| printer.record(row))?;
                    } else {
                        was_cut = is_partial;
                        printer.report(&Marked { result, is_partial })?;
                    }
                }
                printer.refusal(refusal)?;
                printer.flush()
            };
            let printed = if args.summary { Ok(()) } else { print() };
            for (review, is_partial) in reviews {
                // A game that was cut short would blur the sums of the others.
                if !is_partial || habits.games() == 0 {
                    habits.add(review);
                }
            }
            if let Some(error) = refusal {
                habits.refuse(error.origin.to_string(), error.cause.clone());
            }
            match printed {
                // The page is still wanted after `| head`.
                Err(error) if error.kind() == BrokenPipe && shared.output.html.is_some() => Ok(()),
                other => other,
            }
        },
    )?;
    if habits.games() == 0 {
        printer.close(false)?;
        return Ok(code);
    }
    let written = output.write_html(|| habits.page());
    let sums_up = args.summary || is_text && habits.games() > 1;
    let mut print = || {
        if sums_up {
            if !args.summary {
                printer.line("")?;
            }
            printer.report(&Marked::now(&habits))?;
        }
        printer.close(sums_up || was_cut)
    };
    let printed = print();
    written?;
    printed?;
    Ok(code)
}
