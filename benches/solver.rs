//! The solver at full scale, on one thread: `cargo bench --bench solver [-- WORD...]`.
//!
//! The parts are `shared`, `solve`, `standard`, `six`, `black` and `losses`; all run unless some are
//! named. A number is the deals of each cell, a million unless given. A missed target makes the exit
//! code 1. Ratios to the peers need `HANABI_RS`, the binary of hanabi.rs, and `PY_HANABI`, a program
//! that takes a file of 3-player deals and prints Py-Hanabi's mean seconds a deal.

#[path = "support/peer.rs"]
mod peer;
#[path = "../tests/solver/shared.rs"]
mod shared;

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, ExitCode};
use std::time::Instant;

use hanahat::game::{Deal, Options, Position, Rules, Variant};
use hanahat::solver::Solver;
use serde_json::Value;

const PARTS: [&str; 6] = ["shared", "solve", "standard", "six", "black", "losses"];

struct Bench {
    deals: u64,
    /// The seconds a deal of `standard`, by players, once measured.
    standard: [Option<f64>; 7],
    missed: bool,
}

impl Bench {
    fn report(&mut self, line: String, met: bool) {
        self.missed |= !met;
        println!("{line}{}", if met { "" } else { "  MISSED" });
    }

    /// With the budget of the `solve` command.
    fn shared(&mut self) {
        let mut solver = Solver::with_budget(10 * Solver::DEFAULT_BUDGET);
        for prefix in ["", "hard-"] {
            let (start, mut deals, mut open) = (Instant::now(), 0, Vec::new());
            shared::solve_files(prefix, &mut solver, |place, _, solution| {
                deals += 1;
                open.extend((!solution.proven()).then(|| place.to_owned()));
            });
            let time = start.elapsed();
            let line = format!("{prefix}*.txt: {deals} deals in {time:.1?}, open: {open:?}");
            self.report(line, open.is_empty());
        }
    }

    /// Exact scores with their lines, against Py-Hanabi's verdicts on the first thousand.
    fn solve(&mut self) {
        let rules = Rules::new(Variant::standard(), 3, Options::default()).unwrap();
        let deals: Vec<_> = (0..self.deals)
            .map(|index| Deal::random(rules.variant(), 0, index))
            .collect();
        let theirs = std::env::var_os("PY_HANABI").map(|program| {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            deals
                .iter()
                .take(1000)
                .for_each(|deal| writeln!(file, "{deal}").unwrap());
            let output = Command::new(program).arg(file.path()).output().unwrap();
            let seconds: f64 = String::from_utf8(output.stdout)
                .unwrap()
                .trim()
                .parse()
                .unwrap();
            println!("Py-Hanabi: {:.1} ms a deal", seconds * 1e3);
            seconds
        });
        for (name, mut solver) in [
            ("solve", Solver::new()),
            ("solve, portable", Solver::new().portable()),
        ] {
            let seconds = peer::best_seconds(3, || {
                for deal in &deals {
                    assert!(black_box(solver.solve(&Position::new(&rules, deal))).proven());
                }
            }) / self.deals as f64;
            let ratio = theirs.map(|theirs| theirs / seconds);
            let line = format!(
                "{name}: {:.2} µs a deal{}",
                seconds * 1e6,
                times(ratio, "Py-Hanabi")
            );
            self.report(
                line,
                name != "solve" || ratio.is_none_or(|ratio| ratio >= 15_000.0),
            );
        }
    }

    /// Runs a command, and gives its seconds a deal and its open deals in a million.
    fn run(&self, command: &str) -> (f64, f64) {
        let arguments = format!("{command} {} --threads 1 --format json", self.deals);
        let start = Instant::now();
        let output = Command::new(env!("CARGO_BIN_EXE_hanahat"))
            .args(arguments.split(' '))
            .output();
        let seconds = start.elapsed().as_secs_f64();
        let json: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        let deals = self.deals as f64;
        (
            seconds / deals,
            json["unresolved"].as_f64().unwrap() * 1e6 / deals,
        )
    }

    fn bound(&mut self, variant: &str) {
        for players in 2..=6 {
            let (seconds, open) = self.run(&format!(
                "bound --variant {variant} --players {players} --deals"
            ));
            let (speed, fast_enough) = if variant == "standard" {
                self.standard[players] = Some(seconds);
                let ratio = (players < 6)
                    .then(|| beside_cheat(players, seconds))
                    .flatten();
                (times(ratio, "hanabi.rs"), ratio.is_none_or(|it| it >= 10.0))
            } else {
                let ratio = self.standard[players].map(|standard| seconds / standard);
                (
                    times(ratio, "the cost of standard"),
                    ratio.is_none_or(|it| it <= 10.0),
                )
            };
            let most_open = match (variant, players) {
                ("black", _) | (_, 6) => 100.0,
                ("six", _) => 10.0,
                _ => 0.0,
            };
            let name = format!("bound, {variant}, {players} players");
            self.report(
                format!("{name}: {:.1} µs a deal{speed}", seconds * 1e6),
                fast_enough,
            );
            self.report(
                format!("{name}: {open} open in a million"),
                open <= most_open,
            );
        }
    }

    fn losses(&mut self) {
        for players in 3..=5 {
            let (seconds, open) = self.run(&format!("losses mod20 --players {players} --games"));
            let ratio = beside_cheat(players, seconds);
            let name = format!("losses mod20, {players} players");
            let line = format!(
                "{name}: {:.1} µs a game{}",
                seconds * 1e6,
                times(ratio, "hanabi.rs")
            );
            self.report(line, ratio.is_none_or(|ratio| ratio >= 1.0));
            self.report(format!("{name}: {open} open in a million"), open <= 10.0);
        }
    }
}

/// Our speed as a multiple of that of the cheating player of hanabi.rs.
fn beside_cheat(players: usize, seconds: f64) -> Option<f64> {
    peer::hanabi_rs("cheat", players, 2_000).map(|games| 1.0 / seconds / games)
}

fn times(ratio: Option<f64>, what: &str) -> String {
    ratio.map_or(String::new(), |ratio| format!(", {ratio:.1} times {what}"))
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let is_named = |part: &str| words.iter().any(|word| word == part);
    let mut bench = Bench {
        deals: words
            .iter()
            .find_map(|word| word.parse().ok())
            .unwrap_or(1_000_000),
        standard: [None; 7],
        missed: false,
    };
    for part in PARTS
        .into_iter()
        .filter(|part| is_named(part) || !PARTS.into_iter().any(is_named))
    {
        match part {
            "shared" => bench.shared(),
            "solve" => bench.solve(),
            "losses" => bench.losses(),
            variant => bench.bound(variant),
        }
    }
    ExitCode::from(u8::from(bench.missed))
}
