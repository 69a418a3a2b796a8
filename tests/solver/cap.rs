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

fn cards(text: &str) -> Vec<Card> {
    text.split(' ').map(|card| card.parse().unwrap()).collect()
}

fn rules(setup: &Setup, strikes: u8, discard_at_max: bool) -> Rules {
    let mut options = Options::default();
    (options.hand_size, options.strikes) = (Some(1), strikes);
    options.discard_at_max = discard_at_max;
    let variant = Variant::custom(4, &[6, 1, 1, 1, 1]).unwrap();
    Rules::new(variant, setup.hands.len(), options).unwrap()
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
            let rules = [false, true].map(|discard_at_max| rules(&setup, strikes, discard_at_max));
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

/// In each of these the search by holders must ask whether a 5 is played at 8 tokens, and the best
/// score lies on one side only. Random positions almost never do that, so these were searched for.
#[test]
fn a_five_is_tried_both_at_eight_tokens_and_below() {
    // The strike that ends the game, the stacks, each player's one card, and the deck.
    let lost_without_the_case_at_eight = [
        "3; 4321; r1 y4 b4 r5; y1 g1 b1 r1 y1 y5 b5 g4 g3 b3 b2 g5",
        "2; 4423; y1 g5 g4 r5 r1; y5 b1 r1 y1 g1 b1 g1 y1 b5 g3 b4 g1",
        "2; 4423; g5 g4 r5 r1 g1 b1; r1 y1 g1 b1 r1 y5 g1 y1 y1 g3 b4 b5",
    ];
    let lost_without_the_case_below = [
        "3; 4412; r1 g4 y5 y1; g1 b1 r5 b3 g5 b4 g2 g3 b5",
        "3; 4332; g5 r5 b5 b4 r1 y5; y1 g1 b1 g4 y4 b3",
    ];
    for text in lost_without_the_case_at_eight
        .iter()
        .chain(&lost_without_the_case_below)
    {
        let [strikes, stacks, hands, deck] = Vec::from_iter(text.split("; ")).try_into().unwrap();
        let hands = cards(hands).into_iter().map(|card| vec![card]).collect();
        let mut setup = Setup::new(hands, cards(deck));
        setup.stacks = stacks.bytes().map(|digit| digit - b'0').collect();
        let rules = rules(&setup, strikes.parse().unwrap(), false);
        let position = setup.position(&rules).unwrap();
        let best = PlainSearch::with_limit(300_000).best(&position).unwrap();
        let solution = Solver::new().in_earnest().solve(&position);
        assert_eq!((solution.best, solution.upper), (best, best), "{text}");
        assert_consistent(&position, &solution);
    }
}
