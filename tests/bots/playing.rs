//! Bots that keep to the protocol.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use hanahat::conventions::Entry;
use hanahat::game::{Deal, Variant};
use serde_json::{Value, json};

use crate::{PYTHON, objects, results, served};

/// The flags that give a bot the rules that a convention was designed for.
fn designed_flags(entry: &Entry) -> String {
    let (options, variant) = (entry.options, entry.variant());
    format!(
        "-p {} --variant {} --empty-clues {} --discard-at-max {} --strikes {} --strikeout-zeroes {}",
        entry.usual_players,
        variant.name(),
        options.empty_clues,
        options.discard_at_max,
        options.strikes,
        options.strikeout_zeroes,
    )
}

#[test]
fn a_served_convention_plays_the_same_games() {
    for entry in Entry::all().filter(|entry| entry.name != "cheat") {
        let (name, flags) = (entry.name, designed_flags(entry));
        let bot = served(name);
        let outside = cargo_bin_cmd!("hanahat")
            .args(["export", "--game", "7", "--play", &format!("bot:{bot}")])
            .args(flags.split(' '))
            .output();
        let direct = cargo_bin_cmd!("hanahat")
            .args(["export", "--game", "7", "--play", name])
            .output();
        assert_eq!(outside.unwrap().stdout, direct.unwrap().stdout, "{name}");

        let run = format!("-n 20 --rows games {flags}");
        let rows = results(&format!("simulate {name} {run}"), &[]);
        assert_eq!(rows.len(), 20);
        assert_eq!(results(&format!("simulate {run}"), &[&bot]), rows, "{name}");
    }
}

#[test]
fn a_served_convention_has_the_same_losses_by_rule() {
    let flags = designed_flags(Entry::named("mod20").unwrap());
    let direct = &results("losses mod20 -n 60", &[])[0];
    let outside = &results(&format!("losses -n 60 {flags}"), &[&served("mod20")])[0];
    assert_ne!(direct["reasons"], json!([]));
    assert_eq!(outside["reasons"], direct["reasons"]);
    let compared = &results(&format!("compare mod20 -n 20 {flags}"), &[&served("mod20")])[0];
    assert_eq!(compared["difference"], 0.0);
}

/// What each of three seats, each with its own command, is sent over these deals.
fn transcripts(deals: &[Deal]) -> Vec<Vec<Value>> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(
        path("deals"),
        deals
            .iter()
            .map(|deal| format!("{deal}\n"))
            .collect::<String>(),
    )
    .unwrap();
    let seats = ["0", "1", "2"].map(path);
    let bots = seats
        .each_ref()
        .map(|log| format!("tee -a '{log}' | {}", served("mod20")));
    let run = format!(
        "simulate --empty-clues true --threads 1 --deal-file {}",
        path("deals")
    );
    results(&run, &bots.each_ref().map(String::as_str));
    seats
        .iter()
        .map(|log| objects(&fs::read(log).unwrap()))
        .collect()
}

#[test]
fn one_process_a_seat_plays_every_game_and_hears_each_move() {
    let deals = [0, 1, 2].map(|index| Deal::random(&Variant::standard(), 0, index));
    let transcripts = transcripts(&deals);
    let count = |messages: &[Value], kind| messages.iter().filter(|it| it["type"] == kind).count();
    let turns: usize = transcripts.iter().map(|it| count(it, "turn")).sum();
    for (seat, messages) in transcripts.iter().enumerate() {
        assert_eq!([&messages[0]["protocol"], &messages[0]["seat"]], [1, seat]);
        assert_eq!(
            ["hello", "start", "end"].map(|kind| count(messages, kind)),
            [1, 3, 3]
        );
        let events: Vec<_> = messages
            .iter()
            .filter_map(|it| it["events"].as_array())
            .flatten()
            .collect();
        assert_eq!(events.len(), turns);
        assert!(
            events
                .iter()
                .all(|it| it["drawn"].is_string() == (it["drew"] == true && it["seat"] != seat))
        );
        assert!(messages.iter().all(|it| it["hands"][seat].is_null()));
    }
}

#[test]
fn a_seat_is_told_nothing_of_its_own_cards_or_the_deck() {
    let variant = Variant::standard();
    let deal = Deal::random(&variant, 0, 0);
    let mut cards = deal.cards().to_vec();
    let (own, deck) = cards.split_at_mut(15);
    own[..5].swap_with_slice(&mut deck[..5]);
    deck.reverse();
    let [real, other] =
        [deal, Deal::new(&variant, &cards).unwrap()].map(|deal| transcripts(&[deal]));
    assert_eq!(real[0][2]["type"], "turn");
    assert_eq!(real[0][..3], other[0][..3]);
    assert_ne!(real[1][1], other[1][1]);
}

#[track_caller]
fn assert_balanced(losses: &Value) {
    let figure = |value: &Value| value.as_f64().unwrap();
    let reasons = losses["reasons"].as_array().unwrap().iter();
    let by_moves: f64 = reasons.map(|it| figure(&it["points"])).sum();
    assert!(
        (figure(&losses["mean"]) + figure(&losses["unavoidable"]) + by_moves - 25.0).abs() < 1e-9
    );
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_gets_a_balanced_report() {
    let bot = "python3 -I -S examples/bots/simple.py";
    let losses = &results("losses -p 3 -n 100", &[bot])[0];
    assert_balanced(losses);
    assert!(losses["mean"].as_f64().unwrap() > 17.0 && losses["strikeouts"] == 0.0);
    assert_eq!(losses["by_rule"][0]["rule"], "discard-unknown");
    results("simulate -p 6 -n 5 --variant dark-rainbow", &[bot]);
}

#[test]
#[ignore = "needs the Python packages of tests/python/check"]
fn the_agents_of_the_environment_run_unchanged() {
    for agent in ["simple_agent:SimpleAgent", "random_agent:RandomAgent"] {
        let bot = format!(
            "{PYTHON} examples/bots/hle_adapter.py hanabi_learning_environment.agents.{agent}"
        );
        let losses = &results(
            "losses -p 2 -n 10 --strikeout-zeroes false --threads 1",
            &[&bot],
        )[0];
        assert_balanced(losses);
        assert!(losses["mean"].as_f64().unwrap() > 0.0);
    }
}
