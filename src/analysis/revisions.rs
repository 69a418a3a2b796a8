//! The parts of the program that decide a tally, and how often each has changed.

use std::collections::BTreeMap;

/// The revision of each part that is past its first. Raise one whenever its results change, so that
/// its new tallies are not mixed with stored ones; `tests/stored` fails until then. The parts are
/// `game`, `solver`, `ledger`, `reasons`, `causes`, `audit` and each convention by name, with `stock` and `file` for
/// code files of versions 1 and 2.
const RAISED: &[(&str, u32)] = &[(REASONS, 2), ("milliner", 2)];

/// The one part whose revisions may be mixed. It moves points only between reasons, which is no cause
/// to throw a long run away.
const REASONS: &str = "reasons";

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

    /// Takes in the games of another run, and with them its reasons if those are older.
    pub(crate) fn absorb(&mut self, other: &Self) {
        if let Some(ours) = self.0.get_mut(REASONS) {
            *ours = other.get(REASONS).min(*ours);
        }
    }

    /// What to say of a run with losses, if some got their reasons otherwise than they would today.
    pub(crate) fn remark(&self) -> Option<&'static str> {
        (self.get(REASONS) != Self::of([REASONS]).get(REASONS)).then_some(
            "another release gave some of these losses their reasons; 0.1.0 called a discard with no token forced even beside a known play",
        )
    }

    /// The first part that keeps the two apart, with its revision in each.
    pub(crate) fn difference<'a>(&'a self, other: &'a Self) -> Option<(&'a str, u32, u32)> {
        let parts = self
            .0
            .keys()
            .chain(other.0.keys())
            .filter(|it| *it != REASONS);
        let mut pairs = parts.map(|part| (&**part, self.get(part), other.get(part)));
        pairs.find(|(_, ours, theirs)| ours != theirs)
    }
}
