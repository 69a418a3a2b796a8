//! Full-size deals with known answers.

use hanahat::solver::Solver;

use crate::{assert_consistent, shared};

/// Keeps the test quick. The solver's benchmark gives the hard deals the whole budget.
const HARD_BUDGET: u64 = 30_000;

#[test]
#[ignore = "needs ../shared"]
fn shared_deals_have_their_known_answers() {
    let mut checked = 0;
    for (prefix, budget) in [("", Solver::DEFAULT_BUDGET), ("hard-", HARD_BUDGET)] {
        let solver = &mut Solver::with_budget(budget);
        shared::solve_files(prefix, solver, |place, start, solution| {
            assert!(solution.proven() || !prefix.is_empty(), "{place}");
            assert_consistent(start, solution);
            checked += 1;
        });
    }
    assert!(checked > 2500, "only {checked} deals");
}
