//! A built-in convention with some rules switched off and its readings picked.

use std::fmt;

use super::entry::{Choices, HatCode};
use super::error::{find, shortened};
use super::{BuiltIn, Entry, RecipeError, Rule, Team, Without};
use crate::game::Rules;
use crate::hat::{Code, HistoryCode, Script};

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
                own_codes: Vec::new(),
                fewest: *entry.players.start(),
            },
        }
    }

    /// Any hat code, played with the stock turn or, if it is from a file of version 2, with that
    /// file's turn.
    pub fn stock(code: Code) -> Self {
        let entry = code
            .script
            .as_ref()
            .map_or(Entry::stock(), |_| Entry::written());
        Self::of_codes(entry, vec![code])
    }

    /// An entry that plays files: one for any number of players, or one for each of its counts.
    pub(crate) fn of_codes(entry: &'static Entry, codes: Vec<Code>) -> Self {
        let mut recipe = Self::new(entry);
        recipe.choices.own_codes = codes;
        recipe
    }

    pub(crate) fn name(&self) -> &str {
        self.choices
            .own_codes
            .first()
            .map_or(self.entry.name, Code::name)
    }

    /// The names of all its rules, with the last resort last.
    pub(crate) fn rule_names(&self) -> Vec<&'static str> {
        match self.choices.own_rules() {
            none if none.is_empty() => self.entry.rules.iter().map(Rule::name).collect(),
            own => [own, vec![Script::LAST]].concat(),
        }
    }

    /// Those of [`Self::switchable_rules`] that it has under these rules of play.
    pub(crate) fn rules_on(&self, rules: &Rules) -> Vec<&'static str> {
        match self
            .choices
            .own_code(rules)
            .filter(|it| it.script.is_some())
        {
            Some(code) => code.rule_names().collect(),
            None => self.switchable_rules().collect(),
        }
    }

    /// The convention.
    pub fn entry(&self) -> &'static Entry {
        self.entry
    }

    /// The names of the rules that are on and can be switched off, in order.
    pub fn switchable_rules(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (mut rules, without) = (self.rule_names(), self.choices.without);
        rules.pop();
        (rules.into_iter().enumerate())
            .filter_map(move |(place, name)| (!without.contains(place)).then_some(name))
    }

    /// Switches a rule off.
    pub fn switch_off(&mut self, rule: &str) -> Result<(), RecipeError> {
        let (name, rules) = (self.name(), self.rule_names());
        let place = find(name, "rule", rule, rules.iter().copied())?;
        if place + 1 == rules.len() {
            return Err(RecipeError(format!(
                "the rule {} is the last resort of {name} and cannot be switched off",
                rules[place]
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
        let rules = (self.rule_names().into_iter().enumerate())
            .filter(|&(place, _)| self.choices.without.contains(place))
            .map(|(_, rule)| format!("without={rule}"));
        let options: Vec<_> = settings.chain(rules).collect();
        let colon = if options.is_empty() { "" } else { ":" };
        format!("{colon}{}", options.join(","))
    }

    /// The hat code that it plays under these rules, if it has one that is a [`Code`].
    pub fn code(&self, rules: &Rules) -> Option<Code> {
        match self.entry.code {
            Some(HatCode::Cases(code)) => Some(code(&self.choices, rules)),
            _ => self.choices.own_code(rules),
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
        self.built_in(rules).map(|team| team as _)
    }

    pub(crate) fn built_in(&self, rules: &Rules) -> Result<Box<dyn BuiltIn>, RecipeError> {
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

/// The one spelling of this recipe. That of a built-in convention parses back to it.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), self.suffix())
    }
}
