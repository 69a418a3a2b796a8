//! A built-in convention with some rules switched off and its readings picked.

use std::fmt;
use std::str::FromStr;

use super::entry::{Choices, HatCode};
use super::error::{find, shortened};
use super::{Entry, RecipeError, Rule, Team, Without};
use crate::game::Rules;
use crate::hat::{Code, HistoryCode};

/// A built-in convention with its options. As text it is the name, then after a colon any
/// `KEY=VALUE` and `without=RULE`, separated by commas.
///
/// ```
/// use hanahat::conventions::Recipe;
/// use hanahat::game::{Deal, Position};
///
/// let recipe: Recipe = "cheat:without=stall".parse()?;
/// let rules = recipe.entry().designed_rules(4)?;
/// let start = Position::new(&rules, &Deal::random(rules.variant(), 1, 0));
/// let mut moves = Vec::new();
/// let end = recipe.team(&rules)?.play(start, &mut moves)?;
/// assert!(end.is_over() && moves.iter().all(|made| made.rule != "stall"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    entry: &'static Entry,
    choices: Choices,
}

impl Recipe {
    /// The convention with every rule on and its default readings.
    pub fn new(entry: &'static Entry) -> Self {
        Self {
            entry,
            choices: Choices {
                without: Without::NONE,
                readings: entry
                    .settings
                    .iter()
                    .map(|it| (it.key, it.values[0]))
                    .collect(),
                own_code: None,
            },
        }
    }

    /// Any hat code, played with the stock turn.
    pub fn stock(code: Code) -> Self {
        let mut recipe = Self::new(Entry::stock());
        recipe.choices.own_code = Some(Box::new(code));
        recipe
    }

    fn name(&self) -> &str {
        self.choices
            .own_code
            .as_deref()
            .map_or(self.entry.name, Code::name)
    }

    /// The convention.
    pub fn entry(&self) -> &'static Entry {
        self.entry
    }

    /// The names of the rules that are on and can be switched off, in order.
    pub fn switchable_rules(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (rules, without) = (self.entry.rules, self.choices.without);
        let on = (0..rules.len() - 1).filter(move |&place| !without.contains(place));
        on.map(|place| rules[place].name())
    }

    /// Switches a rule off.
    pub fn switch_off(&mut self, rule: &str) -> Result<(), RecipeError> {
        let (name, rules) = (self.name(), self.entry.rules);
        let place = find(name, "rule", rule, rules.iter().map(Rule::name))?;
        if place + 1 == rules.len() {
            return Err(RecipeError(format!(
                "the rule {} is the last resort of {name} and cannot be switched off",
                rules[place].name()
            )));
        }
        self.choices.without = self.choices.without.and(place);
        Ok(())
    }

    /// Picks a reading.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), RecipeError> {
        let (name, settings) = (self.name(), self.entry.settings);
        let place = find(name, "setting", key, settings.iter().map(|it| it.key))?;
        let (key, values) = (settings[place].key, settings[place].values);
        let owner = format!("the setting {key} of {name}");
        self.choices.readings[place].1 =
            values[find(&owner, "value", value, values.iter().copied())?];
        Ok(())
    }

    /// Applies a list such as `lookahead=true,without=unblock`.
    pub(crate) fn apply(&mut self, options: &str) -> Result<(), RecipeError> {
        for option in options.split(',').filter(|it| !it.trim().is_empty()) {
            match option.split_once('=') {
                Some((key, rule)) if key.trim().eq_ignore_ascii_case("without") => {
                    self.switch_off(rule)?;
                }
                Some((key, value)) => self.set(key, value)?,
                None => {
                    return Err(RecipeError(format!(
                        "the option {:?} of {} should read KEY=VALUE or without=RULE",
                        shortened(option),
                        self.name()
                    )));
                }
            }
        }
        Ok(())
    }

    /// The reading in force, if the convention has this setting.
    pub fn setting(&self, key: &str) -> Option<&'static str> {
        let reading = self.choices.readings.iter().find(|it| it.0 == key)?;
        Some(reading.1)
    }

    /// The options that differ from the defaults, in the entry's order, as `:a=b,without=c`.
    pub(crate) fn suffix(&self) -> String {
        let settings = (self.entry.settings.iter().zip(&self.choices.readings))
            .filter(|(setting, (_, value))| setting.values[0] != *value)
            .map(|(_, (key, value))| format!("{key}={value}"));
        let rules = (self.entry.rules.iter().enumerate())
            .filter(|&(place, _)| self.choices.without.contains(place))
            .map(|(_, rule)| format!("without={}", rule.name()));
        let options: Vec<_> = settings.chain(rules).collect();
        let colon = if options.is_empty() { "" } else { ":" };
        format!("{colon}{}", options.join(","))
    }

    /// The hat code that it plays under these rules, if it has one that is a [`Code`].
    pub fn code(&self, rules: &Rules) -> Option<Code> {
        match self.entry.code {
            Some(HatCode::Cases(code)) => Some(code(&self.choices, rules)),
            _ => self.choices.own_code.as_deref().cloned(),
        }
    }

    /// Its hat code, if that depends on the history. The rules must suit its team.
    pub(crate) fn history_code(
        &self,
        rules: &Rules,
    ) -> Result<Option<Box<dyn HistoryCode>>, RecipeError> {
        match self.entry.code {
            Some(HatCode::History(code)) => self.team(rules).map(|_| code(rules)),
            _ => Ok(None),
        }
    }

    /// The team that plays it under these rules, and no others, unless it cannot.
    pub fn team(&self, rules: &Rules) -> Result<Box<dyn Team>, RecipeError> {
        let (name, needs) = (self.name(), self.entry.needs);
        self.entry.check_players(rules.players())?;
        let sees_all = self.entry.name == super::cheat::ENTRY.name;
        (rules.variant().check_players(sees_all)).map_err(RecipeError)?;
        if let Some(need) = needs.iter().find(|need| !need.is_met(rules)) {
            return Err(RecipeError(format!(
                "{name} needs {need}, but the rules are: {rules}"
            )));
        }
        (self.entry.build)(&self.choices, rules)
            .map_err(|cause| RecipeError(format!("{name}: {cause}")))
    }
}

impl FromStr for Recipe {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let mut recipe = Self::new(Entry::named(name)?);
        recipe.apply(options)?;
        Ok(recipe)
    }
}

/// The one spelling of this recipe. That of a built-in convention parses back to it.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), self.suffix())
    }
}
