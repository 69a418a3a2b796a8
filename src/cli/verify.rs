//! The `verify` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;

use super::options::{OutputArgs, RuleArgs, SeedArgs, ThreadArgs, note, parse_count, progress_bar};
use super::team::{Side, TeamArgs};
use crate::conventions::Team;
use crate::formats::input::{Parser, Subject};
use crate::formats::live::{Reader, Style};
use crate::formats::stored_run::write_atomically;
use crate::game::{Deal, Options, Position, Rules};
use crate::hat::Marks;
use crate::report;
use crate::verify::{Audit, MarkedSetup, Status, Verification, Verifier};

const EXAMPLES: &str = "\
Exits with 1 if a property is refuted, or else with 3 if one is not proved.

Examples:
  hanahat verify mod20 --players 5
  hanahat verify mod20 --opening --empty-clues false
  hanahat verify my-code.toml --export counterexamples
  hanahat verify modbot --position game.json --turn 30";

const USUAL_GAMES: u64 = 10_000;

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
    /// The turn of that game
    #[arg(long, value_name = "N", requires = "position")]
    turn: Option<usize>,
}

impl PlaceArgs {
    /// The position that was named, with the marks that its game left, and its rules.
    pub(super) fn read(
        &self,
        side: &Side,
        flags: &RuleArgs,
    ) -> Result<Option<(Rules, MarkedSetup)>> {
        let Some(path) = &self.position else {
            return Ok(None);
        };
        let (usual, adjusting) = (side.options(), flags.clone());
        let adjust = move |own: Options| {
            adjusting.options(Options {
                empty_clues: own.empty_clues || usual.empty_clues,
                discard_at_max: own.discard_at_max || usual.discard_at_max,
                hand_size: own.hand_size.or(usual.hand_size),
                ..own
            })
        };
        let reader = Reader {
            variant: Some(flags.variant()?.unwrap_or_else(|| side.variant())),
            adjust: Box::new(adjust),
            ..Reader::default()
        };
        let parser = Parser::new(reader, flags.players)?;
        let (origin, subject) = parser.only(path)?;
        let turn = self.turn.unwrap_or(1);
        let position = subject.at_turn(turn).map_err(|cause| origin.error(cause))?;
        if position.is_over() || position.tokens() == 0 {
            let cause = if position.is_over() {
                "the game is over"
            } else {
                "there is no token"
            };
            return Err(origin
                .error(format!("no clue can be given: {cause}"))
                .into());
        }
        let mut marks = Marks::NONE;
        if let (Subject::Game(game), Some(code)) = (&subject, side.code(subject.rules()))
            && code.reads_marks()
        {
            let mut replay = game.start();
            for &action in &game.moves()[..turn - 1] {
                let before = replay;
                marks.observe(code.marking, &before, &replay.apply(action)?);
            }
        }
        Ok(Some((
            subject.rules().clone(),
            MarkedSetup::of(&position, marks),
        )))
    }
}

fn find_verifier(side: &Side, rules: &Rules) -> Result<Option<Verifier>> {
    let Some(recipe) = side.recipe() else {
        return Ok(None);
    };
    // With fewer players than it was made for, a code is still worth refuting: it runs out of clues.
    if let Side::BuiltIn(_) = side
        && !(3..*recipe.entry().players.start()).contains(&rules.players())
    {
        recipe.entry().check_players(rules.players())?;
    }
    Ok(Verifier::of(recipe, rules)?)
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.threads.start()?;
    let side = args.team.side()?;
    let (rules, scene) = match args.place.read(&side, &args.rules)? {
        Some((rules, scene)) => (rules, Some(scene)),
        None => {
            let players = side.usual_players();
            (
                args.rules.rules(side.variant(), players, side.options())?,
                None,
            )
        }
    };
    let verifier = find_verifier(&side, &rules)?
        .ok_or_else(|| anyhow!("{side} has no hat code, so there is nothing to verify"))?;
    let mut checked = match &scene {
        Some(scene) => (verifier.at(&scene.position(&rules), &scene.marks.0))
            .context("no clue can be given in this position")?,
        None if args.opening => verifier.opening(),
        None => verifier.everywhere(),
    };
    let one_position = (args.opening || scene.is_some()) && verifier.code().is_some();
    let games = (args.games).unwrap_or(if one_position { 0 } else { USUAL_GAMES });
    if games > 0 {
        let team = side.team(&rules);
        match team.and_then(|team| audit(&verifier, &*team, &rules, args.seed.seed, games)) {
            Ok(audit) => checked = checked.with_audit(&audit),
            Err(cause) => note(format_args!("no games were audited: {cause}")),
        }
    }
    let printed = args.output.emit(&checked);
    (args.export.as_deref()).map_or(Ok(()), |folder| export(&checked, folder))?;
    printed?;
    let statuses = checked.verdicts().iter().map(|verdict| verdict.status());
    Ok(ExitCode::from(match Status::of_all(statuses) {
        Status::Proved => 0,
        Status::Refuted => 1,
        Status::Audited | Status::Undecided => 3,
    }))
}

fn audit(
    verifier: &Verifier,
    team: &dyn Team,
    rules: &Rules,
    seed: u64,
    games: u64,
) -> Result<Audit> {
    const BLOCK: u64 = 256;
    let bar = progress_bar(games, "games");
    let block = |block: u64| {
        let (mut audit, mut log) = (Audit::default(), Vec::new());
        for index in block * BLOCK..games.min((block + 1) * BLOCK) {
            let start = Position::new(rules, &Deal::random(rules.variant(), seed, index));
            (team.play(start, &mut log)).map_err(|cause| anyhow!("deal {index}, {cause}"))?;
            verifier.audit(&mut audit, index, &start, &log);
        }
        bar.inc(audit.games());
        Ok(audit)
    };
    // Merging in order reports the earliest game that fails, whatever the threads.
    let merge = |first: Result<Audit>, second: Result<Audit>| {
        let mut first = first?;
        first.merge(&second?);
        Ok(first)
    };
    let blocks = (0..games.div_ceil(BLOCK)).into_par_iter().map(block);
    blocks.reduce(|| Ok(Audit::default()), merge)
}

fn export(checked: &Verification, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    for finding in checked.findings() {
        let name = finding.fault.name();
        let Some(example) = &finding.counterexample else {
            continue;
        };
        let game = report::verify::game(checked, example).context("no legal game was found");
        match game.and_then(|(game, turn)| Ok((game.json(Style::Named)?, turn))) {
            Ok((json, turn)) => {
                let path = folder.join(format!("{name}.json"));
                write_atomically(&path, (json + "\n").as_bytes())?;
                note(format_args!(
                    "wrote {}: the clue is on turn {turn}",
                    path.display()
                ));
            }
            Err(cause) => note(format_args!("no game was written for {name}: {cause}")),
        }
    }
    Ok(())
}

/// The verifier of a side that can play under these rules, if it has a hat code.
pub(super) fn verifier(side: &Side, rules: &Rules) -> Option<Verifier> {
    find_verifier(side, rules).ok()?
}
