//! Naming a convention, switching its rules off and picking its readings.

use hanahat::conventions::{Entry, Recipe};
use hanahat::game::{Options, Rules, Variant};

use crate::games::Table;

#[test]
fn a_recipe_has_one_spelling_however_it_is_typed() {
    let spelling = "mod30:lookahead=true,without=unblock,without=discard-dead";
    for typed in [
        spelling,
        " MOD30 : Without = Discard_Dead, without=unblock,, LookAhead=TRUE,dead=played,",
    ] {
        assert_eq!(typed.parse::<Recipe>().unwrap().to_string(), spelling);
    }
}

#[test]
fn a_mistake_names_its_cause_and_the_choices() {
    for (typed, message) in [
        (
            "mod21",
            "no convention \"mod21\": the conventions are mod20, modbot",
        ),
        (
            "mod20:without=plya",
            "mod20 has no rule \"plya\": the rules are play,",
        ),
        ("mod20:without=last-resort", "cannot be switched off"),
        (
            "mod30:dead=maybe",
            "no value \"maybe\": the values are played, cut-off",
        ),
        ("aww:finesse=false", "it has no settings at all"),
        ("mod30:lookahead", "should read KEY=VALUE"),
    ] {
        let error = typed.parse::<Recipe>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn rules_that_a_convention_cannot_play_are_refused() {
    for (name, variant, players, message) in [
        ("mod20", "rainbow", 2, "mod20 is for 3 to 5 players, not 2"),
        ("mod20", "rainbow", 4, "mod20 needs empty clues"),
        (
            "cox-info",
            "standard",
            4,
            "cox-info is for 5 players, not 4",
        ),
        (
            "cox-info",
            "Null (5 Suits)",
            5,
            "a colour clue for every card",
        ),
    ] {
        let rules = Rules::new(
            Variant::named(variant).unwrap(),
            players,
            Options::default(),
        );
        let refusal = name.parse::<Recipe>().unwrap().team(&rules.unwrap()).err();
        assert!(refusal.unwrap().to_string().contains(message), "{message}");
    }
}

#[test]
fn every_reading_changes_some_game() {
    let (mut usual_log, mut other_log) = (Vec::new(), Vec::new());
    for entry in Entry::all() {
        let usual = Table::new(entry.name, entry.usual_players);
        for setting in entry.settings {
            for value in &setting.values[1..] {
                let recipe = format!("{}:{}={value}", entry.name, setting.key);
                let other = Table::new(&recipe, entry.usual_players);
                let differs = (0..20_000).any(|index| {
                    usual.play(index, &mut usual_log);
                    other.play(index, &mut other_log);
                    usual_log != other_log
                });
                assert!(differs, "{recipe}");
            }
        }
    }
}
