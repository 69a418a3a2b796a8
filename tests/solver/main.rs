//! The solver against a plain search, known answers and its own certificates.

mod cap;
#[path = "../support/cases.rs"]
mod cases;
mod certificates;
mod known;
mod limits;
#[path = "../support/plain_search.rs"]
mod plain_search;
mod properties;
mod shared;
mod site_rules;

use hanahat::game::Position;
use hanahat::solver::{ReasonKind, Solution};

/// Checks all that a solution claims of itself: its line replays, and its reason fits.
fn assert_consistent(position: &Position, solution: &Solution) {
    assert_eq!(solution.max, position.rules().variant().max_score());
    assert!(solution.best <= solution.upper && solution.upper <= solution.max);
    let end = position.after(&solution.line).expect("a legal line");
    assert!(end.cards_played() >= solution.best, "{solution:?}");
    assert!(end.cards_played() <= solution.upper, "{solution:?}");
    assert_eq!(solution.reason.is_some(), solution.best < solution.max);
    // A line may stop short only of a strikeout that no move avoids.
    let strikes_out = |action| end.after(&[action]).unwrap().struck_out();
    let ends = end.legal_moves().all(strikes_out);
    assert!(ends || !solution.proven(), "stops early: {solution:?}");
    if let Some(reason) = solution.reason {
        assert_eq!(reason.limit, solution.upper);
        assert_eq!(reason.kind != ReasonKind::Budget, solution.proven());
        assert!(!reason.describe(position).is_empty());
        let confirmed = reason.confirm(position);
        let expected = reason.kind.is_counting();
        assert_eq!(confirmed.is_ok(), expected, "{reason:?}: {confirmed:?}");
    }
}
