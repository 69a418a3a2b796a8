//! The ledger against the best score before every turn, as a plain search gives it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use hanahat::loss::{Cause, Ledger};
use hanahat::solver::Solver;

use crate::cases::{Case, cases, for_all};
use crate::plain_search::PlainSearch;

/// V(t) for each turn from 1, the turn after the last included, and then the final score.
fn values(case: &Case) -> Option<Vec<u8>> {
    let (start, moves, mut plain) = (case.start(), case.moves(), PlainSearch::default());
    let turns = (0..=moves.len()).map(|made| plain.best(&start.after(&moves[..made]).unwrap()));
    turns.chain([Some(case.end().cards_played())]).collect()
}

fn assert_balances(ledger: &Ledger) {
    let lost: u8 = ledger.losses.iter().map(|loss| loss.points()).sum();
    let total = ledger.score + ledger.unavoidable + ledger.undecided + lost;
    assert_eq!(total, ledger.max, "{ledger:?}");
    assert!(
        ledger.losses.is_sorted_by(|a, b| a.turn < b.turn),
        "{ledger:?}"
    );
}

#[test]
fn losses_are_the_falls_of_a_plain_search_and_better_moves_replay() {
    let (solver, reasons) = (RefCell::new(Solver::new()), RefCell::new(BTreeSet::new()));
    for_all(2500, cases(30), |case| {
        let Some(values) = values(&case) else { return };
        let (start, moves, solver) = (case.start(), case.moves(), &mut *solver.borrow_mut());
        let ledger = Ledger::new(solver, &start, &moves).unwrap();
        assert_balances(&ledger);
        assert_eq!((ledger.best, ledger.undecided), (values[0], 0));
        assert_eq!(ledger.unavoidable, ledger.max - values[0]);
        let falls = (1..)
            .zip(values.windows(2))
            .map(|(turn, v)| (turn, v[0], v[1]));
        let falls: Vec<_> = falls.filter(|(_, before, after)| after < before).collect();
        let losses = ledger
            .losses
            .iter()
            .map(|it| (it.turn, it.before, it.after));
        assert_eq!(losses.collect::<Vec<_>>(), falls);

        for loss in &ledger.losses {
            let before = start.after(&moves[..loss.turn - 1]).unwrap();
            assert_eq!(loss.action, moves.get(loss.turn - 1).copied());
            assert_eq!((loss.seat, loss.tokens), (before.mover(), before.tokens()));
            if let (Some(knew), Some(card)) = (loss.knew, loss.card) {
                assert!(knew.contains(card), "{loss:?}");
            }
            let line = loss.better(solver, &before).unwrap();
            assert_eq!(before.after(&line).unwrap().cards_played(), loss.before);
            assert_ne!(line.first().copied(), loss.action);
            reasons.borrow_mut().insert(loss.reason);
        }

        let scored = Ledger::scored(solver, &start, &moves).unwrap();
        assert_balances(&scored);
        assert_eq!(scored.score, case.end().score());
        if scored.score == ledger.score {
            assert_eq!(scored, ledger);
        } else {
            let last = scored.losses.last().unwrap();
            assert_eq!(
                (last.turn, last.reason, last.after),
                (moves.len(), Cause::Strikeout, 0)
            );
            assert_eq!(last.before, values[moves.len() - 1]);
        }
    });
    let reasons = reasons.into_inner();
    assert!(reasons.len() >= 12, "the games are too alike: {reasons:?}");
}

#[test]
fn a_small_budget_leaves_points_undecided_but_never_misplaces_one() {
    let undecided = RefCell::new(0);
    for_all(1000, cases(30), |case| {
        let Some(values) = values(&case) else { return };
        for budget in [1, 4, 12] {
            let solver = &mut Solver::with_budget(budget);
            let ledger = Ledger::new(solver, &case.start(), &case.moves()).unwrap();
            assert_balances(&ledger);
            assert!((ledger.best..=ledger.max - ledger.unavoidable).contains(&values[0]));
            for loss in &ledger.losses {
                let (before, after) = (values[loss.turn - 1], values[loss.turn]);
                assert!(after <= loss.after && loss.before <= before, "{ledger:?}");
            }
            assert_balances(&Ledger::scored(solver, &case.start(), &case.moves()).unwrap());
            *undecided.borrow_mut() += u32::from(ledger.undecided);
        }
    });
    assert!(
        undecided.into_inner() > 50,
        "the budgets hardly ever ran out"
    );
}
