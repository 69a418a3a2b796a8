//! The `endings` command.

use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{Format, parse_count, remark, with_bar};
use super::partial::Marked;
use super::source::ReportArgs;
use super::stop;
use super::stream::each_entry;
use crate::report::Report;
use crate::report::endings::gathered;
use crate::task::{EndingsRequest, WeighedTurn};

const EXAMPLES: &str = "\
The shares assume perfect play afterwards, with every card known.

Examples:
  hanahat endings game.json --turn 52
  hanahat endings game.json --turn 20 --samples 10k --target 24 --format csv
  hanahat endings 'stacks: r5 y5 g5 b4 p2; hands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1; deck: p3 r2 p4; tokens: 1'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// hanab.live exports, replay links, typed positions or deal files; - is standard input
    #[arg(value_name = "GAME", required = true)]
    inputs: Vec<PathBuf>,
    /// Weigh the moves of this turn of a game [default: 1, or the #N of a link]
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// The score to keep in reach [default: the highest that the discards allow]
    #[arg(long, value_name = "SCORE")]
    target: Option<u8>,
    /// Solve every order if there are at most this many, counting all trash as alike
    #[arg(long, value_name = "N", default_value_t = EndingsRequest::MAX_ORDERS, value_parser = parse_count)]
    max_orders: u64,
    /// The orders to sample where there are more
    #[arg(long, value_name = "N", default_value_t = EndingsRequest::SAMPLES, value_parser = parse_count)]
    samples: u64,
    #[command(flatten)]
    shared: ReportArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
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
        rules: shared.source.rules.choices(),
        work: with_bar(stop::watch(shared.budget.work())),
    };
    let is_text = shared.output.format.format == Format::Text;
    let mut printer = shared.output.format.printer();
    let (mut pages, mut refused) = (Vec::new(), Vec::new());
    let (mut any, mut was_cut) = (false, false);
    let code = each_entry(
        (&request.input, &request.rules, &request.work),
        |worker, entry, turns: &mut Vec<(WeighedTurn, bool)>| {
            (request.on(worker, entry)).map(|it| turns.push((it, stop::is_asked())))
        },
        |turns, refusal| {
            for &(ref result, is_partial) in &turns {
                if std::mem::replace(&mut any, true) && is_text {
                    printer.line("")?;
                }
                remark(&result.remarks);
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
