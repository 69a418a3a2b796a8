//! The `verify` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::inputs;
use super::options::{
    OutputArgs, RuleArgs, SeedArgs, ThreadArgs, note, parse_count, remark, with_bar,
};
use super::outputs::{Kind, Output, Outputs};
use super::stop;
use super::team::{self, TeamArgs};
use crate::formats::live::Style;
use crate::task::{self, Input, Side, Verified, VerifyRequest, Work};
use crate::verify::{Fault, Faults, Status};

const EXAMPLES: &str = "\
Exits with 1 if a property is refuted, or else with 3 if one is not proved.

Examples:
  hanahat verify mod20 --players 5
  hanahat verify mod20 --opening --empty-clues false
  hanahat verify my-code.toml --export counterexamples
  hanahat verify modbot --position game.json --turn 30";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    team: TeamArgs,
    /// Check the first clue of a game alone
    #[arg(long, conflicts_with = "position")]
    opening: bool,
    #[command(flatten)]
    place: PlaceArgs,
    /// Audit every clue of this many games, or of none with 0 [default: 10000, but 0 for one
    /// position of a code that is proved by classes]
    #[arg(long, short = 'n', value_name = "N", value_parser = parse_games)]
    games: Option<u64>,
    /// Write a hanab.live game for each counterexample into this folder
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

fn parse_games(text: &str) -> Result<u64, String> {
    if text == "0" {
        Ok(0)
    } else {
        parse_count(text)
    }
}

#[derive(clap::Args)]
pub(super) struct PlaceArgs {
    /// The position of the clue: a hanab.live export, link or seed, or a typed position
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    /// The turn of that game [default: 1, or the #N of a link]
    #[arg(long, value_name = "N", requires = "position")]
    turn: Option<usize>,
}

impl PlaceArgs {
    /// The outputs of a command that reads this position and this side.
    pub(super) fn outputs(&self, side: &Side) -> Outputs {
        Outputs::apart_from(self.position.clone().into_iter().chain(team::file(side)))
    }

    /// The position that was named, and its turn.
    pub(super) fn input(&self) -> (Option<Input>, Option<usize>) {
        let input = self.position.as_ref().map(std::slice::from_ref);
        (input.map(|it| inputs::arguments(it, false)), self.turn)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let side = args.team.side()?;
    let mut outputs = args.place.outputs(&side);
    let mut output = args.output.claim(&mut outputs)?;
    if let Some(folder) = &args.export {
        // Any fault may turn out to have a counterexample.
        (Faults::ALL.iter()).try_for_each(|fault| claim(&mut outputs, folder, fault).map(drop))?;
    }
    args.threads.start()?;
    let (position, turn) = args.place.input();
    let verified = task::verify(VerifyRequest {
        side,
        opening: args.opening,
        position,
        turn,
        games: args.games,
        seed: args.seed.seed,
        rules: args.rules.choices(),
        work: with_bar(stop::watch(Work::default())),
    });
    let verified = match verified {
        // The position had not come yet.
        Err(_) if stop::is_asked() => return Ok(ExitCode::SUCCESS),
        other => other?,
    };
    remark(&verified.remarks);
    if let Some(cause) = &verified.unaudited {
        note(format_args!("no games were audited: {cause}"));
    }
    let printed = output.emit(&verified);
    (args.export.as_deref()).map_or(Ok(()), |folder| export(&verified, &mut outputs, folder))?;
    printed?;
    Ok(ExitCode::from(match verified.status() {
        Status::Proved => 0,
        Status::Refuted => 1,
        Status::Audited | Status::Undecided => 3,
    }))
}

fn claim(outputs: &mut Outputs, folder: &Path, fault: Fault) -> Result<Output> {
    let name = format!("{}.json", fault.name());
    outputs.claim_in(folder, &name, Kind::COUNTEREXAMPLE)
}

fn export(verified: &Verified, outputs: &mut Outputs, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    for example in &verified.examples {
        let name = example.fault.name();
        let game = example.game.as_ref().context("no legal game was found");
        match game.and_then(|(game, turn)| Ok((game.json(Style::Named)?, turn))) {
            Ok((json, turn)) => {
                let mut file = claim(outputs, folder, example.fault)?;
                file.write((json + "\n").as_bytes())?;
                note(format_args!(
                    "wrote {}: the clue is on turn {turn}",
                    file.path.display()
                ));
            }
            Err(cause) => note(format_args!("no game was written for {name}: {cause}")),
        }
    }
    Ok(())
}
