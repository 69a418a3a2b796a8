//! The `export` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::options::{BudgetArgs, SeedArgs, note};
use super::source::SourceArgs;
use super::stream::each_entry;
use super::team::Side;
use crate::conventions::Team;
use crate::formats::input::Subject;
use crate::formats::live::{Game, Style};
use crate::formats::position;
use crate::game::{Deal, Position, Rules};
use crate::solver::Solver;

const EXAMPLES: &str = "\
Examples:
  hanahat export p3v0s1 --best --as link
  hanahat export game.json --turn 41 --best
  hanahat export --play mod20 --players 4 --seed 1 --game 17 --as link
  hanahat export old.json --style named";

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Form {
    /// One line of JSON for "Watch Specific Replay"
    Json,
    /// A replay link
    Link,
    /// A line of a deal file
    Deal,
    /// A typed position: the one before --turn, or the last
    Position,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Generation {
    /// What hanab.live has required since November 2026
    Named,
    /// What it used before, and most other tools read
    Numbered,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Games, seeds, links or deal files; without any, the random deal that --game names
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The number of a deal of --seed, as `simulate` and `losses` give it
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "inputs",
        required_unless_present = "inputs"
    )]
    game: Option<u64>,
    /// Let this convention play the deal, in place of any recorded moves
    #[arg(long, value_name = "CONVENTION")]
    play: Option<String>,
    /// Keep only the moves before this turn
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// Go on from --turn, or from the deal, with a line that reaches the best score
    #[arg(long)]
    best: bool,
    /// What to write, one a line
    #[arg(
        long = "as",
        value_name = "FORM",
        default_value = "json",
        ignore_case = true,
        help_heading = "Output"
    )]
    form: Form,
    /// Which generation of the site's formats to write
    #[arg(
        long,
        default_value = "named",
        ignore_case = true,
        help_heading = "Output"
    )]
    style: Generation,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let side = (args.play.as_deref()).map(|text| Side::parse(text, Path::new("")));
    let side = side.transpose()?;
    let list = args.source.list()?;
    let flags = &args.source.rules;
    let finish = |solver: &mut Solver, mut game: Game| {
        game.look_up_id(&list);
        args.write(&args.continued(solver, game)?)
    };

    if let Some(index) = args.game {
        let rules = match &side {
            Some(side) => flags.rules(side.variant(), side.usual_players(), side.options())?,
            None => (args.source.parser()?.rules().cloned()).context("give --players N")?,
        };
        let deal = Deal::random(rules.variant(), args.seed.seed, index);
        let game = match &side {
            Some(side) => played(&*side.team(&rules)?, &rules, &deal)?,
            None => Game::new(&rules, &deal, &[])?,
        };
        let budget = args.budget.budget.unwrap_or(Solver::DEFAULT_BUDGET);
        writeln!(
            io::stdout(),
            "{}",
            finish(&mut Solver::with_budget(budget), game)?
        )?;
        return Ok(ExitCode::SUCCESS);
    }

    let parser = args.source.parser()?;
    let export = |solver: &mut Solver, subject: Subject| {
        let Some(mut game) = parser.game(&subject) else {
            bail!("a typed position has no moves from the deal, which hanab.live needs");
        };
        if let Some(side) = &side {
            // A game of the site keeps its own rules, and a bare deal takes the convention's.
            let rules = match subject {
                Subject::Deal(rules, _) => {
                    &flags.rules(rules.variant().clone(), rules.players(), side.options())?
                }
                _ => game.rules(),
            };
            game = played(&*side.team(rules)?, rules, game.start().deal())?;
        }
        finish(solver, game)
    };
    Ok(each_entry(
        &args.inputs,
        args.budget.budget,
        |solver, entry, lines: &mut String| {
            let line = export(solver, parser.parse(entry)?);
            *lines += &(line.map_err(|error| entry.origin.error(error))? + "\n");
            Ok(())
        },
        |lines| io::stdout().write_all(lines.as_bytes()),
    )?)
}

fn played(team: &dyn Team, rules: &Rules, deal: &Deal) -> Result<Game> {
    let mut log = Vec::new();
    team.play(Position::new(rules, deal), &mut log)?;
    let moves: Vec<_> = log.iter().map(|decision| decision.action).collect();
    Ok(Game::new(rules, deal, &moves)?)
}

impl Args {
    /// The game cut at `--turn`, with the best line from there if that was asked for.
    fn continued(&self, solver: &mut Solver, game: Game) -> Result<Game> {
        if !self.best {
            return Ok(match self.turn {
                Some(turn) => game.continued(turn, &[])?,
                None => game,
            });
        }
        let turn = self.turn.unwrap_or(1);
        let solution = solver.solve(&game.at_turn(turn)?);
        if !solution.proven() {
            let (best, upper) = (solution.best, solution.upper);
            note(format_args!(
                "note: the line scores {best}, and up to {upper} may be reachable"
            ));
        }
        Ok(game.continued(turn, &solution.line)?)
    }

    fn write(&self, game: &Game) -> Result<String> {
        let style = match self.style {
            Generation::Named => Style::Named,
            Generation::Numbered => Style::Numbered,
        };
        let variant = game.rules().variant();
        Ok(match self.form {
            Form::Json => game.json(style)?,
            Form::Link => game.link(style)?,
            Form::Position => position::write(&game.end()),
            Form::Deal => {
                let start = game.start();
                let cards = start.deal().cards().iter();
                let names: Vec<_> = cards.map(|&card| variant.card_name(card)).collect();
                names.join(" ")
            }
        })
    }
}
