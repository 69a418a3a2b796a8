//! `milliner` as a user meets it. `tests/conventions` checks that it never acts on a hidden card.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;
#[cfg(feature = "fit")]
mod fit;
#[cfg(feature = "fit")]
#[path = "../../examples/fit_milliner/game.rs"]
mod game;
mod strangers;

use command::Folder;
use hanahat::conventions::Recipe;

/// Each deck and table, with the best published share of perfect games.
const RECORDS: [(&str, usize, f64); 6] = [
    ("standard", 3, 0.845),
    ("standard", 4, 0.951),
    ("standard", 5, 0.959),
    ("rainbow", 3, 0.831),
    ("rainbow", 4, 0.937),
    ("rainbow", 5, 0.951),
];

#[test]
fn it_beats_each_record_beyond_the_interval_under_the_sites_rules() {
    for (variant, players, record) in RECORDS {
        let line = format!("simulate milliner --variant {variant} -p {players} -n 1500");
        let run = Folder::new().json(&line);
        let least = run["perfect_interval"][0].as_f64().unwrap();
        assert!(least > record, "{line}: {least}");
        let rules = run["rules"].as_str().unwrap();
        assert!(rules.ends_with("no empty clues, no discard at 8 tokens, strike 3 scores zero"));
    }
}

/// The statuses of `recovery`, `truth` and `expressible`.
fn statuses(arguments: &str) -> [String; 3] {
    let (out, _) = Folder::new().ends(3, &format!("verify {arguments} -n 100 --format json"));
    let verdicts: serde_json::Value = serde_json::from_str(&out).unwrap();
    ["recovery", "truth", "expressible"].map(|name| {
        verdicts["properties"][name]["status"]
            .as_str()
            .unwrap()
            .into()
    })
}

#[test]
fn its_code_is_proved_and_its_clues_are_true() {
    for (variant, players, _) in RECORDS {
        let arguments = format!("milliner --variant {variant} -p {players}");
        assert_eq!(statuses(&arguments), ["proved", "audited", "proved"]);
    }
}

#[test]
fn what_all_know_stays_true_with_any_rule_off() {
    for rule in "milliner".parse::<Recipe>().unwrap().switchable_rules() {
        let arguments = format!("milliner -p 3 --without {rule}");
        assert_eq!(statuses(&arguments)[1], "audited", "{rule}");
    }
}

#[test]
fn feeding_and_stalling_win_games() {
    for (rule, table) in [("feed", "-p 3 --variant rainbow"), ("stall", "-p 5")] {
        let line = format!("compare milliner milliner:without={rule} {table} -n 1000");
        let least = &Folder::new().json(&line)["perfect_difference_interval"][0];
        assert!(least.as_f64().unwrap() > 0.0, "{line}: {least}");
    }
}

#[test]
fn it_refuses_a_deck_whose_clues_it_cannot_count_on() {
    Folder::new().refuses(
        "simulate milliner --variant 'White (5 Suits)'",
        "milliner: it needs plain suits and at most one rainbow suit",
    );
}
