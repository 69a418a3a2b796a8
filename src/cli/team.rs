//! Who plays: the arguments and the one-string form that name a team.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::bot::Lineup;
use crate::conventions::{Recipe, Team};
use crate::formats::code_file::{self, CodeFile};
use crate::game::{Options, Rules, Variant};
use crate::hat::Code;

/// What starts the name of a team of outside bots, and what parts its seats' commands.
const BOT: &str = "bot:";
const SEATS: &str = " ;; ";
/// What ends the name of a code file.
const TOML: &str = ".toml";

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
    /// Play with an outside program: one command for every seat, or one --bot a seat
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    #[command(flatten)]
    patience: PatienceArgs,
}

impl TeamArgs {
    pub fn side(&self) -> Result<Side> {
        let mut side = match &self.convention {
            Some(text) => self.patience.side(text)?,
            None => self.patience.bot(&self.bot.join(SEATS)),
        };
        for rule in &self.without {
            side.recipe_mut()?.switch_off(rule)?;
        }
        for setting in &self.set {
            side.recipe_mut()?.apply(setting)?;
        }
        Ok(side)
    }
}

#[derive(clap::Args, Default)]
pub struct PatienceArgs {
    /// The time that an outside bot has for one move [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    bot_timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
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
        match text.strip_prefix(BOT) {
            Some(commands) => Ok(self.bot(commands)),
            None => Side::parse(text, Path::new("")),
        }
    }

    pub fn bot(&self, commands: &str) -> Side {
        let commands = commands.split(SEATS).map(String::from).collect();
        Side::Bots(Lineup::new(
            commands,
            self.bot_timeout.unwrap_or(Lineup::DEFAULT_TIMEOUT),
        ))
    }
}

/// A team as the user named it, before the rules of play are known.
#[derive(Clone)]
pub enum Side {
    BuiltIn(Recipe),
    /// A code file under the stock turn, with its path as typed.
    File(Recipe, String, Box<CodeFile>),
    Bots(Lineup),
}

/// The path and the options of `FILE.toml[:OPTION,...]`. The path may hold colons of its own.
fn split_file(text: &str) -> Option<(&str, &str)> {
    let end = text.to_ascii_lowercase().rfind(TOML)? + TOML.len();
    let (path, rest) = text.split_at(end);
    let options = rest.strip_prefix(':');
    Some((path, options.or(rest.trim().is_empty().then_some(""))?))
}

impl Side {
    /// Reads `NAME[:OPTION,...]`, `FILE.toml[:OPTION,...]` or `bot:COMMAND`. A file is looked for
    /// from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        if let Some(commands) = text.strip_prefix(BOT) {
            return Ok(PatienceArgs::default().bot(commands));
        }
        let Some((path, options)) = split_file(text) else {
            return Ok(Self::BuiltIn(text.parse()?));
        };
        let file = code_file::read(&folder.join(path))?;
        let mut recipe = Recipe::stock(file.code.clone());
        recipe.apply(options)?;
        Ok(Self::File(recipe, path.to_owned(), Box::new(file)))
    }

    /// What it plays, unless it is a team of outside bots.
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::BuiltIn(recipe) | Self::File(recipe, ..) => Some(recipe),
            Self::Bots(_) => None,
        }
    }

    fn recipe_mut(&mut self) -> Result<&mut Recipe> {
        match self {
            Self::BuiltIn(recipe) | Self::File(recipe, ..) => Ok(recipe),
            Self::Bots(_) => bail!("an outside bot takes its options in its own command"),
        }
    }

    /// The rules that are on and can be switched off, in order.
    pub fn switchable_rules(&self) -> Vec<&'static str> {
        self.recipe()
            .into_iter()
            .flat_map(Recipe::switchable_rules)
            .collect()
    }

    /// The same side with one more rule off.
    pub fn without(&self, rule: &str) -> Result<Self> {
        let mut side = self.clone();
        side.recipe_mut()?.switch_off(rule)?;
        Ok(side)
    }

    /// The variant to use when none is given.
    pub fn variant(&self) -> Variant {
        match self {
            Self::BuiltIn(recipe) => recipe.entry().variant(),
            Self::File(.., file) => file.variant.clone(),
            Self::Bots(_) => Variant::standard(),
        }
    }

    /// The options to use where none are given.
    pub fn options(&self) -> Options {
        match self {
            Self::BuiltIn(recipe) => recipe.entry().options,
            Self::File(.., file) => file.options,
            Self::Bots(_) => Options::DEFAULT,
        }
    }

    /// The player count to use when none is given.
    pub fn usual_players(&self) -> usize {
        match self {
            Self::BuiltIn(recipe) => recipe.entry().usual_players,
            Self::File(.., file) => file.players,
            Self::Bots(lineup) => lineup.seats().unwrap_or(4),
        }
    }

    /// The hat code that it plays, whether or not these rules let it.
    pub fn code(&self, rules: &Rules) -> Option<Code> {
        self.recipe()?.code(rules)
    }

    /// The team for these rules, or the reason that it cannot play under them.
    pub fn team(&self, rules: &Rules) -> Result<Box<dyn Team>> {
        match self {
            Self::BuiltIn(recipe) | Self::File(recipe, ..) => Ok(recipe.team(rules)?),
            Self::Bots(lineup) => lineup.team(rules),
        }
    }
}

/// The name that outputs and stored runs carry.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(recipe) => recipe.fmt(f),
            Self::File(recipe, path, _) => write!(f, "{path}{}", recipe.suffix()),
            Self::Bots(lineup) => lineup.fmt(f),
        }
    }
}
