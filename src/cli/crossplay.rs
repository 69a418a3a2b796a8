//! The `crossplay` command.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::log::{Log, LogArgs};
use super::options::{
    BudgetArgs, OutputArgs, RuleArgs, SeedArgs, ThreadArgs, note, parse_count, with_bar,
};
use super::outputs::Outputs;
use super::team::{self, PatienceArgs};
use super::{inputs, stop};
use crate::task::StudyRequest;
use crate::task::study::{Outcome, matrix};

#[derive(clap::Args)]
#[command(
    after_help = "The players default to the first side's usual table, and the rules to hanab.live's, with empty clues if any
side was designed for them.

Examples:
  hanahat crossplay milliner hgroup aww --players 4 --variant standard
  hanahat crossplay --bot '[new] python3 new.py' --bot '[old] python3 old.py' --players 2 --bot-forfeit"
)]
pub struct Args {
    /// Conventions or code files, with any options after a colon
    #[arg(value_name = "CONVENTION")]
    conventions: Vec<String>,
    /// An outside bot, as one more side; '[NAME] COMMAND' gives it a name
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    #[command(flatten)]
    patience: PatienceArgs,
    /// Games for each table, such as 100000, 100k or 1e5
    #[arg(long, short = 'n', value_name = "N", value_parser = parse_count, default_value = "1000")]
    games: u64,
    /// Take the deals of this file, one a line, and not random ones
    #[arg(long, value_name = "FILE", conflicts_with_all = ["games", "seed"])]
    deal_file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    log: LogArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let is_stream = |path: &PathBuf| path.as_os_str() == "-" || path.exists() && !path.is_file();
    anyhow::ensure!(
        !args.deal_file.iter().any(is_stream),
        "each table reads the deals anew, so --deal-file must be a plain file"
    );
    let sides = args.patience.sides(&args.conventions, &args.bot)?;
    let code_files = sides.iter().flat_map(team::files);
    let mut outputs = Outputs::apart_from(code_files.chain(args.deal_file.clone()));
    let mut output = args.output.claim(&mut outputs)?;
    args.threads.start()?;
    let mut request = StudyRequest {
        seed: args.seed.seed,
        deal_file: args.deal_file.as_deref().map(inputs::file),
        patience: args.patience.patience(),
        rules: args.rules.choices(),
        work: with_bar(stop::watch(args.budget.work())),
        ..StudyRequest::new(sides, args.games)
    };
    let log = Log::claim(args.log.log.as_deref(), &mut outputs, &mut request)?;
    let (matrix, outcome) = matrix::play(request, |it| note(format_args!("warning: {it}")))?;
    let logged = log.close(matrix.is_complete);
    if matrix.pairings().next().is_some() {
        output.emit(&matrix)?;
    }
    (logged?.iter()).for_each(|path| note(format_args!("wrote {}", path.display())));
    match outcome {
        Outcome::Failed(error) => Err(error),
        _ => Ok(ExitCode::SUCCESS),
    }
}
