//! Full-size deals with known answers.

use hanahat::solver::Solver;

use crate::{assert_consistent, shared};

#[test]
#[ignore = "needs ../shared"]
fn shared_deals_are_proven_and_have_their_known_answers() {
    // The budget of the `solve` command.
    let solver = &mut Solver::with_budget(10 * Solver::DEFAULT_BUDGET);
    let mut checked = 0;
    for prefix in ["", "hard-"] {
        shared::solve_files(prefix, solver, |place, start, solution| {
            assert!(solution.proven(), "{place}");
            assert_consistent(start, solution);
            checked += 1;
        });
    }
    assert!(checked > 2500, "only {checked} deals");
}
