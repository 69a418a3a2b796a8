//! A second opinion from a SAT solver. `benches/sat.rs` asks it at full scale.

#[path = "../support/cases.rs"]
mod cases;
mod encoding;
mod formula;
mod survey;

use hanahat::solver::Solver;

use cases::{cases, for_all};
use survey::{Verdict, position, second_opinion, tables};

const ENOUGH: u64 = 1_000_000;

#[test]
fn agrees_on_small_positions_under_every_option() {
    for_all(1500, cases(6), |case| {
        let position = case.end();
        let verdict = second_opinion(&position, &Solver::new().solve(&position), ENOUGH, ENOUGH);
        assert_eq!(verdict, Verdict::Unaided);
    });
}

#[test]
fn agrees_on_full_games_and_their_endings() {
    for (rules, seed) in tables().iter().zip(0..) {
        for (deck, winnable) in [(10, false), (10, true), (usize::MAX, seed % 2 == 0)] {
            let (position, solution) = position(rules, seed, deck, winnable);
            assert_ne!(
                second_opinion(&position, &solution, ENOUGH, 2_000),
                Verdict::GivenUp
            );
        }
    }
}
