//! The deals of `../shared/deals`, whose answers come from an independent solver. The bench shares
//! this file.

use std::fs;
use std::path::Path;

use hanahat::game::{Card, Deal, Options, Position, Rules, Variant};
use hanahat::solver::{Solution, Solver};

/// Solves each deal of the files with this prefix, and asserts that no answer contradicts the known
/// range. `visit` gets the deal's place, its opening position and the solution.
pub fn solve_files(
    prefix: &str,
    solver: &mut Solver,
    mut visit: impl FnMut(&str, &Position, &Solution),
) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/deals");
    for name in ["standard", "six", "black"] {
        for players in 2..=6 {
            let rules =
                Rules::new(Variant::named(name).unwrap(), players, Options::default()).unwrap();
            let file = format!("{prefix}{name}-{players}p");
            let read = |extension| {
                fs::read_to_string(folder.join(&file).with_extension(extension)).unwrap()
            };
            let (deals, answers) = (read("txt"), read("answers"));
            let deals: Vec<_> = deals.lines().filter(|it| !it.starts_with('#')).collect();
            assert_eq!(deals.len(), answers.lines().count());
            for (number, (deal, answer)) in (1..).zip(deals.iter().zip(answers.lines())) {
                let cards: Vec<Card> = deal.split(' ').map(|card| card.parse().unwrap()).collect();
                let start = Position::new(&rules, &Deal::new(rules.variant(), &cards).unwrap());
                let (low, high) = answer.split_once(' ').unwrap();
                let (low, high): (u8, u8) = (low.parse().unwrap(), high.parse().unwrap());
                let (place, solution) = (format!("{file}, deal {number}"), solver.solve(&start));
                let agrees = solution.best <= high && low <= solution.upper;
                assert!(agrees, "{place}: known {low} to {high}, but {solution:?}");
                visit(&place, &start, &solution);
            }
        }
    }
}
