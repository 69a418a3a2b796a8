//! What must hold of every position.

use std::cell::RefCell;
use std::collections::BTreeMap;

use hanahat::game::{CardSet, Deal, Move, Options, Position, Rules, Variant};
use hanahat::solver::{ReasonKind, Solver};

use crate::assert_consistent;
use crate::cases::{Case, cases, for_all};
use crate::plain_search::PlainSearch;

/// Returns the kind of the solver's reason, or `None` if the plain search gave up.
fn assert_exact(solver: &mut Solver, case: &Case) -> Option<Option<ReasonKind>> {
    let position = case.end();
    let best = PlainSearch::default().best(&position)?;
    let solution = solver.solve(&position);
    assert_eq!(
        (solution.best, solution.upper),
        (best, best),
        "{solution:?}"
    );
    assert_consistent(&position, &solution);
    let mut without_line = solution.clone();
    without_line.line.clear();
    assert_eq!(solver.score(&position), without_line);
    Some(solution.reason.map(|reason| reason.kind))
}

#[test]
fn equals_a_plain_search_and_every_bound_fires() {
    use ReasonKind::*;
    let (solver, seen) = (RefCell::new(Solver::new()), RefCell::new(BTreeMap::new()));
    for_all(4000, cases(0), |case| {
        let kind = assert_exact(&mut solver.borrow_mut(), &case);
        *seen.borrow_mut().entry(kind).or_insert(0) += 1;
    });
    let seen = seen.into_inner();
    println!("{seen:?}");
    let counting = [LostCards, TooFewTurns, BottomCard, Pace, HandSpace];
    let searching = [PooledHands, Ending, EndingOwners, Search];
    for kind in counting.into_iter().chain(searching) {
        assert!(
            seen.contains_key(&Some(Some(kind))),
            "no {kind} in {seen:?}"
        );
    }
    assert!(seen.contains_key(&Some(None)), "nothing was winnable");
    let too_large = seen.get(&None).unwrap_or(&0);
    assert!(too_large * 10 < seen.values().sum(), "{seen:?}");
}

#[test]
fn equals_a_plain_search_in_the_middle_of_games() {
    let solver = RefCell::new(Solver::new());
    for_all(4000, cases(10), |case| {
        assert_exact(&mut solver.borrow_mut(), &case);
    });
}

#[test]
fn the_searches_for_hard_positions_equal_a_plain_search() {
    let solver = RefCell::new(Solver::new().in_earnest());
    for_all(4000, cases(3), |case| {
        assert_exact(&mut solver.borrow_mut(), &case);
    });
}

/// Decks this long have several endings, one inside another, and are beyond the plain search.
#[test]
fn both_schedules_prove_the_same_scores_in_full_games() {
    let mut usual = Solver::with_budget(20_000);
    let mut earnest = Solver::with_budget(20_000).in_earnest();
    let mut by_search = 0;
    for players in 2..=6 {
        let rules = Rules::new(
            Variant::named("black").unwrap(),
            players,
            Options::default(),
        )
        .unwrap();
        for index in 0..150 {
            let mut position = Position::new(&rules, &Deal::random(rules.variant(), 9, index));
            // Idle turns use up the pace, which makes the rest of the game tight.
            while position.pace() > Some(2) && position.deck_left() > 12 {
                let hand = position.hand(position.mover());
                let play = hand.slots(position.playable()).oldest().map(Move::Play);
                let discard = hand
                    .slots(CardSet::ALL - position.critical())
                    .oldest()
                    .map(Move::Discard);
                let mut moves = play
                    .into_iter()
                    .chain(discard)
                    .chain(position.legal_moves().last());
                let action = moves.find(|&action| position.preview(action).is_ok());
                position.apply(action.unwrap()).unwrap();
            }
            let (one, other) = (usual.solve(&position), earnest.solve(&position));
            assert!(
                one.best <= other.upper && other.best <= one.upper,
                "{position:?}"
            );
            assert_consistent(&position, &other);
            by_search +=
                u32::from(other.proven() && other.reason.is_some_and(|it| !it.kind.is_counting()));
        }
    }
    assert!(by_search > 30, "only {by_search} proofs by search");
}

#[test]
fn a_small_budget_gives_a_true_range() {
    let open = RefCell::new(0);
    for_all(1500, cases(2), |case| {
        let position = case.end();
        let Some(best) = PlainSearch::default().best(&position) else {
            return;
        };
        for budget in [0, 1, 3, 10, 40, 200] {
            let solution = Solver::with_budget(budget).solve(&position);
            let range = solution.best..=solution.upper;
            assert!(range.contains(&best), "budget {budget}: {solution:?}");
            assert_consistent(&position, &solution);
            *open.borrow_mut() += u32::from(!solution.proven());
        }
    });
    assert!(open.into_inner() > 100, "the budgets hardly ever ran out");
}

/// Lines, reasons, ranges and node counts are all compared, on deals hard enough to fill tables.
#[test]
fn no_answer_depends_on_what_was_solved_before() {
    const BUDGET: u64 = 3000;
    let tables = [
        ("black", 5),
        ("standard", 2),
        ("black", 6),
        ("six", 2),
        ("Null (3 Suits)", 2),
    ];
    let rules = tables.map(|(name, players)| {
        Rules::new(Variant::named(name).unwrap(), players, Options::default()).unwrap()
    });
    let positions: Vec<_> = (0..1500)
        .zip(rules.iter().cycle())
        .map(|(index, rules)| Position::new(rules, &Deal::random(rules.variant(), 7, index)))
        .collect();
    let fresh = positions
        .iter()
        .map(|it| Solver::with_budget(BUDGET).solve(it));
    let fresh: Vec<_> = fresh.collect();
    assert!(fresh.iter().any(|solution| solution.nodes > BUDGET / 10));

    let mut solver = Solver::with_budget(BUDGET);
    let answers = positions.iter().zip(&fresh);
    for (position, expected) in answers.clone().chain(answers.rev()) {
        assert_eq!(&solver.solve(position), expected, "{position:?}");
        assert_consistent(position, expected);
    }
}

#[test]
fn the_portable_instructions_give_the_same_solutions() {
    let rules = Rules::new(Variant::named("black").unwrap(), 6, Options::default()).unwrap();
    let mut fast = Solver::with_budget(100_000);
    let mut portable = Solver::with_budget(100_000).portable();
    let mut hard = 0;
    for index in 0..1000 {
        let position = Position::new(&rules, &Deal::random(rules.variant(), 8, index));
        let solution = fast.solve(&position);
        assert_eq!(portable.solve(&position), solution, "{position:?}");
        hard += u32::from(solution.nodes > 10_000);
    }
    assert!(hard >= 5, "too few deals reached the later attempts");
}
