//! The list of the built-in conventions.

use super::error::find;
use super::{
    Entry, RecipeError, aww, cheat, cox_info, cox_recommend, milliner, mod20, mod30, modbot, stock,
    written,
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

    /// What plays a file of version 2. Its rules are the file's.
    pub(crate) fn written() -> &'static Self {
        &written::ENTRY
    }

    /// A convention that is shipped as files. It is not among [`Self::all`], as only its name, parsed
    /// as a [`Recipe`](super::Recipe), brings them.
    pub(crate) fn hgroup() -> &'static Self {
        &written::HGROUP
    }

    /// Every convention that has a name.
    pub(crate) fn list() -> impl Iterator<Item = &'static Self> + Clone {
        Self::all().chain([Self::hgroup()])
    }

    /// The one of those with this name, in any letter case.
    pub(crate) fn listed(name: &str) -> Result<&'static Self, RecipeError> {
        let place = find("", "convention", name, Self::list().map(|entry| entry.name))?;
        Ok(BUILT_IN.get(place).unwrap_or(Self::hgroup()))
    }

    /// The convention of this name among [`Self::all`], in any letter case.
    pub fn named(name: &str) -> Result<&'static Self, RecipeError> {
        let names = Self::all().map(|entry| entry.name);
        find("", "convention", name, names).map(|place| &BUILT_IN[place])
    }
}
