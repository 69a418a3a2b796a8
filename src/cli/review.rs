//! The `review` command.

use std::io::ErrorKind::BrokenPipe;
use std::path::PathBuf;
use std::process::ExitCode;

use super::inputs::{Research, research};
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
  hanahat review --from hle decks.json actions.json --summary
  hanahat review --from ah2ac2 games.safetensors --ledger --rows losses > losses.csv
  hanahat review game.json --ledger --line --luck";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// hanab.live exports, folders of them, JSON Lines, replay links or logs of --log; - is standard input
    #[arg(value_name = "GAME", required = true)]
    inputs: Vec<PathBuf>,
    /// Read the files as a log of this research format
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    from: Option<Research>,
    /// Give the ledger alone: each fall of the best score with every card known. It is far quicker
    #[arg(long)]
    ledger: bool,
    /// Print a CSV or JSON row for each of the findings, the losses or the games, in place of the review
    #[arg(long, value_name = "KIND", value_parser = ["findings", "losses", "games"], ignore_case = true)]
    #[arg(conflicts_with = "summary", help_heading = "Output")]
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
    let wants_findings = (args.rows.iter()).any(|it| it.eq_ignore_ascii_case("findings"));
    anyhow::ensure!(
        !(wants_findings && args.ledger),
        "--rows findings cannot be used with --ledger, which gives none"
    );
    let shared = &args.shared;
    let mut output = shared.claim(&args.inputs)?;
    shared.threads.start()?;
    let input = match args.from {
        Some(format) => research(format, &args.inputs, shared.source.rules.players)?,
        None => (shared.source).input(&args.inputs, shared.output.format.format)?,
    };
    let request = ReviewRequest {
        input,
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
                    if let Some(kind) = &args.rows {
                        (result.rows_of(kind).iter().flatten())
                            .try_for_each(|row| printer.record(row))?;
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
