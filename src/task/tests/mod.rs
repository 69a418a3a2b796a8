//! The verdicts of a review, on games too small for hanab.live to hold.

mod advice;
mod verdicts;

use super::finding::ReviewFinding;
use crate::formats::live::Game;
use crate::loss::Ledger;
use crate::loss::verdict::{Judged, Scales, judge};
use crate::odds::Odds;
use crate::solver::Solver;

fn judged(game: &Game) -> Vec<Judged> {
    let ledger = Ledger::new(&mut Solver::new(), &game.start(), game.moves()).unwrap();
    let mut scales = Scales {
        solver: Solver::with_budget(Scales::SOLVER_BUDGET),
        odds: Odds::new(game.rules()).with_budget(Scales::ODDS_BUDGET),
    };
    judge(&mut scales, &game.start(), game.moves(), &ledger.losses).collect()
}

fn findings(game: &Game) -> Vec<ReviewFinding> {
    Vec::from_iter(judged(game).iter().map(|it| ReviewFinding::new(game, it)))
}
