//! Every convention finishes its games, whatever is switched off and whichever rules it accepts.

use std::collections::BTreeSet;

use hanahat::conventions::{Entry, Recipe};
use hanahat::game::{Rules, Slot, Variant};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::allocation::allocations;
use crate::games::{LOG_ROOM, Table};

#[test]
fn ledgers_balance_and_no_score_beats_the_solver() {
    for table in Entry::all().flat_map(Table::all_of) {
        table.check_ledgers(10);
    }
}

#[test]
fn a_game_allocates_nothing() {
    for table in Entry::all().flat_map(Table::all_of) {
        assert_eq!(allocations(&table, 10, LOG_ROOM), 0, "{}", table.name);
    }
    assert_ne!(
        allocations(&Table::new("mod20", 4), 1, 0),
        0,
        "the counter is dead"
    );
}

#[test]
fn moves_carry_the_names_of_rules_that_are_on() {
    let mut log = Vec::new();
    for entry in Entry::all() {
        for off in Recipe::new(entry).switchable_rules() {
            let table = Table::new(
                &format!("{}:without={off}", entry.name),
                entry.usual_players,
            );
            let on: BTreeSet<_> = entry.rules.iter().map(|rule| rule.name()).collect();
            for index in 0..5 {
                table.play(index, &mut log);
                let stray = log
                    .iter()
                    .find(|made| made.rule == off || !on.contains(made.rule));
                assert_eq!(stray, None, "{}", table.name);
            }
        }
    }
}

#[test]
fn a_public_record_always_holds_the_real_card() {
    let (mut log, mut checked) = (Vec::new(), 0);
    for table in Entry::all()
        .filter(|it| it.name != "cheat")
        .flat_map(Table::all_of)
    {
        for index in 0..10 {
            table.play(index, &mut log);
            let (rules, mut position) = (&table.rules, table.start(index));
            let seat = |seat| table.team.seat(rules, seat).unwrap();
            let mut players: Vec<_> = rules.seats().map(seat).collect();
            for made in &log {
                let event = position.preview(made.action).unwrap();
                for (seat, player) in rules.seats().zip(&mut players) {
                    player.observe(&position.view(seat), &event);
                }
                position.apply(made.action).unwrap();
                for seat in rules.seats() {
                    for (slot, card) in position.hand(seat).cards().enumerate() {
                        let faces = players[seat.index()].public_faces(seat, Slot::new(slot));
                        assert!(faces.is_none_or(|it| it.contains(card)), "{}", table.name);
                        checked += usize::from(faces.is_some());
                    }
                }
            }
        }
    }
    assert!(checked > 100_000);
}

fn variants() -> impl Strategy<Value = Variant> {
    let names = vec![
        "standard",
        "six",
        "rainbow",
        "black",
        "dark-rainbow",
        "3 Suits",
        "Pink (6 Suits)",
        "White (6 Suits)",
        "Null (5 Suits)",
        "Reversed (5 Suits)",
        "Clue Starved (5 Suits)",
        "Color Blind (5 Suits)",
    ];
    let custom = (2..=6usize, prop::collection::vec(1..=2u8, 2..=5));
    prop_oneof![
        3 => select(names).prop_map(|name| Variant::named(name).unwrap()),
        1 => custom.prop_map(|(suits, copies)| Variant::custom(suits, &copies).unwrap()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rules_that_a_convention_accepts_give_a_legal_game(
        mut recipe in select(crate::stock::recipes().chain(Entry::all().map(Recipe::new)).collect::<Vec<_>>()),
        variant in variants(),
        players in 2..=6usize,
        hand_size in prop::option::of(1..=6u8),
        (empty_clues, discard_at_max, strikes) in (prop::bool::weighted(0.8), any::<bool>(), 1..=30u8),
        off in prop_oneof![Just(0), any::<u32>(), Just(u32::MAX)],
        index: u64,
    ) {
        let mut options = recipe.entry().options;
        (options.empty_clues, options.discard_at_max) = (empty_clues, discard_at_max);
        (options.hand_size, options.strikes) = (hand_size, strikes);
        for (place, rule) in recipe.switchable_rules().enumerate() {
            if off >> place & 1 != 0 {
                recipe.switch_off(rule).unwrap();
            }
        }
        let counts = &recipe.entry().players;
        let players = players.clamp(*counts.start(), *counts.end());
        if let Ok(rules) = Rules::new(variant, players, options) && recipe.team(&rules).is_ok() {
            prop_assert!(Table::under(&recipe, rules).play(index, &mut Vec::new()).is_over());
        }
    }
}
