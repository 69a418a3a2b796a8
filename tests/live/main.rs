//! hanab.live's formats and variants, input files, and the commands that read them.

#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;
mod commands;
mod files;
mod logs;
mod pitfalls;
mod records;
mod round_trips;
mod site_rules;

use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use hanahat::formats::live::{Ending, Game};
use hanahat::game::{Card, Deal, Options, Position, Rules, Variant};
use hanahat::solver::Solver;
use serde_json::Value;

/// What a command printed.
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    /// Standard output of a command that must succeed.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    fn objects(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        self.out.lines().map(parse).collect()
    }

    #[track_caller]
    fn refused(&self, words: &[&str]) {
        assert_eq!(self.code, 2, "{}{}", self.out, self.err);
        for word in words {
            assert!(self.err.contains(word), "no {word:?} in {}", self.err);
        }
    }
}

fn hanahat(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = cargo_bin_cmd!("hanahat");
    let output = command
        .args(arguments)
        .write_stdin(input.as_ref())
        .output()
        .unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The one JSON object of a command that must succeed.
#[track_caller]
fn object(arguments: &[&str], input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&hanahat(&[arguments, &["--format", "json"]].concat(), input).ok())
        .unwrap()
}

/// A review's losses as `turn:points`.
fn losses(review: &Value) -> String {
    let losses = review["losses"].as_array().unwrap().iter();
    let losses: Vec<_> = losses
        .map(|it| format!("{}:{}", it["turn"], it["points"]))
        .collect();
    losses.join(" ")
}

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(path)
}

fn real_text(name: &str) -> String {
    std::fs::read_to_string(shared("hanab-live/games").join(name)).unwrap()
}

fn real_game(name: &str) -> Game {
    real_text(name).parse().unwrap()
}

fn rules(variant: &str, players: usize) -> Rules {
    Rules::new(
        Variant::named(variant).unwrap(),
        players,
        Options::default(),
    )
    .unwrap()
}

/// A deal that starts and ends with these cards.
fn deal(variant: &Variant, top: &str, bottom: &str) -> Deal {
    let cards = |text: &str| -> Vec<Card> {
        text.split_whitespace()
            .map(|it| variant.parse_card(it).unwrap())
            .collect()
    };
    let (top, bottom) = (cards(top), cards(bottom));
    let mut rest: Vec<_> = variant.copies().cards().collect();
    for card in top.iter().chain(&bottom) {
        rest.remove(rest.iter().position(|it| it == card).unwrap());
    }
    Deal::new(variant, &[top, rest, bottom].concat()).unwrap()
}

/// Checks a game that was written and read back. It may stop where nothing more can be played, and a
/// link may leave out options that change no turn's best score.
#[track_caller]
fn assert_same_game(back: &Game, game: &Game, is_link: bool) {
    assert_eq!(back.start().deal(), game.start().deal());
    assert_eq!(back.rules().variant(), game.rules().variant());
    assert!(game.moves().starts_with(back.moves()));
    assert_eq!(back.end().played(), game.end().played());
    if back.moves() != game.moves() {
        assert_eq!(back.ending(), Ending::NothingPlayable);
    }
    if back.rules() != game.rules() {
        assert!(is_link, "{} for {}", back.rules(), game.rules());
        for turn in 1..=back.moves().len() + 1 {
            let [back, game] = [back, game].map(|it| best(&it.at_turn(turn).unwrap()));
            assert_eq!(back, game);
        }
    }
}

/// The best score, which must be proven.
#[track_caller]
fn best(position: &Position) -> u8 {
    let solution = Solver::new().score(position);
    assert!(solution.proven());
    solution.best
}
