//! Bots that hang, die, flood or break the rules.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use assert_cmd::cargo::cargo_bin_cmd;

use crate::{HANAHAT, hanahat, objects, served};

/// Reads `hello`, `start` and the first `turn`.
const LISTEN: &str = "read a; read b; read c";

/// Every process of a bot shares hanahat's standard error, which is read to its end. So a run that
/// returns long before a bot's `sleep 60` would has left nothing behind.
const SOON: Duration = Duration::from_secs(30);

#[test]
fn a_faulty_bot_is_reported_with_game_turn_and_cause() {
    let answer = |line: &str| format!("{LISTEN}; printf '%s\\n' '{line}'; sleep 60");
    let long_rule = format!(r#"{{"type":"play","slot":0,"rule":"{}"}}"#, "x".repeat(65));
    for (bot, cause) in [
        (
            "trap '' TERM; sleep 60 & sleep 60".into(),
            "gave no move in 2 s",
        ),
        (format!("{LISTEN}; exit 3"), "exit status: 3"),
        ("./no-such-program".into(), "exit status: 127"),
        (format!("{LISTEN}; exec >&-; sleep 60"), "closed its"),
        ("yes".into(), "more than one line"),
        (format!("{LISTEN}; cat /dev/zero"), "over 64 kB"),
        (answer("thinking..."), "answered `thinking...`"),
        (answer(r#"{"type":"clue","to":1}"#), "`color` or `rank`"),
        (
            answer(r#"{"type":"discard","slot":0}"#),
            "cannot discard at 8",
        ),
        (
            answer(r#"{"type":"play","slot":9}"#),
            "no card in that slot",
        ),
        (
            answer(r#"{"type":"clue","to":0,"rank":1}"#),
            "another player",
        ),
        (answer(&long_rule), "at most 64 characters"),
    ] {
        let started = Instant::now();
        let output = hanahat("simulate -p 2 -n 1 --bot-timeout 2", &[&bot]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{bot}");
        for part in ["deal 0", "turn 1", "seat 0", cause] {
            assert!(message.contains(part), "no {part:?} in {message}");
        }
        assert!(started.elapsed() < SOON, "{bot}");
    }
}

#[test]
fn games_finished_before_a_fault_are_kept() {
    let four_games = r#"while read -r l; do case $l in *'"start"'*) n=$((n+1));; esac; [ "${n:-0}" -lt 5 ] || exit; printf '%s\n' "$l"; done"#;
    let bot = format!("{four_games} | {}", served("mod20"));
    let output = hanahat(
        "simulate -p 3 -n 100 --empty-clues true --threads 1",
        &[&bot],
    );
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("deal 4"));
    assert_eq!(objects(&output.stdout)[0]["games"], 4);
}

#[test]
fn no_bot_outlives_a_killed_run() {
    let bot = "sleep 60 & echo started >&2; sleep 60";
    let mut command = Command::new(HANAHAT);
    command
        .args(["simulate", "-n", "1", "--bot", bot])
        .stderr(Stdio::piped());
    let mut run = command.spawn().unwrap();
    let (mut messages, mut text) = (BufReader::new(run.stderr.take().unwrap()), String::new());
    messages.read_line(&mut text).unwrap();
    assert_eq!(text, "started\n");
    let killed = Instant::now();
    run.kill().and_then(|()| run.wait()).unwrap();
    messages.read_to_string(&mut text).unwrap();
    assert!(killed.elapsed() < SOON);
}

#[test]
fn the_number_of_bots_must_fit_the_table() {
    let output = hanahat("simulate -p 3", &["a", "b"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("2 bots for 3 players"));
}

#[test]
fn serve_refuses_what_it_cannot_follow() {
    let transcript = std::fs::read_to_string("tests/fuzz/seeds/protocol/game").unwrap();
    let serve = |name, input: &str| {
        cargo_bin_cmd!("hanahat")
            .args(["serve", name])
            .write_stdin(input)
            .output()
            .unwrap()
    };
    let newer = transcript.replacen('\n', "\n{\"type\":\"added-later\"}\n", 1);
    assert!(serve("mod20", &newer).status.success());
    for (name, input, cause) in [
        (
            "mod20",
            transcript.replace("\"protocol\":1", "\"protocol\":2"),
            "line 1: protocol 2",
        ),
        (
            "mod20",
            transcript.replace("\"slot\":", "\"slot\":1"),
            "cannot have happened",
        ),
        ("mod20", " ".repeat(1 << 20), "longer than 64 kB"),
        ("cheat", transcript, "more than one seat's view"),
    ] {
        let output = serve(name, &input);
        assert_eq!(output.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{cause}"
        );
    }
}
