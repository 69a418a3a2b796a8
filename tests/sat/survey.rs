//! Full-size positions, put to both the solver and the SAT encoding.

use hanahat::game::{Deal, Move, Options, Position, Rules, Variant};
use hanahat::solver::{Solution, Solver};

use super::encoding::reaches;

/// Each of these variants with 2 to 6 players.
pub fn tables() -> Vec<Rules> {
    let variants = ["standard", "six", "black", "Clue Starved (5 Suits)"];
    let table = |name, players| {
        Rules::new(Variant::named(name).unwrap(), players, Options::default()).unwrap()
    };
    let tables = variants.map(|name| (2..=6).map(move |players| table(name, players)));
    tables.into_iter().flatten().collect()
}

/// The first position of this seed, with at most `deck` cards undrawn, in which every card not yet
/// lost can be played or, for not `winnable`, cannot. Games follow the solver, but for some slips.
pub fn position(rules: &Rules, seed: u64, deck: usize, winnable: bool) -> (Position<'_>, Solution) {
    let mut solver = Solver::with_budget(100_000);
    // Few random positions get as far as the search by holders, unless it comes first.
    if seed.is_multiple_of(3) {
        solver = solver.in_earnest();
    }
    let mut candidates = (0..).map(|index| {
        let mut position = Position::new(rules, &Deal::random(rules.variant(), seed, index));
        let mut solution = solver.solve(&position);
        while position.deck_left() > deck && !position.is_over() {
            let spare = position
                .hand(position.mover())
                .slots(position.needed() - position.critical());
            let slip = spare.oldest().map(Move::Discard);
            let slips = (position.turn() as u64 + index).is_multiple_of(16);
            if slips && slip.is_some_and(|it| position.apply(it).is_ok()) {
                solution = solver.solve(&position);
            } else {
                position.apply(solution.line.remove(0)).unwrap();
            }
        }
        (position, solver.solve(&position))
    });
    let fits = |(position, solution): &(Position, Solution)| {
        let plays_all = usize::from(solution.best) == (position.played() | position.needed()).len();
        solution.proven() && !position.is_over() && plays_all == winnable
    };
    candidates.find(fits).unwrap()
}

/// How far the SAT solver got with a proven best score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It refuted one point more, and found a line to the score.
    Unaided,
    /// It refuted one point more, and found a line once told which cards the solver's line uses.
    Guided,
    GivenUp,
}

/// Allows `refute` steps for one point more, and `find` for an unaided line. Panics if the SAT
/// solver contradicts the solution.
pub fn second_opinion(position: &Position, solution: &Solution, refute: u64, find: u64) -> Verdict {
    let agrees = |score, guide: &[Move], effort| {
        let (verdict, rules) = (reaches(position, score, guide, effort), position.rules());
        assert_ne!(
            verdict,
            Some(score > solution.best),
            "{score} in {rules}: {position:?}"
        );
        verdict.is_some()
    };
    if solution.best < solution.max && !agrees(solution.best + 1, &[], refute) {
        Verdict::GivenUp
    } else if agrees(solution.best, &[], find) {
        Verdict::Unaided
    } else if agrees(solution.best, &solution.line, refute) {
        Verdict::Guided
    } else {
        Verdict::GivenUp
    }
}
