//! The figures that the conventions must reach. `docs/conventions.md` gives their sources. The
//! bench shares this file.

use hanahat::conventions::Recipe;
use hanahat::game::Rules;

use crate::games::Table;

/// A mean that a source gives, and how far ours may be from it.
pub struct Figure {
    pub recipe: &'static str,
    pub players: usize,
    pub strikes: u8,
    pub mean: f64,
    pub tolerance: f64,
}

/// A recipe, its strikes, the tolerance, its first player count, and the means from that count up.
const MEANS: &[(&str, u8, f64, usize, &[f64])] = &[
    ("mod20", 3, 0.01, 3, &[29.557, 29.491, 29.225]),
    ("modbot", 3, 0.05, 3, &[29.752, 29.613, 29.565]),
    ("mod30", 3, 0.01, 4, &[29.251]),
    ("mod30:without=unblock", 3, 0.01, 4, &[29.250]),
    ("mod30:lookahead=true", 3, 0.01, 4, &[29.265]),
    ("aww", 3, 0.05, 2, &[22.999, 23.753, 23.037, 21.636]),
    ("aww-rainbow", 3, 0.05, 2, &[27.412, 28.618, 27.563, 26.393]),
    ("sob", 3, 0.05, 3, &[28.388, 28.300, 27.767]),
    ("cox-recommend", 3, 0.05, 5, &[22.4]),
    ("cox-recommend", 4, 0.05, 5, &[23.0]),
    ("cox-info", 3, 0.05, 5, &[24.68]),
];

/// The share of games that the cheating player of hanabi.rs wins, by player count.
pub const CHEAT_WINS: [(usize, f64); 4] = [(2, 0.8840), (3, 0.9814), (4, 0.9783), (5, 0.9703)];

pub fn figures() -> impl Iterator<Item = Figure> {
    MEANS
        .iter()
        .flat_map(|&(recipe, strikes, tolerance, first, means)| {
            (first..).zip(means).map(move |(players, &mean)| Figure {
                recipe,
                players,
                strikes,
                mean,
                tolerance,
            })
        })
}

/// A recipe under its own rules, but for the number of strikes.
pub fn with_strikes(recipe: &str, players: usize, strikes: u8) -> Table {
    let recipe: Recipe = recipe.parse().unwrap();
    let mut options = recipe.entry().options;
    options.strikes = strikes;
    let rules = Rules::new(recipe.entry().variant(), players, options);
    Table::under(&recipe, rules.unwrap())
}

impl Figure {
    pub fn table(&self) -> Table {
        with_strikes(self.recipe, self.players, self.strikes)
    }
}
