//! What every request shares: the rules chosen, and the error.

use std::fmt::Display;

use anyhow::Result;

use crate::game::{Options, Rules, Variant};

/// The most deals, games or orders. It keeps every sum of squared scores within 64 bits.
const MAX_COUNT: u64 = 1_000_000_000_000;

/// Holds a field of a request to the range of the command's flag.
pub(super) fn check_count(what: &str, count: Option<u64>) -> Result<(), Error> {
    match count {
        None | Some(1..=MAX_COUNT) => Ok(()),
        Some(count) => Err(Error(format!("give from 1 to 1e12 {what}, not {count}"))),
    }
}

/// Why a task gave no result, in the command's own words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(super) fn new(cause: impl Into<anyhow::Error>) -> Self {
        Self(format!("{:#}", cause.into()))
    }
}

/// The rules that the user chose, as the command's flags of the same names do. The rest come from
/// the game or the convention, or else are hanab.live's defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleChoices {
    /// Players at the table, 2 to 6.
    pub players: Option<usize>,
    /// A name that [`Variant::named`] knows. It overrides `suits` and `copies`.
    pub variant: Option<String>,
    /// A custom deck of this many plain suits.
    pub suits: Option<usize>,
    /// A custom deck with these copies of each rank, from 1 up.
    pub copies: Option<Vec<u8>>,
    /// Cards in a hand.
    pub hand_size: Option<u8>,
    /// Whether a clue may touch no card.
    pub empty_clues: Option<bool>,
    /// Whether a player may discard at 8 clue tokens.
    pub discard_at_max: Option<bool>,
    /// The number of strikes that ends the game.
    pub strikes: Option<u8>,
    /// Whether the last strike makes the score zero.
    pub strikeout_zeroes: Option<bool>,
}

impl RuleChoices {
    /// The deck that was chosen, if one was.
    pub(super) fn chosen_variant(&self) -> Result<Option<Variant>> {
        Ok(match (&self.variant, self.suits, self.copies.as_deref()) {
            (Some(name), ..) => Some(Variant::named(name)?),
            (None, None, None) => None,
            (None, suits, copies) => Some(Variant::custom(
                suits.unwrap_or(5),
                copies.unwrap_or(&[3, 2, 2, 2, 1]),
            )?),
        })
    }

    /// These options, with each that was chosen replaced.
    pub(super) fn options(&self, defaults: Options) -> Options {
        Options {
            empty_clues: self.empty_clues.unwrap_or(defaults.empty_clues),
            discard_at_max: self.discard_at_max.unwrap_or(defaults.discard_at_max),
            strikes: self.strikes.unwrap_or(defaults.strikes),
            strikeout_zeroes: self.strikeout_zeroes.unwrap_or(defaults.strikeout_zeroes),
            hand_size: self.hand_size.or(defaults.hand_size),
            ..defaults
        }
    }

    /// The fewest flags that, over these defaults, give the rules in force.
    pub(super) fn flags(&self, rules: &Rules, variant: &Variant, options: Options) -> Vec<String> {
        let (deck, now, players) = (rules.variant(), rules.options(), rules.players());
        let custom = self.variant.is_none() && (self.suits.is_some() || self.copies.is_some());
        let copies = Vec::from_iter(self.copies.iter().flatten().map(u8::to_string)).join(",");
        let hand_size = options.hand_size.or(Rules::usual_hand_size(players));
        let mut words = Vec::new();
        let mut flag = |name: &str, value: &dyn Display, default: &dyn Display| {
            if value.to_string() != default.to_string() {
                words.extend([format!("--{name}"), value.to_string()]);
            }
        };
        flag("players", &players, &"");
        if custom {
            flag("suits", &deck.suits(), &"");
            flag("copies", &copies, &"");
        } else {
            flag("variant", &deck.name(), &variant.name());
        }
        flag("hand-size", &rules.hand_size(), &hand_size.unwrap_or(0));
        flag("empty-clues", &now.empty_clues, &options.empty_clues);
        flag(
            "discard-at-max",
            &now.discard_at_max,
            &options.discard_at_max,
        );
        flag("strikes", &now.strikes, &options.strikes);
        flag(
            "strikeout-zeroes",
            &now.strikeout_zeroes,
            &options.strikeout_zeroes,
        );
        words
    }

    /// The rules in force: the choices over these defaults.
    pub(super) fn rules(
        &self,
        variant: Variant,
        players: usize,
        options: Options,
    ) -> Result<Rules> {
        Ok(Rules::new(
            self.chosen_variant()?.unwrap_or(variant),
            self.players.unwrap_or(players),
            self.options(options),
        )?)
    }
}

/// Reads a count of at least one, such as `100000`, `100_000`, `100,000`, `100k`, `10m` or `1e7`.
pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_lowercase().replace(['_', ','], "");
    let text = text.replace('k', "e3").replace('m', "e6");
    match text.parse::<f64>() {
        Ok(count) if count.fract() == 0.0 && (1.0..=MAX_COUNT as f64).contains(&count) => {
            Ok(count as u64)
        }
        _ => Err("expected a whole number from 1 to 1e12, such as 100000, 100k or 1e5".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_type_them() {
        for text in ["100000", "100_000", "100,000", "100K", "0.1m", "1e5"] {
            assert_eq!(parse_count(text), Ok(100_000), "{text}");
        }
        for text in ["0", "-1", "1.5", "", "many", "inf", "nan", "1e13"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
