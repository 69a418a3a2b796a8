//! The `export` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::options::{BudgetArgs, Format, SeedArgs, ThreadArgs, note, remark};
use super::source::SourceArgs;
use super::stop;
use super::stream::each_entry;
use super::team::side;
use crate::formats::live::Style;
use crate::formats::position;
use crate::task::export::{ExportRequest, Exported};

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
    /// Keep only the moves before this turn [default: the #N of a link, or all]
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
    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.threads.start()?;
    let play = (args.play.as_deref()).map(|text| side(text, Path::new("")));
    let request = ExportRequest {
        play: play.transpose()?,
        input: args.source.input(&args.inputs, Format::Text)?,
        turn: args.turn,
        best: args.best,
        rules: args.source.rules.choices(),
        work: stop::watch(args.budget.work()),
    };
    if let Some(index) = args.game {
        match request.on_deal(args.seed.seed, index) {
            // A bot was cut off in mid-game.
            Err(_) if stop::is_asked() => {}
            game => writeln!(io::stdout(), "{}", args.write(game?)?)?,
        }
        return Ok(ExitCode::SUCCESS);
    }
    each_entry(
        (&request.input, &request.rules, &request.work),
        |worker, entry, lines: &mut String| {
            let line = args.write(request.on(worker, entry)?);
            *lines += &(line.map_err(|error| entry.origin.error(error))? + "\n");
            Ok(())
        },
        |lines, _| io::stdout().write_all(lines.as_bytes()),
    )
}

impl Args {
    fn write(&self, (game, open): Exported) -> Result<String> {
        remark(game.remarks());
        if let Some((best, upper)) = open {
            note(format_args!(
                "note: the line scores {best}, and up to {upper} may be reachable"
            ));
        }
        let style = match self.style {
            Generation::Named => Style::Named,
            Generation::Numbered => Style::Numbered,
        };
        let variant = game.rules().variant();
        Ok(match self.form {
            Form::Json => game.json(style)?,
            Form::Link => game.link(style)?,
            Form::Position => position::write(&game.end()),
            Form::Deal => (variant.card_names(game.start().deal().cards().to_vec())).join(" "),
        })
    }
}
