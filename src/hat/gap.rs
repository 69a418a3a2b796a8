//! The sums that a clue table may be unable to send.

use super::{Block, ClueTable};
use crate::game::{CardSet, MAX_PLAYERS, Rules};

/// A sum that may lack a legal clue of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub(crate) sum: u8,
    pub(crate) kind: Block,
    /// By steps: the sum fails only if each hand has none of these faces.
    pub(crate) avoid: [CardSet; MAX_PLAYERS],
}

impl Gap {
    /// Every sum that fails for some hand. A table with a focus card has none, since what blocks it
    /// is no set of faces.
    pub(crate) fn all(clues: &ClueTable, rules: &Rules) -> Vec<Self> {
        (0..clues.modulus())
            .filter(|_| !clues.has_focus())
            .filter_map(|sum| Self::of(clues, rules, sum))
            .collect()
    }

    fn of(clues: &ClueTable, rules: &Rules, sum: u8) -> Option<Self> {
        let variant = rules.variant();
        let mut gap = Self {
            sum,
            kind: Block::Missing,
            avoid: Default::default(),
        };
        let Some((steps, signal)) = clues.signal(sum).filter(|to| to.0 < rules.players()) else {
            return Some(gap);
        };
        let allowed = variant.clues().filter(|&clue| signal.allows(clue));
        let mut touched = allowed.clone().filter_map(|clue| variant.touched_by(clue));
        let Some(first) = touched.next() else {
            return Some(gap);
        };
        if { allowed }.any(|clue| clues.sum(steps, clue) != Some(sum)) {
            gap.kind = Block::Shared;
            return Some(gap);
        }
        gap.kind = Block::Empty;
        gap.avoid[steps] = touched.fold(first, |all, faces| all | faces);
        // A hand of one card is empty once it has moved in the last round.
        let never_empty = variant.faces().is_subset(gap.avoid[steps]) && rules.hand_size() > 1;
        // The engine allows a clue that can touch no face at all.
        (!rules.options().empty_clues && !first.is_empty() && !never_empty).then_some(gap)
    }
}
