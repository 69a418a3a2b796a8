//! The `solve` command.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{BudgetArgs, Format, FormatArgs, ThreadArgs};
use super::source::SourceArgs;
use super::stop;
use super::stream::each_entry;
use crate::report::solve::Answers;
use crate::task::SolveRequest;

const EXAMPLES: &str = "\
Examples:
  hanahat solve p3v0s1 --line
  hanahat solve deals.txt --players 4 --format csv
  hanahat solve game.json --turn 41
  hanahat solve 'stacks: r5 y5 g5 b4 p3; hands: b5 r1 r1 y1 y1 | p4 g1 g1 b1 b1; deck: p5'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Deal files, hanab.live exports, folders of them, seeds, replay links or typed positions;
    /// - is standard input
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,
    /// Answer from just before this turn of a game [default: 1, or the #N of a link]
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// Also give moves that reach the best score, and their replay link
    #[arg(long)]
    line: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    format: FormatArgs,
    /// Accepted as everywhere, though no answer depends on it.
    #[arg(long, hide = true)]
    seed: Option<u64>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.threads.start()?;
    let request = SolveRequest {
        input: args.source.input(&args.inputs, args.format.format)?,
        turn: args.turn,
        line: args.line,
        rules: args.source.rules.choices(),
        work: stop::watch(args.budget.work()),
    };
    let (mut printer, mut heading) = (args.format.printer(), String::new());
    let code = each_entry(
        (&request.input, &request.rules, &request.work),
        |worker, entry, answers: &mut Answers| {
            let answer = request.on(worker, entry)?;
            match args.format.format {
                Format::Text => answers.add_text(&answer),
                Format::Json => answers.add_json(&answer),
                Format::Csv => answers.add_csv(&answer),
            }
            Ok(())
        },
        |answers, refusal| {
            answers.write(io::stdout().lock(), &mut heading)?;
            printer.refusal(refusal)?;
            printer.flush()
        },
    )?;
    printer.close(false)?;
    Ok(code)
}
