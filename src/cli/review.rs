//! The `review` command.

use std::io::ErrorKind::BrokenPipe;
use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{BudgetArgs, Format, OutputArgs, SeedArgs, ThreadArgs, parse_count};
use super::source::SourceArgs;
use super::stream::each_entry;
use crate::formats::entries::Origin;
use crate::formats::input::{NEEDS_PLAYERS, Subject};
use crate::formats::live::Game;
use crate::loss::{Ledger, Luck};
use crate::report::Report;
use crate::report::review::{Habits, Lapse, Review};
use crate::solver::Solver;

const EXAMPLES: &str = "\
Examples:
  hanahat review game.json --line
  hanahat review game.json --luck --html review.html
  hanahat review games/ --summary";

const NO_MOVES: &str = "a deal or a position has no moves to review: use `hanahat solve`";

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
    source: SourceArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.threads.start()?;
    let parser = args.source.parser()?;
    let is_text = args.output.format.format == Format::Text;
    let mut printer = args.output.format.printer();
    let mut habits = Habits::default();
    let code = each_entry(
        &args.inputs,
        args.budget.budget,
        |solver, entry, reviews: &mut Vec<Review>| match parser.parse(entry) {
            Ok(Subject::Game(game)) => {
                reviews.push(review(&args, solver, entry.origin.clone(), *game));
                Ok(())
            }
            Err(error) if error.cause != NEEDS_PLAYERS => Err(error),
            _ => Err(entry.origin.error(NO_MOVES)),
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
                Err(error) if error.kind() == BrokenPipe && args.output.html.is_some() => Ok(()),
                other => other,
            }
        },
    )?;
    if habits.games() == 0 {
        return Ok(code);
    }
    args.output.write_html(|| habits.page())?;
    if args.summary {
        printer.report(&habits)?;
    } else if is_text && habits.games() > 1 {
        printer.line("")?;
        printer.document(&habits.document())?;
    }
    printer.flush()?;
    Ok(code)
}

fn review(args: &Args, solver: &mut Solver, origin: Origin, game: Game) -> Review {
    let start = game.start();
    let ledger = Ledger::new(solver, &start, game.moves()).expect("a game's moves are legal");
    let reason = (ledger.unavoidable > 0).then(|| solver.score(&start).reason);
    let lapses = ledger.losses.iter().map(|&loss| {
        let before = game.at_turn(loss.turn).expect("a turn of the game");
        let weigh = |solver| Luck::weigh(solver, &before, &loss, args.reshuffles, args.seed.seed);
        Lapse {
            loss,
            better: loss.better(solver, &before).unwrap_or_default(),
            luck: args.luck.then(|| weigh(solver)).flatten(),
        }
    });
    Review {
        origin,
        lapses: lapses.collect(),
        reason: reason.flatten().map(|reason| reason.describe(&start)),
        with_lines: args.line,
        with_luck: args.luck,
        ledger,
        game,
    }
}
