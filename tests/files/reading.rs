//! `verify`, `decode` and the sheet.

use serde_json::{Value, json};

use crate::command::Folder;
use crate::{HGROUP, MOD20, edited, with};

fn verified(folder: &Folder, code: i32, arguments: &str) -> Value {
    serde_json::from_str(
        &folder
            .ends(code, &format!("verify {arguments} --format json"))
            .0,
    )
    .unwrap()
}

#[test]
fn verify_says_what_is_proved_and_what_is_only_audited() {
    let folder = Folder::new();
    let text = folder.ends(1, "verify hgroup -n 300").0.replace('\n', " ");
    assert!(text.contains("For one clue, over any stacks and called cards, recovery, truth and safety are proved; expressible is refuted."));
    assert!(
        text.contains("Clues that overlap are only audited")
            && text.contains("expressible: blocked")
    );
    let checked = verified(&folder, 1, "hgroup -n 0");
    assert_eq!(checked["overlapping_clues"], "undecided");
    let example = &checked["properties"]["expressible"]["counterexample"];
    assert_eq!(
        [&example["minimal"], &example["turn"]],
        [&json!(true), &json!(1)]
    );
    assert_eq!(
        verified(&folder, 0, "hgroup -n 0 --empty-clues true")["lacks"],
        json!([])
    );
}

#[test]
fn the_printed_table_lacks_two_instructions() {
    let folder = with(include_str!("../../examples/codes/hgroup-3-printed.toml"));
    assert_eq!(
        folder.json("conventions code.toml")["lacks"],
        json!(["play slot 2", "discard slot 1"])
    );
    let text = folder
        .ends(1, "verify code.toml -n 0 --suits 3")
        .0
        .replace('\n', " ");
    assert!(text.contains("No value says: play slot 2 and discard slot 1."));
}

#[test]
fn the_text_shows_a_proved_kind_of_an_undecided_property() {
    let folder = with(edited(
        HGROUP,
        "name = \"fallback\"\nif = \"blocked\"\ndo = \"discard\"\nwhen = \"trash or spare\"",
        "name = \"fallback\"\nif = \"tokens > 8\"\ndo = \"discard\"\nwhen = \"any\"",
    ));
    let text = folder
        .ends(1, "verify code.toml -n 0 --suits 3 --hand-size 3")
        .0;
    assert!(
        text.contains("undecided: safety")
            && text
                .lines()
                .any(|it| it.contains("strike") && it.contains("no, proved"))
    );
}

#[test]
fn decode_follows_the_queues() {
    let folder = Folder::new();
    let decoded = folder.json("decode hgroup 'r1! b5 y1 g2 | y5* r2 b4 b1 | g3 b1 p3 p3'");
    let column = |key: &str| Value::from_iter((0..3).map(|it| decoded["seats"][it][key].clone()));
    // LH3 responds after LH2 and so gets b1, while r2 will fit by LH2's turn.
    assert_eq!(column("responds"), json!([3, 1, 2]));
    assert_eq!(column("move"), json!(["plays y1", "plays r2", "plays b1"]));
    assert_eq!(
        (column("assigned"), column("decodes")),
        (json!([2, 3, 3]), json!([2, 3, 3]))
    );
    assert_eq!(decoded["clue"], "rank 3 to LH3");
    assert_eq!(
        folder
            .text("decode hgroup 'r1! b5 y1 g2 | y5* r2 b4 b1 | g3 b1 p3 p3' --format csv")
            .lines()
            .count(),
        4
    );
    folder.refuses(
        "decode hgroup 'r2! b5 y1 g2 | y5 r2 b4 b1 | g3 b1 p3 p3'",
        "a queued card does not fit",
    );
    folder.refuses(
        "decode mod20 'r1! b5 y1 g2 | y5 r2 b4 b1 | g3 b1 p3 p3'",
        "decoded in turn",
    );
}

#[test]
fn decode_gives_the_clues_of_a_game() {
    let folder = Folder::new();
    folder.write("game.json", folder.text("export --play hgroup --game 1"));
    let game: Value = serde_json::from_str(&folder.read("game.json")).unwrap();
    let clues = (1..)
        .zip(game["actions"].as_array().unwrap())
        .filter(|it| it.1["clue"]["type"] == "rank");
    let mut has_queue = false;
    for (turn, action) in clues {
        let decoded = folder.json(&format!("decode hgroup --position game.json --turn {turn}"));
        let steps = (action["receiverIndex"].as_u64().unwrap() + 4 - (turn - 1) % 4) % 4;
        assert_eq!(
            decoded["clue"],
            format!("rank {} to LH{steps}", action["clue"]["rank"])
        );
        has_queue |= decoded["seats"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["queue"].is_array());
    }
    assert!(has_queue);
}

#[test]
fn a_sheet_has_the_table_the_priorities_the_turn_and_three_clues() {
    let folder = with(edited(
        HGROUP,
        "name = \"second copy\"",
        "name = \"<b>twice</b>\"",
    ));
    let sheet = folder.json("conventions code.toml");
    assert_eq!(
        sheet["table"][6],
        json!({"number": 6, "to": "LH2", "clue": "a rank not on the newest", "says": "discard slot 2", "is": "not critical"})
    );
    assert_eq!(sheet["table"][11]["says"], "hold open card 1");
    assert_eq!(
        sheet["cases"][0]["prefer"],
        "sole, twin 1, lowest rank, newest"
    );
    assert_eq!(sheet["examples"].as_array().unwrap().len(), 3);
    folder.text("conventions code.toml --html sheet.html");
    let page = folder.read("sheet.html");
    assert_eq!(folder.text("conventions code.toml --html"), page);
    assert!(
        page.contains("Worked clue 3")
            && page.contains("discard-safest")
            && !page.contains("<b>twice")
    );
    folder.refuses("conventions code.toml --html code.toml", "code.toml");
    folder.refuses("conventions aww --html", "not a convention file");
    assert_eq!(folder.json("conventions hgroup -p 5")["modulus"], 13);
    let old = with(MOD20).json("conventions code.toml");
    assert_eq!(
        (
            &old["turn"][1]["name"],
            old["examples"].as_array().unwrap().len()
        ),
        (&json!("risk-play"), 3)
    );
}
