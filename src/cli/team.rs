//! Who plays: the arguments and the one-string form that name a team.

use std::fmt;
use std::path::Path;

use anyhow::Result;

use crate::conventions::{Recipe, Team};
use crate::game::{Options, Rules, Variant};
use crate::hat::Code;

#[derive(clap::Args)]
pub struct TeamArgs {
    /// A convention that `hanahat conventions` lists, with any options after a colon, as in
    /// mod30:lookahead=true,without=unblock
    #[arg(value_name = "CONVENTION")]
    convention: String,
    /// Switch off one of the convention's rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    without: Vec<String>,
    /// Pick one of the convention's readings
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl TeamArgs {
    pub fn side(&self) -> Result<Side> {
        let mut side = Side::parse(&self.convention, Path::new(""))?;
        for rule in &self.without {
            side.recipe.switch_off(rule)?;
        }
        for setting in &self.set {
            side.recipe.apply(setting)?;
        }
        Ok(side)
    }
}

/// A team as the user named it, before the rules of play are known.
#[derive(Clone)]
pub struct Side {
    recipe: Recipe,
}

impl Side {
    /// Reads `NAME[:OPTION,...]`. A file that it names is looked for from `folder`.
    pub fn parse(text: &str, _folder: &Path) -> Result<Self> {
        Ok(Self {
            recipe: text.parse()?,
        })
    }

    /// The built-in convention, if it is one.
    pub fn recipe(&self) -> Option<&Recipe> {
        Some(&self.recipe)
    }

    /// The rules that are on and can be switched off, in order.
    pub fn switchable_rules(&self) -> Vec<&'static str> {
        self.recipe.switchable_rules().collect()
    }

    /// The same side with one more rule off.
    pub fn without(&self, rule: &str) -> Result<Self> {
        let mut side = self.clone();
        side.recipe.switch_off(rule)?;
        Ok(side)
    }

    /// The variant to use when none is given.
    pub fn variant(&self) -> Variant {
        self.recipe.entry().variant()
    }

    /// The options to use where none are given.
    pub fn options(&self) -> Options {
        self.recipe.entry().options
    }

    /// The player count to use when none is given.
    pub fn usual_players(&self) -> usize {
        self.recipe.entry().usual_players
    }

    /// The hat code that it plays, whether or not these rules let it.
    pub fn code(&self, rules: &Rules) -> Option<Code> {
        self.recipe.code(rules)
    }

    /// The team for these rules, or the reason that it cannot play under them.
    pub fn team(&self, rules: &Rules) -> Result<Box<dyn Team>> {
        Ok(self.recipe.team(rules)?)
    }
}

/// The name that outputs and stored runs carry.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.recipe.fmt(f)
    }
}
