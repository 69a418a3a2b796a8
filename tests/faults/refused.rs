//! Ordinary input is read, or refused in a line that says what to do.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::folder;

#[test]
fn what_players_really_have_is_solved() {
    let folder = folder();
    for (arguments, best, max) in [
        ("variant-id.json", 29, 30),
        ("closing-action.json", 25, 25),
        ("markdown-link.md", 25, 25),
        ("seed-page.txt", 25, 25),
        ("card-a-line.txt -p 3", 25, 25),
        ("comment.jsonc", 25, 25),
        ("no-players.json -p 3", 25, 25),
        ("unknown-card.json", 25, 25),
    ] {
        let answer = folder.json(&format!("solve {arguments}"));
        assert_eq!(
            [&answer["best"], &answer["max"]],
            [best, max],
            "{arguments}"
        );
    }
    let deal = |arguments: &str| folder.text(&format!("export {arguments} --as deal"));
    for same in [
        "markdown-link.md",
        "card-a-line.txt -p 3",
        "no-players.json",
        "unknown-card.json",
    ] {
        assert_eq!(deal(same), deal("p3v0s7"), "{same}");
    }
    assert_eq!(deal("seed-page.txt"), deal("p2v0s7"));
    let uncounted = folder
        .read("no-players.json")
        .replace(r#""playerCount":3,"#, "");
    folder.write("uncounted.json", uncounted);
    assert_eq!(deal("uncounted.json -p 3"), deal("p3v0s7"));
    folder.refuses("solve uncounted.json", "give --players N");
    folder.write(
        "edited",
        "{ /* a } or \" */ \"seed\": \"p2v0s7\", // it's } fine\n \"actions\": [],\n}",
    );
    assert_eq!(deal("edited"), deal("p2v0s7"));
}

#[test]
fn a_closing_action_stops_nothing() {
    let review = folder().json("review closing-action.json");
    assert_eq!(
        (&review["recorded"], &review["ending"]),
        (&25.into(), &"perfect".into())
    );
}

#[test]
fn the_list_that_the_site_serves_is_read() {
    let folder = folder();
    folder.text("solve p2v1000s1 --variant-list api-variants.json");
    folder.refuses("solve p2v9000s1", "--variant-list");
    folder.write(
        "list",
        folder.read("api-variants.json").replace("1000", "9000"),
    );
    let rules = &folder.json("solve p2v9000s1 --variant-list list")["rules"];
    assert!(
        rules
            .as_str()
            .unwrap()
            .starts_with("Null-Fives & Muddy Rainbow (5 Suits)")
    );
}

#[test]
fn cards_may_go_by_the_letters_of_the_site() {
    let folder = folder();
    let answers = folder.text("solve site-letters.txt --format json");
    let best = |line| serde_json::from_str::<Value>(line).unwrap()["best"].take();
    assert_eq!(Vec::from_iter(answers.lines().map(best)), [25, 30, 25]);
    for gap in [",", "\t"] {
        folder.write(
            "site-letters.txt",
            folder.read("site-letters.txt").replace([';', ','], gap),
        );
        assert_eq!(folder.text("solve site-letters.txt --format json"), answers);
    }
    let variant = "-p 3 --variant 'Pink & Omni (5 Suits)' --as deal";
    let deal = folder.text(&format!("export --game 1 {variant}"));
    let letters = [("green", "g"), ("blue", "b"), ("pink", "i"), ("omni", "o")];
    folder.write(
        "deal",
        letters
            .iter()
            .fold(deal.clone(), |text, it| text.replace(it.0, it.1)),
    );
    assert_eq!(folder.text(&format!("export deal {variant}")), deal);
    let decode = |k| {
        folder.text(&format!(
            "decode modbot --variant black '{k}1 r1 r2 r3 r4 | {k}2* y1 y2 y3 y4'"
        ))
    };
    assert_eq!(decode("k"), decode("m"));
}

#[test]
fn a_speedrun_is_reviewed_under_its_own_ending() {
    let folder = folder();
    let review = folder.json("review speedrun.json");
    assert!(review["rules"].as_str().unwrap().contains("speedrun"));
    assert_eq!(
        [
            &review["best"],
            &review["recorded"],
            &review["losses"][0]["turn"]
        ],
        [25, 24, 58]
    );

    let game =
        folder
            .read("not-forced.json")
            .replacen('{', r#"{"options": {"speedrun": true},"#, 1);
    folder.write("failed.json", &game);
    let review = folder.json("review failed.json");
    assert_eq!([&review["score"], &review["recorded"]], [4, 0]);
    assert_eq!(review["ending"], "speedrunFail");
    folder.write(
        "on.json",
        game.replace(r#""target":4}]"#, r#""target":4},{"type":0,"target":5}]"#),
    );
    folder.refuses(
        "review on.json",
        "a speedrun ends with the loss of a last copy",
    );
}

#[test]
fn any_seed_is_dealt_as_on_the_site() {
    let folder = folder();
    let deck = hanahat::formats::live::shuffled_deck("league-7", "No Variant").unwrap();
    let names = deck
        .iter()
        .map(|&(suit, rank)| format!("{}{rank}", &"rygbp"[suit.into()..][..1]));
    let deal = Vec::from_iter(names).join(" ") + "\n";
    assert_eq!(folder.text("export free-seed.json --as deal"), deal);
    assert_eq!(
        folder.text("export https://hanab.live/seed/league-7 -p 2 --as deal"),
        deal
    );
    let six = folder
        .read("free-seed.json")
        .replacen('{', r#"{"options": {"variantId": 1},"#, 1);
    folder.write("six.json", six);
    assert_eq!(folder.json("solve six.json")["max"], 30);
}

#[test]
fn a_deck_that_cannot_be_completed_is_called_incomplete() {
    let folder = folder();
    folder.refuses(
        "solve drawn-cards-only.json",
        "the deck is incomplete: it names 19 of the 50",
    );
    let remark = &folder.json("solve unknown-card.json")["remarks"][0];
    assert!(
        remark
            .as_str()
            .unwrap()
            .contains("completed in the only possible way")
    );
}

#[test]
fn a_move_that_a_flag_would_allow_names_the_flag() {
    let folder = folder();
    folder.refuses("review discard-at-8.json", "--discard-at-max true");
    folder.text("review discard-at-8.json --discard-at-max true");
    folder.write(
        "empty.json",
        r#"{"seed": "p3v0s1", "actions": [{"type": 3, "target": 1, "value": 3}]}"#,
    );
    folder.refuses("review empty.json", "--empty-clues true");
    folder.text("review empty.json --empty-clues true");
}

#[test]
fn a_game_number_and_a_binary_file_get_one_line() {
    let folder = folder();
    folder.write(
        "noise",
        Vec::from_iter((0..9000u32).map(|it| (it * it * 31 % 251) as u8)),
    );
    for (argument, words) in [
        (
            "1368537",
            "save https://hanab.live/export/1368537 to a file",
        ),
        (
            "https://hanab.live/replay/1368537#4",
            "save https://hanab.live/export/1368537 to a file",
        ),
        ("noise", "noise: this is a binary file"),
    ] {
        let (_, err) = folder.ends(2, &format!("review '{argument}'"));
        assert!(err.contains(words) && err.lines().count() == 1, "{err}");
    }
}

#[test]
fn a_waiting_program_hears_of_a_first_line_that_could_be_a_title() {
    let folder = folder();
    let mut command = folder.command("solve - --format json");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()),
    );
    for (line, key) in [
        ("nonsense", "error"),
        ("hnds: r1 | r2; deck:", "error"),
        ("p3v0s1", "best"),
    ] {
        writeln!(input, "{line}").unwrap();
        let mut answer = String::new();
        output.read_line(&mut answer).unwrap();
        assert!(
            serde_json::from_str::<Value>(&answer)
                .unwrap()
                .get(key)
                .is_some(),
            "{answer}"
        );
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_code_file_is_read_with_any_line_end_or_inside_a_fence() {
    let (folder, simulate) = (folder(), "simulate duplicates.toml -n 20");
    let (text, clean) = (folder.read("duplicates.toml"), folder.text(simulate));
    let fenced = format!("\n```toml\n{text}```\n");
    for saved in [&text.replace('\n', "\r"), &fenced] {
        folder.write("duplicates.toml", saved);
        assert_eq!(folder.text(simulate), clean);
    }
    folder.write("duplicates.toml", fenced.replace("otherwise", "otherwis"));
    folder.refuses(simulate, "line 5");
}

#[test]
fn a_seed_is_read_as_it_is_pasted() {
    let folder = folder();
    for pasted in [
        "`p3v0s1`",
        "**p3v0s1**",
        "p3v0s1.",
        "Seed: p3v0s1",
        "_https://hanab.live/seed/p3v0s1_",
    ] {
        assert_eq!(
            folder.text(&format!("export '{pasted}'")),
            folder.text("export p3v0s1")
        );
    }
}

#[test]
fn a_command_reads_neither_a_report_nor_its_own_output() {
    let folder = folder();
    folder.text("review speedrun.json --html page.html");
    let (out, err) = folder.ends(2, "review page.html");
    assert!(
        out.is_empty() && err.contains("a web page") && err.lines().count() == 1,
        "{err}"
    );
    std::fs::create_dir(folder.path("games")).unwrap();
    folder.write("games/a.jsonl", "p3v0s1\n".repeat(300));
    for (arguments, code) in [("games", 0), ("games/*", 2)] {
        folder.ends(code, &format!("export {arguments} > games/b.jsonl"));
        assert_eq!(folder.read("games/b.jsonl").lines().count(), 300);
    }
}
