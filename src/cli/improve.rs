//! The `improve` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::options::{OutputArgs, RuleArgs, SeedArgs, ThreadArgs, note, parse_count, with_bar};
use super::outputs::{Kind, Output, Outputs};
use super::{stop, team};
use crate::task::{self, ImproveRequest, Improved, Work};

const EXAMPLES: &str = "\
It keeps the modulus, the clues, the rules of play, your comments and every property that is proved.

Examples:
  hanahat improve examples/codes/mod20.toml --out better.toml
  hanahat improve my-code.toml --keep decoding --trials 500
  hanahat improve hgroup --players 5 --out repaired.toml";

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Keep {
    /// At once or in turn, and what a first responder's clue means
    Decoding,
    /// The cases and the rule for duplicates
    Cases,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A convention file, or hgroup
    #[arg(value_name = "FILE")]
    file: String,
    /// Write the new file here [default: NAME-improved.toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most edits to try
    #[arg(long, value_name = "N", value_parser = parse_count, default_value = "3000")]
    trials: u64,
    /// Confirm the result on this many deals, which the search does not use
    #[arg(long, short = 'n', value_name = "N", value_parser = parse_count, default_value = "50000")]
    games: u64,
    /// Leave these parts of the file as they are
    #[arg(long, value_name = "PART", value_delimiter = ',', ignore_case = true)]
    keep: Vec<Keep>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// People go on to edit what it wrote, and that work must not be lost.
fn claim(outputs: &mut Outputs, path: &Path) -> Result<Output> {
    let output = outputs.claim(path, Kind::CONVENTION)?;
    ensure!(
        !path.is_file()
            || std::fs::read_to_string(path).is_ok_and(|it| Improved::is_untouched(&it)),
        "cannot write {}: it has been edited since improve wrote it; give another --out",
        path.display()
    );
    Ok(output)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let side = team::side(&args.file, Path::new(""))?;
    let input = team::file(&side);
    let stem = input
        .as_deref()
        .and_then(Path::file_stem)
        .map_or(side.to_string().into(), |it| it.to_string_lossy());
    let path = args
        .out
        .unwrap_or_else(|| format!("{stem}-improved.toml").into());
    let mut outputs = Outputs::apart_from(input.clone());
    let mut file = claim(&mut outputs, &path)?;
    let mut output = args.output.claim(&mut outputs)?;
    args.threads.start()?;
    let improved = task::improve(ImproveRequest {
        side,
        trials: args.trials,
        games: args.games,
        seed: args.seed.seed,
        keep_decoding: args.keep.contains(&Keep::Decoding),
        keep_cases: args.keep.contains(&Keep::Cases),
        rules: args.rules.choices(),
        work: with_bar(stop::watch(Work::default())),
    })?;
    // What an interrupted search has found must not replace a finished one's file.
    if let Some(aside) = file.aside().filter(|_| stop::is_asked()) {
        file = claim(&mut outputs, &aside)?;
    }
    let written = file.write(improved.text.as_bytes());
    written
        .iter()
        .for_each(|()| note(format_args!("wrote {}", file.path.display())));
    output.emit(&improved).and(written)?;
    Ok(ExitCode::SUCCESS)
}
