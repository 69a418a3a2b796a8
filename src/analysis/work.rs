//! The limits on a task's solvers.

use crate::game::Rules;
use crate::odds::Odds;
use crate::solver::Solver;
use crate::work::Hook;

/// How hard a task may work, and who watches it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Work {
    /// Search nodes for one position, past which the answer is a range. The default is 100 million
    /// for `solve` and `review`, and otherwise 10 million.
    pub budget: Option<u64>,
    /// The most bytes for the solver of each thread, as for [`Solver::with_memory`], and again
    /// for the hidden deck's, as for [`Odds::with_memory`].
    pub memory: Option<usize>,
    /// Hears of progress, and can cancel.
    pub hook: Hook,
}

impl Work {
    /// No hook, and the solver's own limit on memory.
    pub(crate) fn of(budget: Option<u64>) -> Self {
        Self {
            budget,
            ..Self::default()
        }
    }

    /// The same, with nobody to hear of its progress.
    pub(crate) fn unheard(&self) -> Self {
        Self {
            hook: self.hook.clone().on_progress(|_| {}),
            ..self.clone()
        }
    }

    pub(crate) fn odds<'r>(&self, rules: &'r Rules) -> Odds<'r> {
        let odds = self
            .budget
            .into_iter()
            .fold(Odds::new(rules), Odds::with_budget);
        let odds = self.memory.into_iter().fold(odds, Odds::with_memory);
        odds.with_hook(self.hook.clone())
    }

    pub(crate) fn solver(&self) -> Solver {
        let solver = Solver::with_budget(self.budget.unwrap_or(Solver::DEFAULT_BUDGET));
        let solver = self.memory.into_iter().fold(solver, Solver::with_memory);
        solver.with_hook(self.hook.clone())
    }
}
