//! The search for the smallest real table with a failure that the classes allow.

use super::class::Class;
use super::piles::Piles;
use super::question::Question;
use super::witness::Witness;
use super::{Fault, Faults, MarkedSetup, Property};

/// Each pass looks only for tables smaller than this, so small ones are met first.
const LIMITS: [usize; 7] = [1, 2, 3, 5, 9, 17, usize::MAX];
/// The work, in tuples and cards tried, for one tuple, for an early pass and for the last.
const TUPLE_BUDGET: u64 = 200_000;
const PASS_BUDGET: u64 = 1_000_000;
const LAST_BUDGET: u64 = 30_000_000;
/// The work for one tuple when all that is sought is a better-looking table.
const GLANCE_BUDGET: u64 = 5_000;
/// The work between two questions to the hook.
const ASK_EVERY: u64 = 1_024;

/// What a search for one kind of failure came to.
#[derive(Clone, Debug)]
pub(super) struct Catch {
    pub(super) table: Option<MarkedSetup>,
    /// No smaller table has the failure or, with no table, none at all.
    pub(super) exhaustive: bool,
}

/// `questions` are those, one or more, whose classes may show the failure. A `patient` hunt
/// works longer, which pays only where finding nothing would be a proof.
pub(super) fn hunt(questions: &[&Question], fault: Fault, patient: bool) -> Catch {
    let mut hunt = Hunt {
        fault,
        shun: Faults::NONE,
        best: None,
        floor: 0,
        limit: 0,
        budget: 0,
        exhaustive: true,
    };
    // At one position all tables have the same size.
    let fixed = questions.iter().all(|it| it.stage.fixed.is_some());
    for &limit in &LIMITS[if fixed { LIMITS.len() - 1 } else { 0 }..] {
        let last = limit == usize::MAX;
        hunt.budget = if last && patient {
            LAST_BUDGET
        } else {
            PASS_BUDGET
        };
        (hunt.limit, hunt.exhaustive) = (limit, true);
        hunt.pass(questions);
        if hunt.best.is_some() {
            break;
        } else if hunt.exhaustive {
            hunt.floor = limit;
        }
    }
    let exhaustive = hunt.exhaustive || (hunt.best.is_some() && hunt.limit <= hunt.floor);

    // A table is best shown with a clue that can be given, if one as small has that.
    let (stage, shun) = (questions[0].stage, Property::Expressible.faults());
    let clueless =
        |table: &MarkedSetup| table.check_clue(stage.code, stage.rules).faults.meets(shun);
    if !shun.contains(fault) && hunt.best.as_ref().is_some_and(clueless) {
        (hunt.shun, hunt.floor, hunt.budget) = (shun, hunt.limit, PASS_BUDGET);
        hunt.limit = if fixed { usize::MAX } else { hunt.limit + 1 };
        hunt.pass(questions);
    }
    Catch {
        exhaustive,
        table: hunt.best,
    }
}

struct Hunt {
    fault: Fault,
    shun: Faults,
    best: Option<MarkedSetup>,
    /// No table is smaller than the floor, and the next must be smaller than the limit.
    floor: usize,
    limit: usize,
    budget: u64,
    exhaustive: bool,
}

impl Hunt {
    fn pass(&mut self, questions: &[&Question]) {
        for question in questions {
            self.descend(question, &mut Vec::new(), Piles::new(question.stage.rules));
        }
    }

    fn descend<'a>(&mut self, question: &'a Question, tuple: &mut Vec<&'a Class>, piles: Piles) {
        let Some(classes) = question.classes.get(tuple.len()) else {
            if question.faults(tuple).contains(self.fault) {
                self.realise(question, tuple, piles);
            }
            return;
        };
        let cancelled = || question.stage.hook.is_cancelled();
        for &class in classes {
            if self.limit <= self.floor || class.floor() >= self.limit {
                return;
            } else if self.budget == 0 || self.budget.is_multiple_of(ASK_EVERY) && cancelled() {
                self.exhaustive = false;
                return;
            }
            self.budget -= 1;
            let pinned = piles.pinning(&class.gist.pins);
            if let Some(piles) = pinned.filter(|it| it.gone() < self.limit) {
                tuple.push(class);
                self.descend(question, tuple, piles);
                tuple.pop();
            }
        }
    }

    /// Looks for ever smaller tables of one tuple.
    fn realise<'a>(&mut self, question: &'a Question, tuple: &[&'a Class], piles: Piles) {
        let budget = if self.shun.is_empty() {
            TUPLE_BUDGET
        } else {
            GLANCE_BUDGET
        };
        while self.limit > self.floor {
            if question.stage.hook.is_cancelled() {
                self.exhaustive = false;
                return;
            }
            let mut witness = Witness {
                question,
                fault: self.fault,
                shun: self.shun,
                limit: self.limit,
                budget,
            };
            let found = witness.find(tuple, piles);
            self.budget = self.budget.saturating_sub(budget - witness.budget);
            let Some(table) = found else {
                self.exhaustive &= witness.budget > 0;
                return;
            };
            let stage = question.stage;
            self.limit = stage.fixed.map_or_else(|| table.size(stage.rules), |_| 0);
            self.budget = self.budget.min(PASS_BUDGET);
            self.best = Some(table);
        }
    }
}
