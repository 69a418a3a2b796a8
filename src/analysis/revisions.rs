//! The parts of the program that decide a tally, and how often each has changed.

use std::collections::BTreeMap;

/// The revision of each part that is past its first. Raise one whenever its results change, so that
/// its new tallies are not mixed with stored ones; `tests/stored` fails until then. The parts are
/// `game`, `solver`, `ledger`, `audit` and each convention by name, with `stock` for code files.
const RAISED: &[(&str, u32)] = &[("ledger", 2)];

/// The revision of each part that a run uses. A part that is not listed is in its first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revisions(pub(crate) BTreeMap<String, u32>);

impl Revisions {
    /// Today's revisions of these parts.
    pub(crate) fn of<'a>(parts: impl IntoIterator<Item = &'a str>) -> Self {
        let today = |part| RAISED.iter().find(|it| it.0 == part).map_or(1, |it| it.1);
        Self(parts.into_iter().map(|it| (it.into(), today(it))).collect())
    }

    pub(crate) fn get(&self, part: &str) -> u32 {
        self.0.get(part).copied().unwrap_or(1)
    }

    /// The first part in which the two differ, with its revision in each.
    pub(crate) fn difference<'a>(&'a self, other: &'a Self) -> Option<(&'a str, u32, u32)> {
        let parts = self.0.keys().chain(other.0.keys());
        let mut pairs = parts.map(|part| (&**part, self.get(part), other.get(part)));
        pairs.find(|(_, ours, theirs)| ours != theirs)
    }
}
