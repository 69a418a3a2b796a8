//! The flags that choose the rules.

use anyhow::Result;

use crate::game::{Options, Rules, Variant};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Players at the table, 2 to 6
    #[arg(long, short, value_name = "N")]
    pub players: Option<usize>,
    /// standard, six, rainbow, black, dark-rainbow, or a hanab.live name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["suits", "copies"])]
    pub variant: Option<String>,
    /// A custom deck of this many plain suits
    #[arg(long, value_name = "N")]
    pub suits: Option<usize>,
    /// A custom deck with these copies of each rank, from 1 up
    #[arg(long, value_name = "3,2,1", value_delimiter = ',', action = clap::ArgAction::Set)]
    pub copies: Option<Vec<u8>>,
    /// Cards in a hand [default: 5, 5, 4, 4 and 3 for 2 to 6 players]
    #[arg(long, value_name = "N")]
    pub hand_size: Option<u8>,
    /// Whether a clue may touch no card
    #[arg(long, value_name = "true|false", ignore_case = true, value_parser = switch(), hide_possible_values = true)]
    pub empty_clues: Option<bool>,
    /// Whether a player may discard at 8 clue tokens
    #[arg(long, value_name = "true|false", ignore_case = true, value_parser = switch(), hide_possible_values = true)]
    pub discard_at_max: Option<bool>,
    /// The number of strikes that ends the game
    #[arg(long, value_name = "N")]
    pub strikes: Option<u8>,
    /// Whether the last strike makes the score zero
    #[arg(long, value_name = "true|false", ignore_case = true, value_parser = switch(), hide_possible_values = true)]
    pub strikeout_zeroes: Option<bool>,
}

fn switch() -> clap::builder::BoolishValueParser {
    clap::builder::BoolishValueParser::new()
}

impl RuleArgs {
    /// The deck that the flags name, if they name one.
    pub fn variant(&self) -> Result<Option<Variant>> {
        Ok(match (&self.variant, self.suits, self.copies.as_deref()) {
            (Some(name), ..) => Some(Variant::named(name)?),
            (None, None, None) => None,
            (None, suits, copies) => Some(Variant::custom(
                suits.unwrap_or(5),
                copies.unwrap_or(&[3, 2, 2, 2, 1]),
            )?),
        })
    }

    /// These options, with each that a flag names replaced.
    pub fn options(&self, defaults: Options) -> Options {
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
    pub fn flags(&self, rules: &Rules, variant: &Variant, options: Options) -> Vec<String> {
        fn changed<T: PartialEq + ToString>(value: T, default: T) -> Option<String> {
            (value != default).then(|| value.to_string())
        }
        let (deck, now) = (rules.variant(), rules.options());
        let custom = self.suits.is_some() || self.copies.is_some();
        let copies = self.copies.as_ref().map(|copies| {
            copies
                .iter()
                .map(u8::to_string)
                .collect::<Vec<_>>()
                .join(",")
        });
        let usual_hand = options
            .hand_size
            .or(Rules::usual_hand_size(rules.players()));
        let flags = [
            ("--players", Some(rules.players().to_string())),
            (
                "--variant",
                changed(deck.name(), variant.name()).filter(|_| !custom),
            ),
            ("--suits", custom.then(|| deck.suits().to_string())),
            ("--copies", copies),
            (
                "--hand-size",
                changed(rules.hand_size(), usual_hand.map_or(0, usize::from)),
            ),
            (
                "--empty-clues",
                changed(now.empty_clues, options.empty_clues),
            ),
            (
                "--discard-at-max",
                changed(now.discard_at_max, options.discard_at_max),
            ),
            ("--strikes", changed(now.strikes, options.strikes)),
            (
                "--strikeout-zeroes",
                changed(now.strikeout_zeroes, options.strikeout_zeroes),
            ),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
    }

    /// The rules in force: the flags over these defaults.
    pub fn rules(&self, variant: Variant, players: usize, options: Options) -> Result<Rules> {
        Ok(Rules::new(
            self.variant()?.unwrap_or(variant),
            self.players.unwrap_or(players),
            self.options(options),
        )?)
    }
}
