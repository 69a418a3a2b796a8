//! How a built-in convention says what it needs and offers.

use std::ops::RangeInclusive;

use super::{BuiltIn, RecipeError, Rule, Without};
use crate::game::{Clue, Options, Rules, Variant};
use crate::hat::{Code, HistoryCode};

/// The rules under which the conventions of the forum post were scored.
pub(super) const EMPTY_CLUES: Options = Options {
    empty_clues: true,
    ..KEEP_SCORE
};

/// The rules of HanSim, the simulator of Cox et al., but with three strikes where it has four.
pub(super) const HANSIM: Options = Options {
    discard_at_max: true,
    ..KEEP_SCORE
};

/// The usual rules, with the stacks as the score after the last strike.
pub(super) const KEEP_SCORE: Options = Options {
    strikeout_zeroes: false,
    ..Options::DEFAULT
};

/// A point on which a convention can be read in several ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// Its name.
    pub key: &'static str,
    /// The readings, the default first.
    pub values: &'static [&'static str],
    /// What they mean.
    pub about: &'static str,
}

/// What a user has chosen of a convention's options.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    pub(super) without: Without,
    /// The key and the reading of each of the entry's settings.
    pub(super) readings: Vec<(&'static str, &'static str)>,
    /// The code of a file, or one for each player count from `fewest` up.
    pub(super) own_codes: Vec<Code>,
    pub(super) fewest: usize,
}

impl Choices {
    fn whole_code(&self, rules: &Rules) -> Option<&Code> {
        let place = rules.players().saturating_sub(self.fewest);
        self.own_codes.get(place).or(self.own_codes.last())
    }

    /// Refuses a rule that is off, but that only the file of another player count has.
    pub(super) fn check_off(&self, rules: &Rules) -> Result<(), String> {
        let own = Vec::from_iter(
            self.whole_code(rules)
                .into_iter()
                .flat_map(Code::rule_names),
        );
        let mut off = self
            .own_rules()
            .into_iter()
            .enumerate()
            .filter(|it| self.without.contains(it.0));
        match off.find(|it| !own.contains(&it.1)) {
            Some((_, name)) => Err(format!(
                "with {} players there is no rule {name}: the rules are {}",
                rules.players(),
                own.join(", ")
            )),
            None => Ok(()),
        }
    }

    /// The file's code for these rules, less the rules that are off.
    pub(super) fn own_code(&self, rules: &Rules) -> Option<Code> {
        let mut code = self.whole_code(rules)?.clone().fitted(rules);
        let names = self.own_rules();
        let is_on = |name| {
            names
                .iter()
                .position(|&it| it == name)
                .is_some_and(|it| !self.without.contains(it))
        };
        (code.script.iter_mut()).for_each(|it| it.turn.retain(|rule| is_on(rule.name)));
        (code.in_turn.iter_mut()).for_each(|it| it.free.retain(|rule| is_on(rule.name)));
        Some(code)
    }

    /// The names of the rules that any of the files states, each once.
    pub(super) fn own_rules(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in self.own_codes.iter().flat_map(Code::rule_names) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    /// Whether the setting has this reading.
    pub(super) fn reads(&self, key: &'static str, value: &'static str) -> bool {
        self.readings.contains(&(key, value))
    }
}

/// Something that a convention needs of the rules of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    EmptyClues,
    /// Clues for five ranks and five colours.
    TenClues,
    /// Every card is touched by some rank clue and by some colour clue.
    CluableCards,
    HandAtMost(usize),
    HandAtLeast(usize),
}

impl Need {
    pub(super) fn is_met(self, rules: &Rules) -> bool {
        let variant = rules.variant();
        let all_touched = |kind: fn(u8) -> Clue| {
            let touched = (0..=5).filter_map(|i| variant.touched_by(kind(i)));
            touched
                .fold(variant.faces(), |rest, faces| rest - faces)
                .is_empty()
        };
        match self {
            Self::EmptyClues => rules.options().empty_clues,
            Self::TenClues => (0..5)
                .flat_map(|i| [Clue::Rank(i + 1), Clue::Colour(i)])
                .all(|clue| variant.touched_by(clue).is_some()),
            Self::CluableCards => all_touched(Clue::Rank) && all_touched(Clue::Colour),
            Self::HandAtMost(most) => rules.hand_size() <= most,
            Self::HandAtLeast(least) => rules.hand_size() >= least,
        }
    }
}

impl std::fmt::Display for Need {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::EmptyClues => f.write_str("empty clues"),
            Self::TenClues => f.write_str("clues for five ranks and five colours"),
            Self::CluableCards => f.write_str("a rank clue and a colour clue for every card"),
            Self::HandAtMost(most) => write!(f, "hands of at most {most} cards"),
            Self::HandAtLeast(least) => write!(f, "hands of at least {least} cards"),
        }
    }
}

/// Makes the team for rules that meet the entry's needs, or says what else is wrong with them.
pub(crate) type Build = fn(&Choices, &Rules) -> Result<Box<dyn BuiltIn>, String>;

/// Makes the hat code that a convention plays, for the verifier.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HatCode {
    /// One that the interpreter runs.
    Cases(fn(&Choices, &Rules) -> Code),
    /// One whose values depend on the history. `None` for rules that it cannot play.
    History(fn(&Rules) -> Option<Box<dyn HistoryCode>>),
}

/// A built-in convention.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name that commands take.
    pub name: &'static str,
    /// What it is, in a sentence.
    pub about: &'static str,
    /// The player counts that it can play.
    pub players: RangeInclusive<usize>,
    /// The player count to use when none is given.
    pub usual_players: usize,
    /// The options that it was designed for.
    pub options: Options,
    /// Its turn, in order. The last rule always gives a legal move.
    pub rules: &'static [Rule],
    /// The readings that it offers.
    pub settings: &'static [Setting],
    pub(crate) variant: &'static str,
    pub(crate) needs: &'static [Need],
    pub(crate) code: Option<HatCode>,
    pub(crate) build: Build,
}

impl Entry {
    /// The variant that it was designed for.
    pub fn variant(&self) -> Variant {
        Variant::named(self.variant).expect("a built-in convention names a built-in variant")
    }

    /// The rules that it was designed for.
    pub fn designed_rules(&self, players: usize) -> Result<Rules, RecipeError> {
        self.check_players(players)?;
        Ok(Rules::new(self.variant(), players, self.options).expect("a built-in's rules fit"))
    }

    /// Its player counts in words, such as `3 to 5`.
    pub(crate) fn player_counts(&self) -> String {
        match (self.players.start(), self.players.end()) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        }
    }

    pub(crate) fn check_players(&self, players: usize) -> Result<(), RecipeError> {
        if self.players.contains(&players) {
            return Ok(());
        }
        let (name, counts) = (self.name, self.player_counts());
        Err(RecipeError(format!(
            "{name} is for {counts} players, not {players}"
        )))
    }
}
