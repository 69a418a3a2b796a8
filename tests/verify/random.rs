//! Random codes on small decks, against plain enumeration and a plain interpreter.

use hanahat::formats::code_file::CodeFile;
use hanahat::game::{Position, Slots};
use hanahat::verify::{Fault, Verifier};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::plain::{self, PROPERTIES};
use crate::spec::spec;

/// Suits, copies, players and cards in a hand.
pub type Deck = (usize, &'static [u8], usize, u8);

pub const TINY: &[Deck] = &[
    (2, &[2, 1], 3, 1),
    (2, &[2, 2], 3, 2),
    (1, &[3, 2, 2], 3, 2),
    (1, &[3, 3, 2], 2, 3),
    (1, &[3, 3, 1], 4, 1),
    (2, &[3], 5, 1),
    (2, &[2, 1, 1], 2, 2),
];

pub fn check_random_codes(decks: &'static [Deck], cases: u32, seed: u64) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    };
    let inputs = select(decks)
        .prop_flat_map(|deck| (Just(deck), spec(deck.3), any::<bool>(), any::<[Index; 3]>()));
    let result = TestRunner::new(config).run(&inputs, |(deck, spec, empty_clues, places)| {
        let rules = plain::small_rules(deck.0, deck.1, deck.2, deck.3, empty_clues);
        let verifier = Verifier::new(spec.toml().parse::<CodeFile>().unwrap().code, &rules);
        let agree = |table: &Position, marks: &[Slots]| {
            let faults = verifier.faults(table, marks).unwrap();
            let fails = PROPERTIES.map(|it| faults.iter().any(|fault| fault.property() == it));
            let fails = [&fails[..], &[faults.contains(&Fault::Strike)]].concat();
            assert_eq!(
                fails,
                spec.fails(table, marks),
                "{table:?}\n{}",
                spec.toml()
            );
        };
        let checked = plain::assert_verdicts(&verifier, &rules, spec.reads());
        for finding in plain::findings(&checked) {
            (finding.counterexample.iter()).for_each(|it| agree(&it.position(), it.marks()));
        }
        let states = plain::public_states(&rules, spec.reads());
        let mut by_cards = states.clone();
        by_cards.sort_by_key(|state| std::cmp::Reverse(state.deck_left()));
        let early = places[0].get(&by_cards[..by_cards.len().min(12)]);
        for state in [&by_cards[0], early, places[1].get(&states)] {
            let marks = places[2].get(&plain::markings(state, spec.reads())).clone();
            plain::assert_counts(&verifier, state, &marks);
            plain::each_table(state, |table, _| agree(table, &marks));
        }
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

#[test]
fn random_codes_get_the_verdicts_and_counts_of_plain_enumeration() {
    check_random_codes(TINY, 60, 1);
}
