//! `verify` and `decode`, run as a user runs them.

use assert_cmd::Command;
use hanahat::formats::live::Game;
use hanahat::game::{Move, Outcome};
use serde_json::{Value, json};

const EXAMPLE: &str = "r1 b5 y1 m2 | y5 r2 b4 b1 | m3 b1 p1 b4 | r5 b3 m5 m1";

/// The exit code, standard output and standard error.
fn run(words: &str, more: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanahat"));
    let output = command.args(words.split(' ')).args(more).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, errors)
}

fn object(words: &str, more: &[&str], code: i32) -> Value {
    let (status, out, errors) = run(words, &[more, &["--format", "json"]].concat());
    assert_eq!(status, code, "{errors}");
    out.parse().unwrap()
}

fn column(worked: &Value, key: &str) -> Value {
    worked["seats"]
        .as_array()
        .unwrap()
        .iter()
        .map(|seat| seat[key].clone())
        .collect()
}

#[test]
fn the_worked_example_of_the_post_gives_its_table() {
    let worked = object("decode mod20", &[EXAMPLE], 0);
    assert_eq!(column(&worked, "assigned"), json!([0, 3, 16, 3]));
    assert_eq!(column(&worked, "sees"), json!([22, 4, 6, 19]));
    assert_eq!(column(&worked, "decodes"), json!([0, 18, 16, 3]));
    assert_eq!(
        (&worked["total"], &worked["clue"]),
        (&json!(22), &json!("rank 3 to LH1"))
    );

    let as_posted = [
        "P1:1r,5b,1y,2m",
        "P2:5y,2r,4b,1b",
        "P3:3m,1b,1p,4b",
        "P4:5r,3b,5m,1m",
    ];
    assert_eq!(object("decode mod20", &as_posted, 0), worked);
    let typed = worked["position"].as_str().unwrap();
    assert_eq!(
        object("decode mod20 --position", &[typed], 0)["seats"],
        worked["seats"]
    );
    assert_eq!(
        object("decode examples/codes/mod20.toml", &[EXAMPLE], 0),
        worked
    );

    let bot = object("decode modbot", &[EXAMPLE], 0);
    assert_eq!(column(&bot, "decodes"), json!([0, 3, 21, 3]));
    assert_eq!(bot["total"], 27);
}

#[test]
fn decode_reads_stacks_marks_and_the_last_token() {
    let hands = "r3* b5 y2 g4 g2 | r3* y2 b4 b1 g1";
    let worked = object("decode modbot --tokens 1 --stacks r2,y1", &[hands], 0);
    assert_eq!(column(&worked, "assigned"), json!([8, 1]));
}

#[test]
fn the_exit_code_tells_refuted_from_not_proved() {
    let refuted = object("verify mod20 --opening --players 3", &[], 1);
    let recovery = &refuted["properties"]["recovery"];
    assert_eq!(
        (&recovery["holds"], &recovery["exact"]),
        (&json!(false), &json!(true))
    );
    assert_eq!(recovery["harmless"], true);
    assert!((recovery["failure_probability"].as_f64().unwrap() - 0.0833).abs() < 0.0003);
    assert_eq!(recovery["counterexample"]["kind"], "first-holder");

    let proved = object("verify mod30 --games 50", &[], 0);
    assert_eq!(proved["properties"]["truth"]["holds"], true);
    assert_eq!(proved["audit"]["games"], 50);
    assert!(proved["properties"].get("safety").is_none());

    let audited = &object("verify cox-info --games 50", &[], 3)["properties"]["truth"];
    assert_eq!(
        (&audited["status"], &audited["holds"]),
        (&json!("audited"), &Value::Null)
    );
}

#[test]
fn an_exported_game_strikes_and_its_position_can_be_named() {
    let folder = tempfile::tempdir().unwrap();
    let (path, page) = (
        folder.path().join("strike.json"),
        folder.path().join("page.html"),
    );
    let paths = [
        folder.path().to_str().unwrap(),
        "--html",
        page.to_str().unwrap(),
    ];
    let checked = object("verify mod20 --games 0 --export", &paths, 1);
    let game: Game = std::fs::read_to_string(&path).unwrap().parse().unwrap();
    let (last, earlier) = game.moves().split_last().unwrap();
    let event = game.start().after(earlier).unwrap().preview(*last).unwrap();
    assert!(matches!(
        (last, event.outcome),
        (Move::Play(_), Outcome::Misplayed(_))
    ));
    assert!(
        std::fs::read_to_string(page)
            .unwrap()
            .contains("safety: strike")
    );

    let example = &checked["properties"]["safety"]["kinds"]["strike"]["counterexample"];
    let place = [
        path.to_str().unwrap(),
        "--turn",
        &example["turn"].to_string(),
    ];
    assert_eq!(
        object("decode mod20 --position", &place, 0)["seats"],
        example["seats"]
    );
    let there = object("verify mod20 --position", &place, 1);
    assert_eq!(
        (&there["scope"], &there["exact"]),
        (&json!("position"), &json!(true))
    );
}

#[test]
fn a_code_unlike_the_built_in_ones_is_proved_and_played() {
    let checked = object("verify examples/codes/lanes.toml --games 200", &[], 0);
    assert_eq!(checked["properties"]["safety"]["status"], "proved");
    assert_eq!(checked["audit"]["failures"], json!({}));
    let played = object("simulate examples/codes/lanes.toml --games 200", &[], 0);
    assert!(
        played["mean"].as_f64().unwrap() > 17.0 && played["strikeouts"] == 0.0,
        "{played}"
    );
}

#[test]
fn threads_change_nothing() {
    let [one, two] = ["1", "2"].map(|it| run("verify mod20 --games 600 --threads", &[it]));
    assert_eq!(one, two);
}

#[test]
fn bad_input_names_its_cause() {
    let cases: [(&str, &[&str], &str); 10] = [
        ("verify aww", &[], "aww has no hat code"),
        ("verify mod20 --players 7", &[], "2 to 6 players"),
        ("verify mod20 --players 2", &[], "is for 3 to 5 players"),
        ("verify missing.toml", &[], "missing.toml"),
        (
            "decode milliner --variant rainbow",
            &[EXAMPLE],
            "milliner has no hat code that a table",
        ),
        (
            "decode mod20",
            &["r1 r2 r3 r4 o1 | y1 y2 y3 y4 y5"],
            "LH1: card 5: unknown card \"o1\"",
        ),
        (
            "decode mod20",
            &["r1 r2 r3 r4 r5 | y1 y2 y3 y4 r5"],
            "more r5 than the 1",
        ),
        (
            "decode mod20",
            &["r1 r2 r3 r4 r5 | y1 y2 y3 y4"],
            "LH2 has 4 cards",
        ),
        (
            "decode mod20 --variant standard",
            &[EXAMPLE],
            "m2 is not in the standard deck",
        ),
        (
            "decode mod20 --players 4",
            &[EXAMPLE],
            "these make 5 players",
        ),
    ];
    for (words, more, cause) in cases {
        let (code, _, errors) = run(words, more);
        assert!(code == 2 && errors.contains(cause), "{words}: {errors}");
    }
}

#[test]
fn each_game_fails_in_the_engine_as_its_counterexample_says() {
    let cases = [
        ("mod20 --empty-clues false", "strike"),
        ("mod20 --empty-clues false", "double-discard"),
        ("cox-recommend --players 3", "last-copy"),
    ];
    for (code, kind) in cases {
        let checked = object(&format!("verify {code} --games 0"), &[], 1);
        let example = &checked["properties"]["safety"]["kinds"][kind]["counterexample"];
        let game: Game = example["game"].to_string().parse().unwrap();
        let turn = example["turn"].as_u64().unwrap() as usize;
        let (before, after) = (game.at_turn(turn).unwrap(), game.end());
        let lost = before.needed() - after.needed() - after.played();
        assert!(matches!(game.moves()[turn - 1], Move::Clue(..)));
        assert!(
            if kind == "strike" {
                after.strikes() > 0
            } else {
                !lost.is_empty()
            },
            "{example}"
        );
    }
}

#[test]
fn every_format_says_which_proofs_rest_on_an_argument() {
    let verify = |name: &str, format| run("verify -n 0 --format", &[format, name]).1;
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let text = run("verify cox-info -n 0 --html", &[page.to_str().unwrap()]).1;
    for report in [text, std::fs::read_to_string(page).unwrap()] {
        let words = Vec::from_iter(report.split_whitespace()).join(" ");
        assert!(words.contains("The proof of recovery rests partly on a written argument."));
        assert_eq!(words.matches("not checked by machine").count(), 1);
    }
    let properties = &object("verify milliner -n 0", &[], 3)["properties"];
    let argued =
        ["recovery", "truth", "expressible"].map(|it| properties[it].get("argued").is_some());
    assert_eq!(argued, [true, false, true]);
    let header = |csv: String| csv.lines().next().unwrap().to_owned();
    assert!(header(verify("cox-info", "csv")).ends_with(",clues_failed,argued"));
    assert!(header(verify("cox-recommend", "csv")).ends_with(",clues_failed"));
    let analysis = run("analyze cox-info -n 1 --format csv", &[]).1;
    assert!(header(analysis).ends_with(",verify_properties_recovery_argued"));
}
