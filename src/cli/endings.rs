//! The `endings` command.

use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{
    BudgetArgs, Format, OutputArgs, SeedArgs, ThreadArgs, parse_count, progress_bar,
};
use super::source::SourceArgs;
use super::stream::each_entry;
use crate::analysis::Endings;
use crate::formats::entries::Origin;
use crate::formats::input::Subject;
use crate::report::endings::Turn;
use crate::report::{Document, Report};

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
    /// Weigh the moves of this turn of a game
    #[arg(long, value_name = "N", default_value_t = 1)]
    turn: usize,
    /// The score to keep in reach [default: the highest that the discards allow]
    #[arg(long, value_name = "SCORE")]
    target: Option<u8>,
    /// Solve every order if there are at most this many, counting all trash as alike
    #[arg(long, value_name = "N", default_value_t = Endings::default().limit, value_parser = parse_count)]
    max_orders: u64,
    /// The orders to sample where there are more
    #[arg(long, value_name = "N", default_value_t = Endings::default().samples, value_parser = parse_count)]
    samples: u64,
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
    let (mut page, mut any) = (Document::new("Endings"), false);
    let code = each_entry(
        &args.inputs,
        None,
        |_, entry, turns: &mut Vec<Turn>| {
            let turn = weigh(&args, &entry.origin, &parser.parse(entry)?);
            turns.push(turn.map_err(|cause| entry.origin.error(cause))?);
            Ok(())
        },
        |turns| {
            for turn in turns {
                if std::mem::replace(&mut any, true) && is_text {
                    printer.line("")?;
                }
                if args.output.html.is_some() {
                    page.append(turn.document());
                }
                printer.report(&turn)?;
            }
            printer.flush()
        },
    )?;
    if any {
        args.output.write_html(|| page)?;
    }
    Ok(code)
}

fn weigh(args: &Args, origin: &Origin, subject: &Subject) -> Result<Turn, String> {
    let position = subject.at_turn(args.turn)?;
    let max = position.rules().variant().max_score();
    if position.is_over() {
        return Err(format!("the game is over before turn {}", args.turn));
    } else if let Some(target) = args.target.filter(|&target| target > max) {
        return Err(format!("--target {target} is above the maximum of {max}"));
    }
    let endings = Endings {
        target: args.target,
        limit: args.max_orders,
        samples: args.samples,
        seed: args.seed.seed,
        budget: args.budget.budget.unwrap_or(Endings::default().budget),
    };
    let bar = progress_bar(0, "orders");
    let outlook = endings.weigh(&position, |done, all| {
        bar.set_length(all);
        bar.inc(done);
    });
    Ok(Turn::new(origin, subject, &position, outlook, endings.seed))
}
