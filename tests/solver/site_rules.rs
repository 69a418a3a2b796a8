//! Orange suits, Alternating Clues and speedruns, against plain searches.

use std::cell::{Cell, RefCell};

use hanahat::game::{Deal, Move, Options, Position, Rules, Setup, Variant};
use hanahat::solver::Solver;
use hanahat::task::{self, SolveRequest};
use hashbrown::HashMap;
use proptest::prelude::*;

use crate::assert_consistent;
use crate::cases::{
    cases_of, endings, for_all, openings, rules, small_rules, speedrun, twisted_rules,
};
use crate::plain_search::PlainSearch;

fn solvers() -> RefCell<[Solver; 2]> {
    RefCell::new([Solver::new(), Solver::new().in_earnest()])
}

/// The same cards and counters under other rules.
fn under<'r>(rules: &'r Rules, position: &Position) -> Position<'r> {
    let hands = rules.seats().map(|it| position.hand(it).cards().collect());
    let mut setup = Setup::new(hands.collect(), position.deck().to_vec());
    let suits = (0..rules.variant().suits()).map(hanahat::game::Suit::new);
    setup.stacks = suits.map(|suit| position.stack(suit)).collect();
    (setup.half_tokens, setup.strikes) = (position.half_tokens(), position.strikes());
    (setup.mover, setup.turns_left) = (position.mover(), position.turns_left());
    setup.position(rules).unwrap()
}

#[test]
fn orange_suits_and_alternating_clues_equal_a_plain_search() {
    let (solvers, solved) = (solvers(), Cell::new(0));
    // The cases in which orange changed the score, and those in which alternating did.
    let mattered = RefCell::new([0; 2]);
    for_all(6000, cases_of(endings(twisted_rules(3)), 3), |case| {
        let position = case.end();
        let Some(best) = PlainSearch::default().best(&position) else {
            return;
        };
        solved.set(solved.get() + 1);
        for solver in &mut *solvers.borrow_mut() {
            let solution = solver.solve(&position);
            assert_eq!([solution.best, solution.upper], [best; 2], "{solution:?}");
            assert_consistent(&position, &solution);
        }
        let name = case.rules.variant().name();
        let plain = match name.strip_prefix("Alternating Clues & ") {
            Some(rest) => rest.to_owned(),
            None => (name.replace("Dark Orange", "Black")).replace("Orange", "Pink"),
        };
        if let Ok(variant) = Variant::named(&plain) {
            let rules = Rules::new(variant, case.rules.players(), *case.rules.options()).unwrap();
            let without = Solver::new().score(&under(&rules, &position)).best;
            mattered.borrow_mut()[usize::from(name.starts_with("Alt"))] +=
                u32::from(best != without);
        }
    });
    assert!(solved.get() > 5000, "{solved:?}");
    assert!(!mattered.borrow().contains(&0), "{mattered:?}");
}

#[test]
fn an_orange_card_is_discarded_at_eight_tokens_and_cannot_be_played_there() {
    let best = |stacks: &str, hands: &str| {
        let position = format!(
            "variant: Null & Orange (3 Suits); options: hand size 1; strikes: 2; deck: r1; \
             stacks: {stacks}; hands: {hands}"
        );
        task::solve(SolveRequest::new(position)).unwrap().best
    };
    // Alice has no clue to give, and only an orange card can leave her hand without a strike.
    assert_eq!(best("5 4 5", "orange1 | null5"), 15);
    assert_eq!(best("5 4 5", "r1 | null5"), 14);
    assert_eq!(best("4 5 5", "r5 | null1"), 15);
    assert_eq!(best("5 5 4", "orange5 | null1"), 14);
}

/// The highest score at which the game can end, by trying every legal move with no bound at all.
fn best_end(position: &Position, known: &mut HashMap<String, u8>) -> Option<u8> {
    if position.is_over() {
        return Some(position.score());
    }
    let sorted = |seat| {
        let mut cards = Vec::from_iter(position.hand(seat).cards());
        cards.sort();
        cards
    };
    let hands = Vec::from_iter(position.rules().seats().map(sorted));
    let counters = [
        position.half_tokens(),
        position.strikes(),
        position.deck_left() as u8,
    ];
    let turn = (
        position.mover(),
        position.turns_left(),
        position.last_clue(),
    );
    let key = format!("{hands:?}{counters:?}{turn:?}{}", position.played().bits());
    if let Some(&best) = known.get(&key) {
        return Some(best);
    } else if known.len() > 1500 {
        return None;
    }
    let mut best = 0;
    for action in position.legal_moves() {
        let next = position.after(&[action]).unwrap();
        best = best.max(best_end(&next, known)?);
        if matches!(action, Move::Clue(..)) && next.last_clue().is_none() {
            break;
        }
    }
    known.insert(key, best);
    Some(best)
}

#[test]
fn speedruns_equal_a_plain_search() {
    let fast = |rules: BoxedStrategy<Rules>| rules.prop_map(speedrun).boxed();
    let stages = prop_oneof![
        openings(fast(small_rules())),
        endings(fast(rules(3))),
        endings(fast(twisted_rules(3)))
    ];
    // The live cases that were won, fell short as any game would, fell shorter, and were doomed.
    let (solvers, seen) = (solvers(), RefCell::new([0; 4]));
    for_all(3000, cases_of(stages, 2), |case| {
        let position = case.end();
        let Some(best) = best_end(&position, &mut HashMap::new()) else {
            return;
        };
        for solver in &mut *solvers.borrow_mut() {
            let solution = solver.solve(&position);
            assert_eq!([solution.best, solution.upper], [best; 2], "{solution:?}");
            let end = position.after(&solution.line).unwrap();
            assert!(
                best == 0 || end.is_over() && end.score() == best,
                "{solution:?}"
            );
            if let Some(reason) = solution.reason {
                assert!(!reason.describe(&position).is_empty());
                assert_eq!(reason.confirm(&position).is_ok(), reason.kind.is_counting());
            }
        }
        for budget in [0, 3, 40] {
            let range = Solver::with_budget(budget).solve(&position);
            assert!((range.best..=range.upper).contains(&best), "{range:?}");
            let end = position.after(&range.line).unwrap();
            assert!(range.best == 0 || end.score() == range.best, "{range:?}");
        }
        let mut options = *case.rules.options();
        options.speedrun = false;
        let rules =
            Rules::new(case.rules.variant().clone(), case.rules.players(), options).unwrap();
        if !position.is_over() {
            let usual = Solver::new().score(&under(&rules, &position));
            let kind = match best {
                _ if best == usual.best => usize::from(best < usual.max),
                1.. => 2,
                0 => 3,
            };
            seen.borrow_mut()[kind] += 1;
        }
    });
    assert!(seen.borrow().iter().all(|&count| count >= 5), "{seen:?}");
}

#[test]
fn whole_deals_under_these_rules_are_proven_with_legal_lines() {
    let mut solver = Solver::with_budget(300_000);
    for (name, is_speedrun) in [
        ("Orange (5 Suits)", false),
        ("Alternating Clues & White (5 Suits)", false),
        ("standard", true),
    ] {
        let (mut options, mut open) = (Options::default(), 0);
        options.speedrun = is_speedrun;
        for players in 2..=6 {
            let rules = Rules::new(Variant::named(name).unwrap(), players, options).unwrap();
            for index in 0..100 {
                let start = Position::new(&rules, &Deal::random(rules.variant(), 13, index));
                let solution = solver.solve(&start);
                let end = start.after(&solution.line).unwrap();
                assert!(solution.best == 0 || end.score() == solution.best);
                open += u32::from(!solution.proven());
            }
        }
        assert!(open <= 2, "{name}: {open}");
    }
}
