//! The built-in conventions that are files, and so the name of any convention.

use std::str::FromStr;

use super::file::{CodeFile, parse};
use crate::conventions::{Entry, Recipe, RecipeError};

/// From three players up.
const HGROUP: [&str; 3] = [
    include_str!("../../../examples/codes/hgroup-3.toml"),
    include_str!("../../../examples/codes/hgroup-4.toml"),
    include_str!("../../../examples/codes/hgroup-5.toml"),
];

/// The text of the file that a built-in convention plays with so many players, if it is one.
pub(crate) fn text(entry: &Entry, players: usize) -> Option<&'static str> {
    let place = players.checked_sub(*entry.players.start())?;
    HGROUP
        .get(place)
        .copied()
        .filter(|_| std::ptr::eq(entry, Entry::hgroup()))
}

impl FromStr for Recipe {
    type Err = RecipeError;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let (name, options) = typed.split_once(':').unwrap_or((typed, ""));
        let entry = Entry::listed(name)?;
        let read = |text| {
            parse(text, entry.name)
                .map(|it: CodeFile| it.code)
                .map_err(|it| RecipeError(it.to_string()))
        };
        let texts = entry
            .players
            .clone()
            .filter_map(|players| text(entry, players));
        let mut recipe = Self::of_codes(entry, texts.map(read).collect::<Result<_, _>>()?);
        recipe.apply(options)?;
        Ok(recipe)
    }
}
