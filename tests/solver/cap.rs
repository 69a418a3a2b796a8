//! Positions that turn on the rule against discarding at 8 tokens.

use std::cell::RefCell;

use hanahat::game::{Card, Options, Rank, Rules, Setup, Suit, Variant};
use hanahat::solver::Solver;
use proptest::prelude::*;
use proptest::sample::select;

use crate::assert_consistent;
use crate::cases::for_all;
use crate::plain_search::PlainSearch;

/// Two suits lack only their 5, and two lack three cards.
const STACKS: [u8; 4] = [4, 4, 2, 2];

fn card(suit: usize, rank: u8) -> Card {
    Card::new(Suit::new(suit), Rank::new(rank))
}

/// Hands of one card, and a deck that starts with trash. The 3s come after it, so the trash must be
/// discarded at or near 8 tokens, and the ending needs most of them.
fn setups() -> impl Strategy<Value = Setup> {
    let highs = vec![
        card(0, 5),
        card(1, 5),
        card(2, 4),
        card(2, 5),
        card(3, 4),
        card(3, 5),
    ];
    let trash: Vec<_> = (0..12).map(|index| card(index / 5, 1)).collect();
    let counts = (4..=6usize, 1..=3usize, 4..=8usize, 0..=1usize);
    (counts, Just(highs).prop_shuffle()).prop_flat_map(
        move |((players, free, idle, spare), highs)| {
            let (held, late) = highs.split_at(players - free);
            let hands = [held, &trash[..free]].concat();
            let late = [
                late,
                &[card(2, 3), card(3, 3)],
                &trash[free + idle..][..spare],
            ]
            .concat();
            let idle = trash[free..][..idle].to_vec();
            (Just(hands).prop_shuffle(), Just(late).prop_shuffle()).prop_map(
                move |(hands, late)| {
                    let hands = hands.into_iter().map(|card| vec![card]).collect();
                    let mut setup = Setup::new(hands, [idle.clone(), late].concat());
                    setup.stacks = STACKS.to_vec();
                    setup
                },
            )
        },
    )
}

#[test]
fn the_search_by_holders_equals_a_plain_search() {
    let (solver, checked) = (
        RefCell::new(Solver::new().in_earnest()),
        RefCell::new([0; 3]),
    );
    for_all(
        5000,
        (setups(), select(&[1, 2, 2, 3, 3, 3][..])),
        |(setup, strikes)| {
            let rules = [false, true].map(|discard_at_max| {
                let mut options = Options::default();
                (options.hand_size, options.strikes) = (Some(1), strikes);
                options.discard_at_max = discard_at_max;
                let variant = Variant::custom(4, &[6, 1, 1, 1, 1]).unwrap();
                Rules::new(variant, setup.hands.len(), options).unwrap()
            });
            let [position, easier] = rules.each_ref().map(|rules| setup.position(rules).unwrap());
            let mut solver = solver.borrow_mut();
            let solution = solver.solve(&position);
            assert!(solution.proven());
            assert_consistent(&position, &solution);
            // Otherwise the line shows that the rule costs nothing.
            if solution.best < solver.score(&easier).best {
                let best = PlainSearch::with_limit(100_000).best(&position);
                assert!(
                    best.is_none_or(|best| best == solution.best),
                    "{position:?}"
                );
                checked.borrow_mut()[usize::from(strikes) - 1] += u32::from(best.is_some());
            }
        },
    );
    let checked = checked.into_inner();
    assert!(checked.iter().all(|&count| count > 1), "{checked:?}");
}
