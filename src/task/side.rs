//! Who plays: a built-in convention, a code file, a team from outside, or one of several in each seat.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error as Failure, Result, anyhow, bail, ensure};

use super::request::{Error, RuleChoices};
use super::words::quoted;
use crate::analysis::{BOT, SEATS};
use crate::conventions::{Agent, Entry, Host, Lineup, Member, Patience, Recipe, RecipeError, Team};
use crate::formats::code_file;
use crate::game::{Options, Rules, Seat, Variant};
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
    /// A program, and how it was typed.
    Bot(Arc<Hosting>, String),
    Agent(Option<Arc<dyn Agent>>),
    /// A side for each seat, and whether they move on by a seat with each deal.
    Mixed(Vec<Side>, bool),
}

type Hosting = dyn Fn() -> Result<Box<dyn Host>, String> + Send + Sync;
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
        Self::plain(name.into(), Players::Outside(Arc::new(team)), USUAL_PLAYERS)
    }

    fn plain(name: String, players: Players, usual_players: usize) -> Self {
        Self {
            name,
            players,
            variant: Variant::standard(),
            options: Options::DEFAULT,
            usual_players,
        }
    }

    /// An outside program of this name, which was `typed` so.
    pub(crate) fn bot(
        name: &str,
        typed: &str,
        host: impl Fn() -> Result<Box<dyn Host>, String> + Send + Sync + 'static,
    ) -> Self {
        let players = Players::Bot(Arc::new(host), typed.into());
        Self::plain(name.into(), players, USUAL_PLAYERS)
    }

    /// An agent, which research usually pairs with one other. With `None`, the caller moves for it.
    pub(crate) fn agent(name: String, agent: Option<Arc<dyn Agent>>) -> Self {
        Self::plain(name, Players::Agent(agent), 2)
    }

    /// A side for each seat, or one for all. The rules are hanab.live's, with whatever moves a convention
    /// needs allowed. The deck is that of the first, unless an agent's observations depend on it.
    pub(crate) fn mixed(mut seats: Vec<Self>) -> Self {
        if seats.len() == 1 {
            return seats.remove(0);
        }
        let name = Vec::from_iter(seats.iter().map(Self::label)).join(SEATS);
        let mut side = Self::plain(name, Players::Agent(None), seats.len());
        let has_agent = seats
            .iter()
            .any(|it| matches!(it.players, Players::Agent(_)));
        for seat in seats.iter().rev().filter(|it| it.recipe().is_some()) {
            if !has_agent {
                side.variant = seat.variant.clone();
            }
            side.options.empty_clues |= seat.options.empty_clues;
            side.options.discard_at_max |= seat.options.discard_at_max;
        }
        side.players = Players::Mixed(seats, false);
        side
    }

    /// The same mixed side, whose players move on by a seat with each deal.
    pub(super) fn rotating(mut self) -> Self {
        if let Players::Mixed(_, rotates) = &mut self.players {
            *rotates = true;
        }
        self
    }

    /// The side of each seat, or itself for all.
    pub(crate) fn seats(&self) -> &[Self] {
        match &self.players {
            Players::Mixed(seats, _) => seats,
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether its seats are filled one by one.
    pub(super) fn is_lineup(&self) -> bool {
        self.recipe().is_none() && !matches!(self.players, Players::Outside(_))
    }

    /// What it is called beside others.
    pub(crate) fn label(&self) -> String {
        let options = self.recipe().map(Recipe::suffix).unwrap_or_default();
        format!("{}{options}", self.name)
    }

    /// What names it to the command, where a convention beside others is a bot that is served.
    pub(super) fn spelling(&self) -> String {
        let seat = |seat: &Self| match &seat.players {
            Players::Bot(_, typed) => typed.clone(),
            Players::Agent(_) => seat.label(),
            _ => format!(
                "[{0}] hanahat serve {1}",
                seat.label(),
                quoted(&seat.label())
            ),
        };
        match self.is_lineup() {
            true => BOT.to_owned() + &Vec::from_iter(self.seats().iter().map(seat)).join(SEATS),
            false => self.label(),
        }
    }

    /// The variant and the options that the command takes that name to bring.
    pub(super) fn spelled_rules(&self) -> (Variant, Options) {
        match self.is_lineup() {
            true => (Variant::standard(), Options::DEFAULT),
            false => (self.variant.clone(), self.options),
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
            _ => None,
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
        self.patient_team(rules, Patience::default())
    }

    /// The same, with this patience for the fouls of bots and agents.
    pub(super) fn patient_team(&self, rules: &Rules, patience: Patience) -> Result<Box<dyn Team>> {
        if let Some(recipe) = self.recipe() {
            return Ok(recipe.team(rules)?);
        }
        (rules.variant().check_players(false)).map_err(Failure::msg)?;
        if let Players::Outside(team) = &self.players {
            return team(rules).map_err(Failure::msg);
        }
        let (seats, players) = (self.seats(), rules.players());
        let given = seats.len();
        ensure!(
            given == 1 || given == players,
            "{given} bots for {players} players: give one for all seats, or one for each"
        );
        let (mut spellings, mut members, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for seat in seats.iter().cycle().take(players) {
            let spelling = seat.spelling();
            if !spellings.contains(&spelling) {
                members.push(seat.member(rules)?);
                spellings.push(spelling.clone());
            }
            places.extend(spellings.iter().position(|it| *it == spelling));
        }
        let rotates = matches!(self.players, Players::Mixed(_, true));
        Ok(Box::new(Lineup::new(
            rules, members, places, rotates, patience,
        )))
    }

    fn member(&self, rules: &Rules) -> Result<Member> {
        Ok(match &self.players {
            Players::BuiltIn(recipe) | Players::File(recipe, _) => {
                let team = recipe.built_in(rules)?;
                ensure!(
                    team.guest(rules, Seat::new(0)).is_some(),
                    "{self} needs more than one seat's view, so it cannot sit beside others"
                );
                Member::BuiltIn(team)
            }
            Players::Bot(host, _) => Member::Bot(host().map_err(Failure::msg)?),
            Players::Agent(agent) => Member::Agent(agent.clone()),
            Players::Outside(_) | Players::Mixed(..) => {
                bail!("{self} is a whole team, so it cannot take one seat")
            }
        })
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
        let kind = if self.is_lineup() { BOT } else { "" };
        write!(f, "{kind}{}", self.label())
    }
}

impl fmt::Debug for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Side({self})")
    }
}
