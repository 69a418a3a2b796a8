//! A second opinion from a SAT solver. `benches/sat.rs` asks it at full scale.

#[path = "../support/cases.rs"]
mod cases;
mod encoding;
mod formula;
mod survey;

use hanahat::solver::Solver;

use cases::{cases, for_all};
use survey::{confirms, position, tables};

#[test]
fn agrees_on_small_positions_under_every_option() {
    for_all(600, cases(6), |case| {
        let position = case.end();
        assert!(confirms(
            &position,
            Solver::new().score(&position).best,
            u64::MAX
        ));
    });
}

#[test]
fn agrees_on_the_endings_of_full_games() {
    for (rules, seed) in tables().iter().zip(0..) {
        for winnable in [false, true] {
            let (position, solution) = position(rules, seed, 10, winnable);
            assert!(confirms(&position, solution.best, u64::MAX));
        }
    }
}
