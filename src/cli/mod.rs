//! Arguments, progress and exit codes.

mod analyze;
mod bound;
mod compare;
mod completions;
mod conventions;
mod crossplay;
mod decode;
pub mod embedded;
mod endings;
mod exhaustive;
mod export;
mod improve;
mod inputs;
mod log;
mod losses;
mod merge;
mod options;
mod outputs;
mod partial;
mod review;
mod run;
mod saver;
mod serve;
mod simulate;
mod solve;
mod source;
mod stop;
mod stream;
mod study;
mod team;
mod verify;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Exact analysis of Hanabi: best scores, proofs for hat conventions, and where points are lost.
#[derive(Parser)]
#[command(name = "hanahat", version)]
enum Command {
    /// The main job: the bound, the decode check and the causes of a convention's losses
    Analyze(analyze::Args),
    /// The best score of each deal, game or position, with a line or a reason
    Solve(solve::Args),
    /// The best scores of many random deals, or of every deal of a small deck
    Bound(bound::Args),
    /// Prove that a hat code decodes, or show a table where it does not
    Verify(verify::Args),
    /// Work one clue through a table of hands, with each seat's arithmetic
    Decode(decode::Args),
    /// Play many games and report the scores
    Simulate(simulate::Args),
    /// Play many games and charge each lost point to the deal or to a move; --causes says why
    Losses(losses::Args),
    /// Play two conventions on the same deals
    Compare(compare::Args),
    /// Play each convention or bot beside each other one, and say whose moves lose the points
    Crossplay(crossplay::Args),
    /// Search the edits of a convention file for those that gain points, and write the new file
    Improve(improve::Args),
    /// Trace the losses and strikes of hanab.live games and research logs to their causes
    Review(review::Args),
    /// Give each move of a turn its exact chance with the deck hidden, or tell a game's ending
    Endings(endings::Args),
    /// Write a simulated or recorded game for hanab.live
    Export(export::Args),
    /// Combine the stored shards of a run
    Merge(merge::Args),
    /// Run analysis files and write their reports
    Run(run::Args),
    /// List the conventions, with their rules and options
    Conventions(conventions::Args),
    /// Play a built-in convention as an outside bot
    Serve(serve::Args),
    /// Print a shell completion script
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    run(std::env::args_os())
}

/// Runs the command that these arguments name, the first of which is the program.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let result = match Command::parse_from(arguments) {
        Command::Analyze(args) => analyze::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Bound(args) => bound::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Decode(args) => decode::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::Losses(args) => losses::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Crossplay(args) => crossplay::run(args),
        Command::Improve(args) => improve::run(args),
        Command::Review(args) => review::run(args),
        Command::Endings(args) => endings::run(args),
        Command::Export(args) => export::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Run(args) => run::run(args),
        Command::Conventions(args) => conventions::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Completions(args) => completions::run(args, Command::command()),
    };
    let code = match result {
        Ok(code) => code,
        // The reader has all that it wants, as with `| head`.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            options::report_error(&error);
            return ExitCode::from(2);
        }
    };
    // A command that gives this code itself has said how to go on.
    if stop::is_asked() && code != stop::INTERRUPTED.into() {
        options::note("interrupted: the result is partial");
        return stop::INTERRUPTED.into();
    }
    code
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
