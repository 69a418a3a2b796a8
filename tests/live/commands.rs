//! `solve`, `review` and `export`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use hanahat::formats::live::Game;
use hanahat::game::{Deal, Position};
use serde_json::{Value, json};

use crate::{best, hanahat, losses, object, rules};

/// A game of `p3v0s1` whose one fault is Alice's discard of r5 on turn 4.
pub fn played_game() -> Value {
    let actions = json!([
        {"type": 2, "target": 1, "value": 2},
        {"type": 0, "target": 6},
        {"type": 2, "target": 0, "value": 3},
        {"type": 1, "target": 4},
    ]);
    let opening = json!({"seed": "p3v0s1", "actions": actions}).to_string();
    object_of(hanahat(&["export", "-", "--turn", "5", "--best"], opening).ok())
}

fn object_of(text: String) -> Value {
    serde_json::from_str(&text).unwrap()
}

fn csv_rows(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn solve_answers_in_input_order_on_any_number_of_threads() {
    let rules = rules("standard", 3);
    let deals: Vec<_> = (0..1500)
        .map(|index| Deal::random(rules.variant(), 2, index))
        .collect();
    let file: String = deals.iter().map(|deal| format!("{deal}\n")).collect();
    let solve = |threads, format| {
        hanahat(
            &[
                "solve",
                "-",
                "-p",
                "3",
                "--threads",
                threads,
                "--format",
                format,
            ],
            &file,
        )
    };
    let answers = solve("1", "json");
    assert_eq!(solve("5", "json").ok(), answers.out);
    let (answers, rows, text) = (
        answers.objects(),
        csv_rows(&solve("3", "csv").ok()),
        solve("3", "text").ok(),
    );
    assert_eq!(
        [answers.len(), rows.len(), text.lines().count() - 1],
        [deals.len(); 3]
    );
    for (line, ((deal, answer), row)) in (1..).zip(deals.iter().zip(&answers).zip(rows)) {
        let best = best(&Position::new(&rules, deal));
        assert_eq!(
            ["line", "max", "best", "upper"].map(|it| &answer[it]),
            [line, 25, best.into(), best.into()]
        );
        assert_eq!(answer["reason"].is_string(), best < 25);
        let by_counting = best < 25 && !answer["reason"].to_string().contains("by search");
        assert_eq!(answer["checked"].as_bool(), by_counting.then_some(true));
        assert_eq!((&row["best"], &*row["proven"]), (&best.to_string(), "true"));
    }
    assert!(answers.iter().any(|answer| answer["best"] != 25));
}

#[test]
fn solve_answers_each_line_of_a_pipe_as_it_comes() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanahat"));
    command
        .args(["solve", "-", "--format", "json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for line in 1..=3 {
        writeln!(child.stdin.as_ref().unwrap(), "p2v0s{line}").unwrap();
        assert_eq!(object_of(answers.next().unwrap().unwrap())["line"], line);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_spent_budget_gives_a_range_that_holds_the_answer() {
    let seeds: String = (1..=40).map(|seed| format!("p2v0s{seed}\n")).collect();
    let solve = |flags: &[&str]| hanahat(&[&["solve", "-"], flags].concat(), &seeds);
    let exact = solve(&["--format", "json"]).objects();
    let hurried = solve(&["--format", "json", "--budget", "1"]).objects();
    assert_eq!([exact.len(), hurried.len()], [40; 2]);
    for (exact, hurried) in exact.iter().zip(&hurried) {
        let scores = [&hurried["best"], &exact["best"], &hurried["upper"]];
        assert!(exact["proven"] == true && scores.map(Value::as_u64).is_sorted());
        assert_eq!(hurried["proven"], scores[0] == scores[2]);
    }
    assert!(hurried.iter().any(|answer| answer["proven"] == false));
    assert!(solve(&["--budget", "1"]).ok().contains("not proven"));
}

#[test]
fn a_turn_of_a_game_and_its_typed_position_have_one_answer() {
    let game = played_game().to_string();
    for (turn, best) in [("4", 25), ("5", 24), ("40", 24)] {
        let answer = object(&["solve", "-", "--turn", turn, "--line"], &game);
        let line: Game = answer["link"].as_str().unwrap().parse().unwrap();
        let typed = hanahat(&["export", "-", "--turn", turn, "--as", "position"], &game).ok();
        assert_eq!(
            (&answer["best"], line.recorded_score()),
            (&json!(best), best)
        );
        assert_eq!(object(&["solve", typed.trim()], "")["best"], best);
        assert_eq!(
            object(&["solve", "-"], typed.replace("; ", "\n"))["best"],
            best
        );
    }
    hanahat(&["solve", "-", "--turn", "99"], game).refused(&["no turn 99"]);
}

#[test]
fn review_names_the_move_and_a_line_that_keeps_the_score() {
    let game = played_game().to_string();
    let review = object(&["review", "-", "--line"], &game);
    assert_eq!(
        ["max", "best", "score", "recorded"].map(|it| &review[it]),
        [25, 25, 24, 24]
    );
    assert_eq!(
        (&*losses(&review), &review["losses"][0]["reason"]),
        ("4:1", &json!("last-copy"))
    );
    let better: Game = review["losses"][0]["link"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(better.recorded_score(), 25);
    assert_eq!(
        better.moves()[..3],
        game.parse::<Game>().unwrap().moves()[..3]
    );
    let text = hanahat(&["review", "-"], &game).ok();
    assert!(text.contains("turn 4: Alice discarded r5 and the best score fell from 25 to 24; "));
}

#[test]
fn a_stopped_game_is_charged_what_was_still_reachable() {
    let mut game = played_game();
    let actions = game["actions"].as_array_mut().unwrap();
    actions.truncate(4);
    actions.push(json!({"type": "gameOver", "endCondition": "terminatedByVote"}));
    let review = object(&["review", "-"], game.to_string());
    assert_eq!(
        (&*losses(&review), &review["score"], &review["recorded"]),
        ("4:1 5:23", &json!(1), &json!(0))
    );
    assert_eq!(review["losses"][1]["player"], Value::Null);
}

#[test]
fn luck_splits_a_loss_and_depends_on_the_seed_alone() {
    let game = played_game().to_string();
    let luck = |threads| {
        object(
            &[
                "review",
                "-",
                "--luck",
                "--reshuffles",
                "50",
                "--threads",
                threads,
            ],
            &game,
        )
    };
    let loss = &luck("1")["losses"][0];
    let [expected, order] = ["expected", "deck_order"].map(|it| loss[it].as_f64().unwrap());
    assert!(
        expected > 0.8 && (expected + order - 1.0).abs() < 1e-9,
        "{loss}"
    );
    assert_eq!(
        (&loss["orders"], &loss["exact"]),
        (&json!(50), &json!(false))
    );
    assert_eq!(luck("2")["losses"][0], *loss);
}

#[test]
fn the_summary_balances_and_lists_the_unwinnable_deals() {
    let deals: String = (1..=40).map(|seed| format!("p3v21s{seed}\n")).collect();
    let games = hanahat(&["export", "-", "--play", "cheat"], deals).ok();
    let reviews = hanahat(&["review", "-", "--format", "json"], &games).objects();
    let summary = object(&["review", "-", "--summary"], &games);
    let sum =
        |list: &[Value], key: &str| list.iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>();
    let list = |key: &str| summary[key].as_array().unwrap();
    let by_moves = sum(&reviews, "best") - sum(&reviews, "score");
    assert!(by_moves > 0);
    assert_eq!(
        [
            sum(list("reasons"), "points"),
            sum(list("players"), "points")
        ],
        [by_moves; 2]
    );
    assert_eq!(summary["unavoidable"], 40 * 25 - sum(&reviews, "best"));
    let unwinnable = reviews.iter().filter(|it| it["best"] != 25).count();
    assert!(unwinnable > 0 && list("unwinnable").len() == unwinnable);
    assert!(
        hanahat(&["review", "-"], &games)
            .ok()
            .contains("Summary of 40 games")
    );
    let rows = csv_rows(&hanahat(&["review", "-", "--format", "csv"], &games).ok());
    assert_eq!(
        rows.iter()
            .map(|it| it["points"].parse().unwrap_or(0))
            .sum::<u64>(),
        by_moves
    );
}

#[test]
fn names_stay_text_in_every_format() {
    let mut game = played_game();
    game["playerNames"][0] = json!("=1+1</script><b>\u{1b}[2J");
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("review.html");
    for games in [game.to_string(), format!("{game}\n{game}")] {
        let text = hanahat(
            &["review", "-", "--line", "--html", page.to_str().unwrap()],
            &games,
        )
        .ok();
        assert!(text.contains("=1+1") && !text.contains('\u{1b}'));
        let html = std::fs::read_to_string(&page).unwrap();
        assert!(
            html.contains("=1+1") && !html.contains("<b>\u{1b}") && !html.contains("1</script>")
        );
        assert!(html.contains("https://hanab.live/replay-json/"));
        let rows = csv_rows(&hanahat(&["review", "-", "--format", "csv"], &games).ok());
        assert!(rows[0]["player"].starts_with("'=1+1"));
    }
}

#[test]
fn an_exported_game_is_the_one_that_was_simulated() {
    let export = |game: u64| {
        hanahat(
            &[
                "export",
                "--play",
                "mod20",
                "--seed",
                "3",
                "--game",
                &game.to_string(),
            ],
            "",
        )
        .ok()
    };
    let played: u8 = (0..4)
        .map(|game| export(game).parse::<Game>().unwrap().end().cards_played())
        .sum();
    let run = object(&["simulate", "mod20", "--seed", "3", "--games", "4"], "");
    assert_eq!(run["mean"], f64::from(played) / 4.0);
}
