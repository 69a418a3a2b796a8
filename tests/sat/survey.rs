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
    let mut solver = Solver::new();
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
        (position, solver.score(&position))
    });
    let fits = |(position, solution): &(Position, Solution)| {
        let plays_all = usize::from(solution.best) == (position.played() | position.needed()).len();
        solution.proven() && !position.is_over() && plays_all == winnable
    };
    candidates.find(fits).unwrap()
}

/// Whether the SAT solver settled both that `best` is reachable and that one more is not. Panics if
/// it says otherwise.
pub fn confirms(position: &Position, best: u8, effort: u64) -> bool {
    [(best + 1, false), (best, true)]
        .into_iter()
        .all(|(score, expected)| {
            let verdict = reaches(position, score, effort);
            let rules = position.rules();
            assert_ne!(verdict, Some(!expected), "{score} in {rules}: {position:?}");
            verdict.is_some()
        })
}
