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
#[cfg(feature = "fit")]
mod pair;
#[cfg(feature = "fit")]
#[path = "../../examples/fit_milliner/pair/mod.rs"]
mod pair_fitter;
mod strangers;

use command::Folder;
use hanahat::conventions::Recipe;

const DECKS: [&str; 4] = ["standard", "six", "rainbow", "black"];

/// Each deck and table that has one, with the best published share of perfect games. For two players on
/// the standard deck it is that of a hand-written strategy, and for three on rainbow `modbot`'s.
const RECORDS: [(&str, usize, f64); 16] = [
    ("standard", 2, 0.526),
    ("standard", 3, 0.845),
    ("standard", 4, 0.951),
    ("standard", 5, 0.959),
    ("six", 2, 0.226),
    ("six", 3, 0.352),
    ("six", 4, 0.944),
    ("six", 5, 0.957),
    ("rainbow", 2, 0.098),
    ("rainbow", 3, 0.831),
    ("rainbow", 4, 0.942),
    ("rainbow", 5, 0.957),
    ("black", 2, 0.060),
    ("black", 3, 0.052),
    ("black", 4, 0.596),
    ("black", 5, 0.657),
];

#[test]
fn it_beats_each_record_beyond_the_interval_under_the_sites_rules() {
    for (variant, players, record) in RECORDS {
        let games = if record > 0.8 { 1500 } else { 120 };
        let line = format!("simulate milliner --variant {variant} -p {players} -n {games}");
        let run = Folder::new().json(&line);
        let least = run["perfect_interval"][0].as_f64().unwrap();
        assert!(least > record, "{line}: {least}");
        let rules = run["rules"].as_str().unwrap();
        assert!(rules.ends_with("no empty clues, no discard at 8 tokens, strike 3 scores zero"));
    }
}

#[test]
fn two_players_beat_the_best_hand_written_mean_and_six_beat_open_hands() {
    let least = |line, key: &str| Folder::new().json(line)[key][0].as_f64().unwrap();
    assert!(least("simulate milliner -p 2 -n 60", "mean_interval") > 23.09);
    assert!(
        least(
            "compare milliner cheat -p 6 -n 500",
            "perfect_difference_interval"
        ) > 0.0
    );
}

#[test]
fn served_it_plays_the_same_games_at_every_table() {
    let (folder, command) = (Folder::new(), env!("CARGO_BIN_EXE_hanahat"));
    for (variant, players) in DECKS
        .into_iter()
        .flat_map(|it| (2..=6).map(move |players| (it, players)))
    {
        let export = |player: &str| {
            let output = std::process::Command::new(command)
                .args([
                    "export",
                    "--game",
                    "3",
                    "--variant",
                    variant,
                    "--players",
                    &players.to_string(),
                    "--play",
                    player,
                ])
                .current_dir(folder.path("."))
                .output();
            let output = output.unwrap();
            assert!(output.status.success(), "{output:?}");
            output.stdout
        };
        assert_eq!(
            export(&format!("bot:'{command}' serve milliner")),
            export("milliner"),
            "{variant} {players}"
        );
    }
}

/// The statuses of `recovery`, `truth` and `expressible`.
fn statuses(arguments: &str) -> [String; 3] {
    let games = if arguments.contains("-p 2") { 20 } else { 100 };
    let (out, _) = Folder::new().ends(3, &format!("verify {arguments} -n {games} --format json"));
    let verdicts: serde_json::Value = serde_json::from_str(&out).unwrap();
    ["recovery", "truth", "expressible"].map(|name| {
        verdicts["properties"][name]["status"]
            .as_str()
            .unwrap_or_default()
            .into()
    })
}

#[test]
fn its_code_is_proved_and_its_clues_are_true() {
    for variant in DECKS {
        for players in 3..=6 {
            let arguments = format!("milliner --variant {variant} -p {players}");
            assert_eq!(statuses(&arguments), ["proved", "audited", "proved"]);
        }
    }
}

#[test]
fn of_two_players_nothing_is_called_proved() {
    for variant in DECKS {
        let arguments = format!("milliner --variant {variant} -p 2");
        assert_eq!(statuses(&arguments), ["audited", "audited", ""]);
    }
    let (out, _) = Folder::new().ends(3, "verify milliner -p 2 -n 0");
    assert!(out.contains("two players send no sum"), "{out}");
}

#[test]
fn what_all_know_stays_true_with_any_rule_off() {
    for rule in "milliner".parse::<Recipe>().unwrap().switchable_rules() {
        for players in [2, 3] {
            let arguments = format!("milliner -p {players} --without {rule}");
            assert_eq!(statuses(&arguments)[1], "audited", "{arguments}");
        }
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
