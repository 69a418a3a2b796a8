//! What a file's turn and clues do in games.

use serde_json::Value;

use crate::command::Folder;
use crate::{DUPLICATES, HGROUP, MOD20, edited, with};

fn mean(result: &Value) -> f64 {
    result["mean"].as_f64().unwrap()
}

#[test]
fn hgroup_is_its_files_and_wins_most_games() {
    let folder = with(HGROUP);
    let [named, file] =
        ["hgroup", "code.toml"].map(|it| folder.json(&format!("simulate {it} -n 2000")));
    assert_eq!(named["histogram"], file["histogram"]);
    assert!(named["perfect"].as_f64().unwrap() > 0.85);
    assert!(named["rules"].as_str().unwrap().contains("no empty clues"));
    let ranked = folder.json("simulate hgroup -p 3 -n 50 --rank-rules")["rule_worth"].to_string();
    assert!(
        ranked.contains("free-five")
            && !folder
                .text("simulate hgroup -n 50 --rank-rules")
                .contains("free-five")
    );
    folder.refuses(
        "simulate hgroup --without free-five",
        "with 4 players there is no rule",
    );
    folder.refuses("simulate hgroup -p 2", "hgroup is for 3 to 5 players");
    folder.refuses("simulate code.toml -p 3", "goes to LH3");
}

#[test]
fn the_default_turn_beats_the_stock_turn() {
    let folder = with(format!("version = 2\n{DUPLICATES}"));
    folder.write("old.toml", DUPLICATES);
    assert!(
        folder.json("compare code.toml old.toml -n 2000")["interval"][0]
            .as_f64()
            .unwrap()
            > 0.8
    );
}

#[test]
fn a_rule_goes_by_its_name_and_its_condition() {
    let turn = "[[turn]]\nname = \"Bomb\"\nif = \"deck < 40 and not tokens = 9 or strikes > 5\"\ndo = \"guess\"\n[[turn]]\ndo = \"play\"\n[[turn]]\ndo = \"discard\"\n[[turn]]\ndo = \"clue\"";
    let folder = with(edited(MOD20, "version = 1", "version = 2") + turn);
    let rows = folder.text("losses code.toml -n 20 --rows losses --format json");
    let bombs = rows
        .lines()
        .map(|it| serde_json::from_str::<Value>(it).unwrap())
        .filter(|it| it["rule"] == "bomb");
    let decks = Vec::from_iter(bombs.map(|it| it["deck"].as_u64().unwrap()));
    assert!(decks.len() >= 20 && decks.iter().all(|&it| it < 40));
    assert!(mean(&folder.json("simulate code.toml -n 200 --without bomb")) > 28.0);
    folder.refuses(
        "simulate code.toml --without stall",
        "the rules are bomb, play, discard, clue, last-resort",
    );
    assert!(
        folder
            .text("losses code.toml -n 20")
            .contains("Play the card likeliest to fit, if deck < 40")
    );
}

/// The mod-9 code of `duplicates.toml`, by the newest card and with no empty clue.
#[test]
fn a_code_that_is_decoded_at_once_can_have_a_focus_and_slots_from_the_newest() {
    let text = edited(
        DUPLICATES,
        "[\"LH1: 1 2 3\", \"LH2: 1 2 3\", \"LH3: 1 2 3\"]",
        "[\"LH1 LH2 LH3: rank touching, colour touching, colour missing\"]",
    );
    let text = text
        .replace("empty-clues = true", "")
        .replace("otherwise = 8", "otherwise = 0")
        .replace("\"0-3\"", "\"1-4\"")
        .replace("\"4-7\"", "\"5-8\"")
        .replace("values = 8", "values = 0");
    let folder = with(format!("version = 2\nslots = \"newest\"\n{text}"));
    let decoded = folder.json("decode code.toml 'r1 b5 y2 g2 | y5 r2 b4 b1 | g3 p3 p3 g4'");
    let told = Vec::from_iter((0..3).map(|it| decoded["seats"][it]["told"].as_str().unwrap()));
    assert_eq!(told, ["play slot 4", "play slot 1", "discard slot 3"]);
    assert_eq!(decoded["clue"], "rank 1 to LH2");
    assert!(mean(&folder.json("simulate code.toml -n 500")) > 24.0);
    let checked: Value =
        serde_json::from_str(&folder.ends(1, "verify code.toml -n 200 --format json").0).unwrap();
    let properties = &checked["properties"];
    assert_eq!(properties["truth"]["status"], "proved");
    assert_eq!(
        properties["expressible"]["counterexample"]["kind"],
        "blocked"
    );
    assert_eq!(properties["truth"]["in_play"]["clues"], 0);
}

#[test]
fn causes_name_the_rules_and_cases_of_a_code_in_turn() {
    let folder = with(edited(
        HGROUP,
        "when = \"playable not taken\"",
        "when = \"playable\"",
    ));
    let cause = &folder.json("losses code.toml -n 300 --causes")["causes"][0];
    assert_eq!(
        [&cause["mishap"], &cause["detail"], &cause["case"]],
        ["strike", "shared-play", "play"]
    );
}

#[test]
fn a_stored_run_knows_a_file_by_all_but_its_comments() {
    let folder = with(HGROUP);
    let first = folder.json("analyze code.toml -n 100 --no-html --save a.run");
    folder.write("code.toml", format!("# A note.\n{HGROUP}"));
    assert_eq!(
        folder.json("analyze code.toml -n 100 --no-html --save a.run"),
        first
    );
    folder.write("code.toml", edited(HGROUP, "lives > 1", "lives > 2"));
    folder.refuses("analyze code.toml -n 100 --no-html --save a.run", "code");
    assert_eq!(folder.json("merge a.run"), first);
}

#[test]
fn hgroup_plays_the_same_games_as_an_outside_bot() {
    let folder = Folder::new();
    let compared = folder.json("compare hgroup --bot 'hanahat serve hgroup' -p 5 -n 30");
    assert_eq!([&compared["a_ahead"], &compared["b_ahead"]], [0, 0]);
}
