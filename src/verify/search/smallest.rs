//! The search for the smallest real table with a failure that the classes allow.

use super::dealer::Dealer;
use crate::verify::classes::{Class, Constraints, TupleSet};
use crate::verify::clue::MarkedSetup;
use crate::verify::{Fault, Faults, Property};

/// Each pass looks only for tables smaller than this, so small ones are met first.
const LIMITS: [usize; 7] = [1, 2, 3, 5, 9, 17, usize::MAX];
/// The work, in tuples and cards tried, for one tuple, for an early pass and for the last.
const TUPLE_BUDGET: u64 = 200_000;
const PASS_BUDGET: u64 = 1_000_000;
const LAST_BUDGET: u64 = 30_000_000;
/// The work for one tuple when all that is sought is a better-looking table.
const RETRY_BUDGET: u64 = 5_000;
/// The work between two calls to the hook.
const ASK_EVERY: u64 = 1_024;

/// What a search for one kind of failure came to.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) table: Option<MarkedSetup>,
    /// No smaller table has the failure or, with no table, none at all.
    pub(crate) exhaustive: bool,
}

/// `sets` are the one or more whose tuples may show the failure. A `thorough` search works
/// longer, which pays only where finding nothing would be a proof.
pub(crate) fn smallest_table(sets: &[&TupleSet], fault: Fault, thorough: bool) -> Found {
    let mut search = Search {
        fault,
        unwanted: Faults::EMPTY,
        best: None,
        floor: 0,
        limit: 0,
        budget: 0,
        exhaustive: true,
    };
    // At one position all tables have the same size.
    let fixed = sets.iter().all(|it| it.domain.fixed.is_some());
    for &limit in &LIMITS[if fixed { LIMITS.len() - 1 } else { 0 }..] {
        let last = limit == usize::MAX;
        search.budget = if last && thorough {
            LAST_BUDGET
        } else {
            PASS_BUDGET
        };
        (search.limit, search.exhaustive) = (limit, true);
        search.pass(sets);
        if search.best.is_some() {
            break;
        } else if search.exhaustive {
            search.floor = limit;
        }
    }
    let exhaustive = search.exhaustive || (search.best.is_some() && search.limit <= search.floor);

    // A table is best shown with a clue that can be given, if one as small has that.
    let (domain, unwanted) = (sets[0].domain, Property::Expressible.faults());
    let clueless = |table| domain.faults(table).meets(unwanted);
    if !unwanted.contains(fault) && search.best.as_ref().is_some_and(clueless) {
        (search.unwanted, search.floor, search.budget) = (unwanted, search.limit, PASS_BUDGET);
        search.limit = if fixed { usize::MAX } else { search.limit + 1 };
        search.pass(sets);
    }
    Found {
        exhaustive,
        table: search.best,
    }
}

struct Search {
    fault: Fault,
    unwanted: Faults,
    best: Option<MarkedSetup>,
    /// No table is smaller than the floor, and the next must be smaller than the limit.
    floor: usize,
    limit: usize,
    budget: u64,
    exhaustive: bool,
}

impl Search {
    fn pass(&mut self, sets: &[&TupleSet]) {
        for set in sets {
            self.descend(set, &mut Vec::new(), Constraints::new(set.domain.rules));
        }
    }

    fn descend<'a>(
        &mut self,
        set: &'a TupleSet,
        tuple: &mut Vec<&'a Class>,
        constraints: Constraints,
    ) {
        let Some(classes) = set.classes.get(tuple.len()) else {
            if set.faults(tuple).contains(self.fault) {
                self.deal(set, tuple, constraints);
            }
            return;
        };
        let cancelled = || set.domain.hook.is_cancelled();
        for &class in classes {
            if self.limit <= self.floor || class.floor() >= self.limit {
                return;
            } else if self.budget == 0 || self.budget.is_multiple_of(ASK_EVERY) && cancelled() {
                self.exhaustive = false;
                return;
            }
            self.budget -= 1;
            let pinned = constraints.pinning(&class.signature.pins);
            if let Some(constraints) = pinned.filter(|it| it.gone() < self.limit) {
                tuple.push(class);
                self.descend(set, tuple, constraints);
                tuple.pop();
            }
        }
    }

    /// Looks for ever smaller tables of one tuple.
    fn deal<'a>(&mut self, set: &'a TupleSet, tuple: &[&'a Class], constraints: Constraints) {
        let budget = if self.unwanted.is_empty() {
            TUPLE_BUDGET
        } else {
            RETRY_BUDGET
        };
        while self.limit > self.floor {
            if set.domain.hook.is_cancelled() {
                self.exhaustive = false;
                return;
            }
            let mut dealer = Dealer {
                set,
                fault: self.fault,
                unwanted: self.unwanted,
                limit: self.limit,
                budget,
            };
            let found = dealer.find(tuple, constraints);
            self.budget = self.budget.saturating_sub(budget - dealer.budget);
            let Some(table) = found else {
                self.exhaustive &= dealer.budget > 0;
                return;
            };
            let domain = set.domain;
            self.limit = domain.fixed.map_or_else(|| table.size(domain.rules), |_| 0);
            self.budget = self.budget.min(PASS_BUDGET);
            self.best = Some(table);
        }
    }
}
