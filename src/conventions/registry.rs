//! The list of the built-in conventions.

use super::error::find;
use super::{
    Entry, RecipeError, aww, cheat, cox_info, cox_recommend, milliner, mod20, mod30, modbot, stock,
};

static BUILT_IN: &[Entry] = &[
    mod20::ENTRY,
    modbot::ENTRY,
    mod30::ENTRY,
    aww::AWW,
    aww::RAINBOW,
    aww::SOB,
    cox_recommend::ENTRY,
    cox_info::ENTRY,
    cheat::ENTRY,
    milliner::ENTRY,
];

impl Entry {
    /// Every built-in convention.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        BUILT_IN.iter()
    }

    /// The turn that plays a user's code. It is not among [`Self::all`], as it has no code.
    pub(crate) fn stock() -> &'static Self {
        &stock::ENTRY
    }

    /// The convention of this name, in any letter case.
    pub fn named(name: &str) -> Result<&'static Self, RecipeError> {
        let names = Self::all().map(|entry| entry.name);
        find("", "convention", name, names).map(|place| &BUILT_IN[place])
    }
}
