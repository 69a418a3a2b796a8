//! Files as people save them, bad input, and the limits.

use std::io::Write;
use std::process::{Command, Stdio};

use hanahat::game::{Deal, Variant};
use serde_json::{Value, json};

use crate::commands::played_game;
use crate::{hanahat, losses, object};

fn deals() -> String {
    let deal = |index| {
        format!(
            "{}\n",
            Deal::random(&Variant::named("black").unwrap(), 1, index)
        )
    };
    (0..12).map(deal).collect()
}

/// A text as editors on any system save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("\n \n{}\n\n", text.replace('\n', " \n\n")),
        text.trim_end().into(),
        format!("```text\n{text}```\n"),
    ];
    let texts = texts.into_iter().map(String::into_bytes);
    texts
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn a_deal_file_gives_the_same_answers_however_it_is_saved() {
    let answers = |bytes: &[u8]| -> Vec<Value> {
        let ran = hanahat(
            &[
                "solve",
                "-",
                "-p",
                "3",
                "--variant",
                "black",
                "--format",
                "json",
            ],
            bytes,
        );
        let is_title = |it: &str| it.starts_with("note: ") && it.ends_with("as a title");
        assert!(ran.err.lines().all(is_title), "{}", ran.err);
        ran.objects()
            .iter()
            .map(|it| json!([it["best"], it["reason"]]))
            .collect()
    };
    let clean = deals();
    let expected = answers(clean.as_bytes());
    assert!(expected.len() == 12 && expected.iter().any(|it| it[0] != 30));
    let rank_first = |word: &str| format!("{}{}{}", &word[1..2], &word[..1], &word[2..]);
    let typed = [
        clean.to_uppercase(),
        clean.replace(' ', ", "),
        clean.replace(' ', ";"),
        clean.replace(' ', "\t").replace('\n', "\t\n\t\t\n"),
        clean.replace(' ', "\u{a0}"),
        clean.split_inclusive([' ', '\n']).map(rank_first).collect(),
        format!(
            "Deals for Zoë\n# from Monday\n{}",
            clean.replace('\n', " # seen\n")
        ),
    ];
    for form in saved_forms(&clean)
        .into_iter()
        .chain(typed.map(String::into_bytes))
    {
        assert_eq!(
            answers(&form),
            expected,
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn an_export_gives_the_same_review_however_it_is_saved() {
    let mut game = played_game();
    game["playerNames"] = json!(["Zoë", "José", "李"]);
    let clean = serde_json::to_string_pretty(&game).unwrap() + "\n";
    let expected = object(&["review", "-"], &clean);
    let lower_keys = clean.replace("suitIndex", "suitindex").into_bytes();
    for form in saved_forms(&clean)
        .into_iter()
        .chain([lower_keys, format!("[{game}]").into()])
    {
        let review = object(&["review", "-"], form);
        assert_eq!(
            (losses(&review), &review["players"]),
            (losses(&expected), &game["playerNames"])
        );
    }
    let windows_1252: Vec<u8> = clean.replace('李', "Li").chars().map(|c| c as u8).collect();
    hanahat(&["review", "-"], windows_1252).refused(&["not UTF-8"]);
}

#[test]
fn a_bad_deal_is_named_by_line_and_cause_and_spoils_no_other() {
    let good = Deal::random(&Variant::standard(), 0, 0).to_string();
    for (bad, cause) in [
        (format!("{good} r1"), "one r1 too many"),
        (good[3..].into(), "missing: y1"),
        (good.replace("r5", "x5"), "unknown card \"x5\""),
        (good.replace("r5", "m5"), "not in the standard deck"),
    ] {
        let ran = hanahat(
            &["solve", "-", "-p", "3", "--format", "json"],
            format!("{good}\n{bad}\n{good}"),
        );
        ran.refused(&["standard input, line 2", cause]);
        assert_eq!(
            ran.objects()
                .iter()
                .map(|it| (it["line"].as_u64().unwrap(), it["error"].is_string()))
                .collect::<Vec<_>>(),
            [(1, false), (2, true), (3, false)]
        );
    }
    hanahat(&["solve", "-", "-p", "7"], &good).refused(&["2 to 6 players, not 7"]);
    hanahat(&["solve", "-"], &good).refused(&["--players"]);
    hanahat(&["review", "-"], &good).refused(&["hanahat solve"]);
    hanahat(&["solve", "-"], "").refused(&["no deal"]);
    hanahat(&["solve", "https://hanab.live/replay/12345"], "").refused(&["holds no game"]);
    let flood = hanahat(&["solve", "-", "-p", "3"], "r1 r2\n".repeat(1000));
    flood.refused(&["line 20:", "980 more"]);
}

#[test]
fn a_bad_file_loses_no_result_of_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let game = played_game().to_string();
    let seven = json!({"seed": "p2v0s1", "players": ["a", "b", "c", "d", "e", "f", "g"]});
    for (name, text) in [
        ("a.json", game.clone()),
        ("b.json", game[..200].into()),
        ("c.json", seven.to_string()),
        ("d.jsonl", format!("{}\n{game}\n", &game[..300])),
        (
            "e.json",
            json!({"seed": "p2v0s1", "options": {"variant": "Sudoku (5 Suits)"}}).to_string(),
        ),
        ("notes.txt", "no game".into()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let ran = hanahat(&["review", "missing.json", path, "--format", "json"], "");
    ran.refused(&[
        "missing.json: ",
        "b.json, line 1: the JSON is cut off",
        "not 7",
        "d.jsonl, line 1",
        "Sudoku",
    ]);
    assert_eq!((ran.objects().len(), ran.err.lines().count()), (2, 5));
}

#[test]
fn deep_json_and_large_entries_are_refused() {
    for opening in ["[", "{\"a\":"] {
        hanahat(&["review", "-"], opening.repeat(100_000)).refused(&["nests deeper"]);
    }
    let padded = json!({"seed": "p2v0s1", "notes": "x".repeat(2 << 20)});
    hanahat(&["review", "-"], padded.to_string()).refused(&["limit of 1 MB"]);
}

#[test]
fn an_endless_line_is_refused_before_it_is_read() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanahat"));
    command
        .args(["solve", "-", "-p", "3"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, megabyte) = (child.stdin.take().unwrap(), "r1 y".repeat(1 << 18));
    let taken = (0..1024)
        .take_while(|_| input.write_all(megabyte.as_bytes()).is_ok())
        .count();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(taken < 40, "{taken} MB were read");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 1: the line is longer"));
}

#[test]
fn an_uncommon_variant_id_takes_a_name_or_the_list() {
    hanahat(&["solve", "p2v9999s1"], "").refused(&["9999", "--variant", "--variant-list"]);
    let named = object(&["solve", "p2v9999s1", "--variant", "duck (3 suits)"], "");
    assert!(
        named["rules"]
            .as_str()
            .unwrap()
            .starts_with("Duck (3 Suits)")
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    for list in [
        r#"[{"id": 9999, "name": "Duck (3 Suits)"}]"#,
        "Duck (3 Suits) (#9999)\r\n",
        "id,name\n9999,Duck (3 Suits)",
    ] {
        std::fs::write(&file, list).unwrap();
        let listed = object(
            &[
                "solve",
                "p2v9999s1",
                "--variant-list",
                file.path().to_str().unwrap(),
            ],
            "",
        );
        assert_eq!(listed, named);
    }
}
