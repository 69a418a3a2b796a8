//! The flags that choose the rules.

use crate::task::RuleChoices;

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
    pub fn choices(&self) -> RuleChoices {
        RuleChoices {
            players: self.players,
            variant: self.variant.clone(),
            suits: self.suits,
            copies: self.copies.clone(),
            hand_size: self.hand_size,
            empty_clues: self.empty_clues,
            discard_at_max: self.discard_at_max,
            strikes: self.strikes,
            strikeout_zeroes: self.strikeout_zeroes,
        }
    }
}
