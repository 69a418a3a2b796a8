//! Who plays: a built-in convention, a code file, or a team from outside.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::request::{Error, RuleChoices};
use crate::conventions::{Entry, Recipe, RecipeError, Team};
use crate::formats::code_file;
use crate::game::{Options, Rules, Variant};
use crate::hat::{Block, Code, Gap};
use crate::verify::Verifier;

/// The table that `bound` and a team from outside assume.
pub(super) const USUAL_PLAYERS: usize = 4;

/// A team as the user named it, before the rules of play are known. A built-in convention parses
/// from its name and options, such as `mod30:lookahead=true,without=unblock`.
#[derive(Clone)]
pub struct Side {
    /// What outputs call it, before any options.
    name: String,
    players: Players,
    /// The variant to use when none is given.
    pub(super) variant: Variant,
    /// The options to use where none are given.
    pub(super) options: Options,
    /// The player count to use when none is given.
    pub(crate) usual_players: usize,
}

#[derive(Clone)]
enum Players {
    BuiltIn(Recipe),
    /// A code file under the stock turn, and its text.
    File(Recipe, String),
    Outside(Arc<Seating>),
}

type Seating = dyn Fn(&Rules) -> Result<Box<dyn Team>, String> + Send + Sync;

impl Side {
    /// The text of a code file of this name, played with the stock turn.
    pub fn code_file(name: &str, text: &str) -> Result<Self, Error> {
        Self::of_file(name, Path::new(name), text).map_err(Error::new)
    }

    /// The same for a file that messages know by another `path`.
    pub(crate) fn of_file(name: &str, path: &Path, text: &str) -> Result<Self> {
        let file = code_file::parse_file(path, text)?;
        Ok(Self {
            name: name.into(),
            players: Players::File(Recipe::stock(file.code), text.into()),
            variant: file.variant,
            options: file.options,
            usual_players: file.players,
        })
    }

    /// Your own team. `team` builds it for the rules in force, or says why it cannot play them.
    pub fn outside(
        name: impl Into<String>,
        team: impl Fn(&Rules) -> Result<Box<dyn Team>, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            players: Players::Outside(Arc::new(team)),
            variant: Variant::standard(),
            options: Options::DEFAULT,
            usual_players: USUAL_PLAYERS,
        }
    }

    /// The same side with options such as `lookahead=true,without=unblock`.
    pub fn with(self, options: &str) -> Result<Self, Error> {
        self.edited(|recipe| recipe.apply(options))
    }

    /// The same side with one more rule off.
    pub(crate) fn without(self, rule: &str) -> Result<Self, Error> {
        self.edited(|recipe| recipe.switch_off(rule))
    }

    fn edited(
        mut self,
        edit: impl FnOnce(&mut Recipe) -> Result<(), RecipeError>,
    ) -> Result<Self, Error> {
        let (Players::BuiltIn(recipe) | Players::File(recipe, _)) = &mut self.players else {
            return Err(Error::new(anyhow!(
                "an outside bot takes its options in its own command"
            )));
        };
        edit(recipe).map_err(Error::new)?;
        Ok(self)
    }

    /// What it plays, unless it is a team from outside.
    pub(super) fn recipe(&self) -> Option<&Recipe> {
        match &self.players {
            Players::BuiltIn(recipe) | Players::File(recipe, _) => Some(recipe),
            Players::Outside(_) => None,
        }
    }

    /// The text of its code file, if it has one.
    pub(super) fn text(&self) -> Option<&str> {
        match &self.players {
            Players::File(_, text) => Some(text),
            _ => None,
        }
    }

    /// That, or the text of the file that a built-in convention plays under these rules.
    pub(super) fn file_text(&self, rules: &Rules) -> Option<&str> {
        (self.text()).or_else(|| code_file::shipped::text(self.entry()?, rules.players()))
    }

    pub(super) fn has_options(&self) -> bool {
        self.recipe().is_some_and(|it| !it.suffix().is_empty())
    }

    pub(super) fn is_file(&self) -> bool {
        self.text().is_some()
    }

    /// The description of that convention.
    pub(crate) fn entry(&self) -> Option<&'static Entry> {
        self.recipe().map(Recipe::entry)
    }

    /// The name of that convention, and those of its rules.
    pub(crate) fn rule_names(&self) -> Option<(&str, Vec<&'static str>)> {
        self.recipe().map(|it| (it.name(), it.rule_names()))
    }

    /// The variant in force.
    pub(super) fn variant(&self, choices: &RuleChoices) -> Result<Variant> {
        Ok((choices.chosen_variant()?).unwrap_or_else(|| self.variant.clone()))
    }

    /// The rules in force: the choices over those that it was designed for.
    pub(super) fn rules(&self, choices: &RuleChoices) -> Result<Rules> {
        choices.rules(self.variant.clone(), self.usual_players, self.options)
    }

    /// The hat code that it plays, whether or not these rules let it.
    pub(super) fn code(&self, rules: &Rules) -> Option<Code> {
        self.recipe()?.code(rules)
    }

    /// The team for these rules, or the reason that it cannot play under them.
    pub(crate) fn team(&self, rules: &Rules) -> Result<Box<dyn Team>> {
        match &self.players {
            Players::BuiltIn(recipe) | Players::File(recipe, _) => Ok(recipe.team(rules)?),
            Players::Outside(team) => (rules.variant().check_players(false))
                .and_then(|()| team(rules))
                .map_err(|cause| anyhow!(cause)),
        }
    }

    /// A warning if its code has a value that cannot be sent, or gives two sums one clue, which no
    /// receiver can then tell apart.
    pub(crate) fn warning(&self, rules: &Rules) -> Option<String> {
        let code = self.code(rules)?;
        let mut past = (code.modulus()..u8::MAX).filter(|_| code.script.is_some());
        if let Some(value) = past.find(|&it| code.meaning(it).is_some()) {
            return Some(format!(
                "in {self}, the value {value} has a meaning but is not below the modulus; `hanahat verify` shows whether it comes up"
            ));
        }
        let clues = code.clues;
        let mut gaps = Gap::all(&clues, rules).into_iter();
        let sum = gaps.find(|gap| matches!(gap.kind, Block::Shared))?.sum;
        let (steps, signal) = clues.signal(sum)?;
        let allowed = rules.variant().clues().filter(|&clue| signal.allows(clue));
        let other = allowed
            .filter_map(|clue| clues.sum(steps, clue))
            .find(|&it| it != sum)?;
        Some(format!(
            "in {self}, the sums {other} and {sum} share a clue, so its players misread it; `hanahat verify` shows how"
        ))
    }

    /// What checks its hat code, if it has one.
    pub(super) fn verifier(&self, rules: &Rules) -> Result<Option<Verifier>> {
        let Some(recipe) = self.recipe() else {
            return Ok(None);
        };
        // With fewer players than it was made for, a code is still worth refuting: it runs out of clues.
        if !self.is_file() && !(3..*recipe.entry().players.start()).contains(&rules.players()) {
            recipe.entry().check_players(rules.players())?;
        }
        Ok(Verifier::of(recipe, rules)?)
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let recipe: Recipe = text.parse().map_err(Error::new)?;
        let entry = recipe.entry();
        Ok(Self {
            name: entry.name.into(),
            players: Players::BuiltIn(recipe),
            variant: entry.variant(),
            options: entry.options,
            usual_players: entry.usual_players,
        })
    }
}

/// The name that outputs and stored runs carry.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = self.recipe().map(Recipe::suffix).unwrap_or_default();
        write!(f, "{}{options}", self.name)
    }
}

impl fmt::Debug for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Side({self})")
    }
}
