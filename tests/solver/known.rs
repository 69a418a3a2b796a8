//! Full-size deals with answers from an independent solver.

use std::fs;
use std::path::Path;

use hanahat::game::{Card, Deal, Options, Position, Rules, Variant};
use hanahat::solver::Solver;

use crate::assert_consistent;

/// Keeps the test quick. The solver's benchmark gives the hard deals the whole budget.
const HARD_BUDGET: u64 = 30_000;

#[test]
#[ignore = "needs ../shared"]
fn shared_deals_have_their_known_answers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/deals");
    let mut checked = 0;
    for (prefix, budget) in [("", Solver::DEFAULT_BUDGET), ("hard-", HARD_BUDGET)] {
        let mut solver = Solver::with_budget(budget);
        for name in ["standard", "six", "black"] {
            for players in 2..=6 {
                let variant = Variant::named(name).unwrap();
                let rules = Rules::new(variant, players, Options::default()).unwrap();
                let file = folder.join(format!("{prefix}{name}-{players}p"));
                checked += check_file(&mut solver, &rules, &file, prefix.is_empty());
            }
        }
    }
    assert!(checked > 2500, "only {checked} deals");
}

fn check_file(solver: &mut Solver, rules: &Rules, file: &Path, must_prove: bool) -> usize {
    let read = |extension| fs::read_to_string(file.with_extension(extension)).unwrap();
    let (deals, answers) = (read("txt"), read("answers"));
    let deals: Vec<_> = deals.lines().filter(|it| !it.starts_with('#')).collect();
    assert_eq!(deals.len(), answers.lines().count());
    for (deal, answer) in deals.iter().zip(answers.lines()) {
        let cards: Vec<Card> = deal.split(' ').map(|card| card.parse().unwrap()).collect();
        let start = Position::new(rules, &Deal::new(rules.variant(), &cards).unwrap());
        let (low, high) = answer.split_once(' ').unwrap();
        let (low, high): (u8, u8) = (low.parse().unwrap(), high.parse().unwrap());
        let solution = solver.solve(&start);
        let (best, upper) = (solution.best, solution.upper);
        let context = format!("{rules}: {deal}: {best} to {upper}, known {low} to {high}");
        assert!(best <= high && low <= upper, "{context}");
        assert!(solution.proven() || !must_prove, "{context}");
        assert_consistent(&start, &solution);
    }
    deals.len()
}
