//! The `endings` command.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;

use super::options::{Format, parse_count, remark, with_bar};
use super::partial::Marked;
use super::source::ReportArgs;
use super::stop;
use super::stream::each_entry;
use crate::formats::entries::{Entry, InputError};
use crate::report::Report;
use crate::report::endings::gathered;
use crate::task::{EndingsRequest, Worker};

/// More than anyone reads, and few enough to work out in seconds.
const MAX_BRANCHES: i64 = 10_000;

const EXAMPLES: &str = "\
The chances are exact, with the order of the deck hidden. Past the budget they are ranges that are sure to hold.

Examples:
  hanahat endings game.json --turn 52
  hanahat endings game.json --turn 52 --view seat
  hanahat endings game.json --story
  hanahat endings 'stacks: r5 y5 g5 b4 p2; hands: b5 p4 x x x | p5 x x x x; deck: p3 x p4; tokens: 1' --plan";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// Every hand is seen
    Table,
    /// The mover knows their own hand only by its clues
    Seat,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// hanab.live exports, replay links, typed positions or deal files; - is standard input
    #[arg(value_name = "GAME", required = true)]
    inputs: Vec<PathBuf>,
    /// Weigh the moves of this turn of a game [default: 1, or the #N of a link]
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// The score to aim at [default: the highest that is not out of reach]
    #[arg(long, value_name = "SCORE")]
    target: Option<u8>,
    /// What the mover sees
    #[arg(long, value_enum, default_value_t = View::Table, ignore_case = true)]
    view: View,
    /// Say what to do after each draw
    #[arg(long)]
    plan: bool,
    /// The most branches of the plan
    #[arg(long, value_name = "N", default_value_t = 40, requires = "plan")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_BRANCHES))]
    branches: u16,
    /// Tell a game's ending: the chance at each turn, each move's error and each draw's luck
    #[arg(long, conflicts_with = "plan")]
    story: bool,
    /// For the upper bounds, solve every order if there are at most this many, counting all trash as alike
    #[arg(long, value_name = "N", default_value_t = EndingsRequest::MAX_ORDERS, value_parser = parse_count)]
    max_orders: u64,
    /// The orders to sample where there are more
    #[arg(long, value_name = "N", default_value_t = EndingsRequest::SAMPLES, value_parser = parse_count)]
    samples: u64,
    #[command(flatten)]
    shared: ReportArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match (args.view, args.story, args.plan) {
        (View::Seat, true, _) => {
            bail!("--story is told in the table's view: leave out --view seat")
        }
        (View::Seat, _, true) => {
            bail!("--plan is made in the table's view: leave out --view seat")
        }
        (_, _, true) if args.shared.output.format.format == Format::Csv => {
            bail!("CSV has a row for each move and no room for --plan: use text or JSON")
        }
        (View::Seat, ..) => answer(&args, EndingsRequest::at_seat, |it| &it.remarks),
        (_, true, _) => answer(&args, EndingsRequest::story, |it| &it.remarks),
        _ => answer(&args, EndingsRequest::at_table, |it| &it.remarks),
    }
}

fn answer<R: Report + Send>(
    args: &Args,
    task: fn(&EndingsRequest, &Worker, &Entry) -> Result<R, InputError>,
    remarks: fn(&R) -> &[String],
) -> anyhow::Result<ExitCode> {
    let shared = &args.shared;
    let mut output = shared.claim(&args.inputs)?;
    shared.threads.start()?;
    let request = EndingsRequest {
        input: shared
            .source
            .input(&args.inputs, shared.output.format.format)?,
        turn: args.turn,
        target: args.target,
        max_orders: args.max_orders,
        samples: args.samples,
        seed: shared.seed.seed,
        plan: if args.plan { args.branches.into() } else { 0 },
        rules: shared.source.rules.choices(),
        work: with_bar(stop::watch(shared.budget.work())),
    };
    let is_text = shared.output.format.format == Format::Text;
    let mut printer = shared.output.format.printer();
    let (mut pages, mut refused) = (Vec::new(), Vec::new());
    let (mut any, mut was_cut) = (false, false);
    let code = each_entry(
        (&request.input, &request.rules, &request.work),
        |worker, entry, turns: &mut Vec<(R, bool)>| {
            task(&request, worker, entry).map(|it| turns.push((it, stop::is_asked())))
        },
        |turns, refusal| {
            for &(ref result, is_partial) in &turns {
                if std::mem::replace(&mut any, true) && is_text {
                    printer.line("")?;
                }
                remark(remarks(result));
                let turn = Marked { result, is_partial };
                if shared.output.html.is_some() {
                    pages.push(turn.page());
                }
                was_cut = is_partial;
                printer.report(&turn)?;
            }
            refused.extend(
                refusal
                    .filter(|_| shared.output.html.is_some())
                    .map(ToString::to_string),
            );
            printer.refusal(refusal)?;
            printer.flush()
        },
    )?;
    let printed = printer.close(was_cut);
    if any {
        output.write_html(|| gathered(pages, &refused))?;
    }
    printed?;
    Ok(code)
}
