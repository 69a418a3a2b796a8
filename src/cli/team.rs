//! Who plays: the arguments and the one-string form that name a team.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::stop;
use crate::analysis::{BOT, SEATS};
use crate::bot;
use crate::conventions::Patience;
use crate::formats::code_file;
use crate::formats::text::read_to_string;
use crate::task::Side;
use crate::work::Hook;

#[derive(clap::Args)]
pub struct TeamArgs {
    /// A convention that `hanahat conventions` lists or a hat code in a .toml file, with any
    /// options after a colon, as in mod30:lookahead=true,without=unblock
    #[arg(
        value_name = "CONVENTION",
        required_unless_present = "bot",
        conflicts_with = "bot"
    )]
    convention: Option<String>,
    /// Switch off one of the convention's rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    without: Vec<String>,
    /// Pick one of the convention's readings
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Play with an outside program: one command for every seat, or one --bot a seat.
    /// '[NAME] COMMAND' gives it a name
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    #[command(flatten)]
    pub patience: PatienceArgs,
}

impl TeamArgs {
    pub fn side(&self) -> Result<Side> {
        let mut side = match &self.convention {
            Some(text) => self.patience.side(text)?,
            None => self.patience.bot(&self.bot.join(SEATS)),
        };
        for rule in &self.without {
            side = side.without(rule)?;
        }
        for setting in &self.set {
            side = side.with(setting)?;
        }
        Ok(side)
    }
}

#[derive(clap::Args)]
pub struct PatienceArgs {
    /// The time that an outside bot has for one move [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    bot_timeout: Option<Duration>,
    /// Ask a bot again after an illegal move, a time-out or a crash, up to this often on one turn
    #[arg(long, value_name = "N", default_value_t = 0)]
    bot_retries: u8,
    /// If it still fails, score that game as a strikeout and go on, rather than end the run
    #[arg(long)]
    bot_forfeit: bool,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds, from 0.001 to 86400")
}

impl PatienceArgs {
    /// The side of this name, with this much time if it is a bot.
    pub fn side(&self, text: &str) -> Result<Side> {
        patient_side(text, Path::new(""), self.bot_timeout, stop::hook())
    }

    /// The sides of these names, and then one for each of these bots.
    pub fn sides(&self, names: &[String], bots: &[String]) -> Result<Vec<Side>> {
        let bots = bots.iter().map(|command| Ok(self.bot(command)));
        names
            .iter()
            .map(|name| self.side(name))
            .chain(bots)
            .collect()
    }

    pub fn patience(&self) -> Patience {
        Patience {
            retries: self.bot_retries,
            forfeit: self.bot_forfeit,
        }
    }

    pub fn bot(&self, commands: &str) -> Side {
        bot::side(commands, self.bot_timeout, stop::hook())
    }
}

/// Reads `NAME[:OPTION,...]`, `FILE.toml[:OPTION,...]` or `bot:COMMAND`. A file is looked for from
/// `folder`.
pub fn side(text: &str, folder: &Path) -> Result<Side> {
    patient_side(text, folder, None, stop::hook())
}

/// The same, with this long a wait for a bot's move unless `hook` cancels it.
pub fn patient_side(
    text: &str,
    folder: &Path,
    timeout: Option<Duration>,
    hook: Hook,
) -> Result<Side> {
    if let Some(commands) = text.strip_prefix(BOT) {
        return Ok(bot::side(commands, timeout, hook));
    }
    let Some((name, options)) = code_file::split_name(text) else {
        return Ok(text.parse()?);
    };
    let path = folder.join(name);
    let text = read_to_string(&path, code_file::MAX_BYTES)?;
    Ok(Side::of_file(name, &path, &text)?.with(options)?)
}

/// The code file in a side's name, if there is one.
pub fn file(side: &impl ToString) -> Option<PathBuf> {
    let name = side.to_string();
    let (path, _) = code_file::split_name(&name).filter(|_| !name.starts_with(BOT))?;
    Some(path.into())
}

/// That of each seat.
pub fn files(side: &Side) -> impl Iterator<Item = PathBuf> {
    side.seats().iter().filter_map(file)
}
