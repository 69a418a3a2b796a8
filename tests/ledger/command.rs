//! The `endings` command.

use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const POSITION: &str =
    "stacks: r5 y5 g5 b4 p3; hands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1; deck: r2 y2 p4; tokens: 1";

fn endings(arguments: &[&str]) -> Output {
    let mut command = cargo_bin_cmd!("hanahat");
    command.arg("endings").args(arguments).output().unwrap()
}

fn stdout(arguments: &[&str]) -> String {
    let output = endings(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_format_gives_the_shares_and_the_assumption() {
    let turn: Value = serde_json::from_str(&stdout(&[POSITION, "--format", "json"])).unwrap();
    assert_eq!((&turn["orders"], &turn["exact"]), (&3.into(), &true.into()));
    let moves = turn["moves"].as_array().unwrap();
    let reachable = |name: &str| &moves.iter().find(|it| it["move"] == name).unwrap()["reachable"];
    assert_eq!(moves.len(), 5 + 5 + 1);
    assert_eq!(reachable("play p4"), 3);
    assert_eq!(reachable("discard b5"), 0);
    // The other p4 is in time unless it is the bottom card.
    assert_eq!(reachable("discard p4"), 2);

    let csv = stdout(&[POSITION, "--format", "csv"]);
    assert_eq!(csv.lines().count(), 1 + moves.len());
    let text = stdout(&[POSITION]);
    assert!(text.contains("66.67%"), "{text}");
    for output in [csv, text, turn.to_string()] {
        let words: Vec<_> = output.split_whitespace().collect();
        assert!(words.join(" ").contains("perfect information afterwards"));
    }
}

#[test]
fn a_sample_follows_the_seed_and_not_the_threads() {
    let sample = |seed, threads| {
        let flags = ["--samples", "200", "--seed", seed, "--threads", threads];
        let output = stdout(&[&["p3v0s1", "--format", "json"], &flags[..]].concat());
        serde_json::from_str::<Value>(&output).unwrap()
    };
    let turn = sample("1", "1");
    assert_eq!(
        (&turn["orders"], &turn["exact"]),
        (&200.into(), &false.into())
    );
    assert_eq!(turn, sample("1", "3"));
    assert_ne!(turn["moves"], sample("2", "1")["moves"]);
}

#[test]
fn bad_requests_name_their_cause() {
    for (flags, cause) in [
        (["--turn", "2"], "there is no turn 2"),
        (["--target", "26"], "above the maximum of 25"),
        (["--samples", "0"], "whole number"),
    ] {
        let output = endings(&[&[POSITION], &flags[..]].concat());
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "{message}");
        assert_eq!(output.status.code(), Some(2));
    }
}
