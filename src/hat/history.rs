//! What a code whose values depend on the history offers the verifier.
//!
//! Such a code builds each clue from steps that take a few small inputs, whatever the history. A
//! lemma runs one of those steps, the very function that plays, on all of its inputs. That every
//! seat holds the same history, and that it is true of the cards, is left to the audit.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::game::Rules;

/// A code whose values depend on the history. The rules are those that it was made for.
pub(crate) trait HistoryCode: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Why these rules leave it no sum, and so no step to prove, if so.
    fn unproved(&self, _: &Rules) -> Option<&'static str> {
        None
    }

    /// Shows that each receiver decodes the value that the giver assigned.
    fn recovery(&self, rules: &Rules) -> Lemmas;

    /// Shows that each sum has its own legal clue.
    fn expressible(&self, rules: &Rules) -> Lemmas;
}

/// The lemmas for one property. Their words go into the verdict.
pub(crate) struct Lemmas {
    /// What they range over.
    pub(crate) covered: &'static str,
    /// What the property needs beyond them, as a clause that starts with "that". The argument
    /// belongs in `docs/verifier.md`.
    pub(crate) argued: Option<&'static str>,
    pub(crate) cases: Cases,
}

/// The number of cases that were checked, or the first that failed.
pub(crate) type Cases = Result<u64, String>;

pub(super) fn all(cases: impl IntoIterator<Item = Cases>) -> Cases {
    cases.into_iter().sum()
}

pub(super) fn case(holds: bool, otherwise: impl FnOnce() -> String) -> Cases {
    holds.then_some(1).ok_or_else(otherwise)
}
