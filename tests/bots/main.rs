//! Outside bots, and the rules against hanabi-learning-environment.

#![cfg(unix)]

#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;
mod environment;
mod faults;
mod mixed;
mod patience;
mod playing;

use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const HANAHAT: &str = env!("CARGO_BIN_EXE_hanahat");
/// The environment that `tests/python/check` sets up.
const PYTHON: &str = "target/python/bin/python";

/// Runs a command with JSON output. `arguments` are split at spaces, and each of `bots` is a `--bot`.
fn hanahat(arguments: &str, bots: &[&str]) -> Output {
    let mut command = cargo_bin_cmd!("hanahat");
    command
        .args(arguments.split(' '))
        .args(["--format", "json"]);
    command.args(bots.iter().flat_map(|bot| ["--bot", bot]));
    command.output().unwrap()
}

fn objects(text: &[u8]) -> Vec<Value> {
    let objects = serde_json::Deserializer::from_slice(text).into_iter();
    objects.map(Result::unwrap).collect()
}

/// The objects that a command prints, which must succeed.
#[track_caller]
fn results(arguments: &str, bots: &[&str]) -> Vec<Value> {
    let output = hanahat(arguments, bots);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    objects(&output.stdout)
}

fn served(convention: &str) -> String {
    format!("'{HANAHAT}' serve {convention}")
}
