//! Whole commands at full scale: `cargo bench --bench runs [-- PART...]`.
//!
//! The parts are `analyze`, `threads`, `memory`, `ledger`, `review` and `reports`; all run unless some are
//! named. Memory is read from Linux's `/proc`. A missed target makes the exit code 1.

#[path = "support/memory.rs"]
mod memory;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use hanahat::formats::live::Game;
use serde_json::Value;

type Part = fn(&mut Bench);

const PARTS: [(&str, Part); 6] = [
    ("analyze", Bench::analyze),
    ("threads", Bench::threads),
    ("memory", Bench::memory),
    ("ledger", Bench::ledger),
    ("review", Bench::review),
    ("reports", Bench::reports),
];

struct Bench {
    folder: tempfile::TempDir,
    missed: bool,
}

struct Measured {
    seconds: f64,
    megabytes: f64,
    /// Null unless the command printed JSON.
    json: Value,
}

impl Bench {
    fn check(&mut self, met: bool, line: String) {
        self.missed |= !met;
        println!("{line}{}", if met { "" } else { "  MISSED" });
    }

    fn measure(&self, arguments: &str, files: &[PathBuf]) -> Measured {
        let out = self.folder.path().join("out");
        let started = Instant::now();
        let mut child = Command::new(env!("CARGO_BIN_EXE_hanahat"))
            .args(arguments.split(' '))
            .args(files)
            .current_dir(self.folder.path())
            .stdout(File::create(&out).unwrap())
            .spawn()
            .unwrap();
        let mut megabytes = f64::NAN;
        while child.try_wait().unwrap().is_none() {
            megabytes = memory::peak_megabytes(child.id()).unwrap_or(megabytes);
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success(), "{arguments}");
        let json = serde_json::from_slice(&fs::read(out).unwrap()).unwrap_or_default();
        Measured {
            seconds: started.elapsed().as_secs_f64(),
            megabytes,
            json,
        }
    }

    fn analyze(&mut self) {
        let command = "analyze mod20 --players 4 --games 100000 --threads 2";
        let seconds = self.measure(command, &[]).seconds;
        self.check(seconds < 10.0, format!("{command}: {seconds:.1} s"));
    }

    /// Each game of `../shared` that the site's rules allow, in a process of its own.
    fn review(&mut self) {
        let games =
            files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/hanab-live/games"));
        let is_read =
            |file: &PathBuf| fs::read_to_string(file).is_ok_and(|it| it.parse::<Game>().is_ok());
        let time = |file| self.measure("review --threads 1", &[file]).seconds;
        let times = Vec::from_iter(games.into_iter().filter(is_read).map(time));
        let (mean, most) = (
            times.iter().sum::<f64>() / times.len() as f64,
            times.iter().fold(0f64, |a, &b| a.max(b)),
        );
        let line = format!(
            "review of {} games: {mean:.3} s on average, {most:.2} s at most",
            times.len()
        );
        self.check(mean < 1.0 && most < 5.0, line);
    }

    fn threads(&mut self) {
        for command in [
            "bound --players 3 --deals 3m",
            "losses mod20 --games 300k",
            "simulate mod20 --games 3m",
        ] {
            let [one, two] = [1, 2].map(|threads| {
                self.measure(&format!("{command} --threads {threads} --format json"), &[])
            });
            assert_eq!(one.json, two.json);
            let gain = one.seconds / two.seconds;
            self.check(
                gain >= 1.8,
                format!(
                    "{command}: {:.1} s on one thread, {gain:.2} times as fast on two",
                    one.seconds
                ),
            );
        }
    }

    fn memory(&mut self) {
        for command in ["bound --players 3 --deals", "losses mod20 --games"] {
            let [small, large] = ["1m", "10m"].map(|size| {
                self.measure(
                    &format!("{command} {size} --threads 2 --html page.html"),
                    &[],
                )
                .megabytes
            });
            let page = fs::metadata(self.folder.path().join("page.html"))
                .unwrap()
                .len() as f64
                / 1e6;
            // Two runs of one command differ by about this much.
            let met = large < 200.0 && large <= small * 1.05 + 1.0 && page < 2.0;
            self.check(met, format!("{command} 1m and 10m: {small:.1} and {large:.1} MB, and a report of {page:.2} MB"));
        }
    }

    fn ledger(&mut self) {
        for players in 3..=5 {
            let command = format!("losses mod20 --players {players} --games 1m");
            let Measured { json, seconds, .. } =
                self.measure(&format!("{command} --format json"), &[]);
            let number = |value: &Value| value.as_f64().unwrap();
            let points = |only: Option<&str>| {
                let reasons = json["reasons"].as_array().unwrap().iter();
                let reasons = reasons.filter(|it| only.is_none_or(|name| it["reason"] == name));
                reasons.map(|it| number(&it["points"])).sum::<f64>()
            };
            let gap = number(&json["max"])
                - number(&json["mean"])
                - number(&json["unavoidable"])
                - points(None);
            let (open, other) = (
                number(&json["unresolved"]),
                100.0 * points(Some("other")) / points(None),
            );
            let line = format!(
                "{command}: {seconds:.1} s, balance off by {gap:.0e}, {open} unresolved, {other:.1}% of points under other"
            );
            self.check(gap.abs() < 1e-9 && open <= 10.0 && other <= 5.0, line);
        }
    }

    fn reports(&mut self) {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut analyses = files(&root.join("analyses"));
        analyses.retain(|file| file.parent() == Some(&root.join("analyses")));
        for threads in [1, 2] {
            let seconds = self
                .measure(
                    &format!("run --threads {threads} --out {threads}"),
                    &analyses,
                )
                .seconds;
            let out = self.folder.path().join(threads.to_string());
            let built = files(&out);
            let committed = |file: &Path| {
                fs::read(root.join("reports").join(file.strip_prefix(&out).unwrap())).ok()
            };
            let differing: Vec<_> = built
                .iter()
                .filter(|file| fs::read(file).ok() != committed(file))
                .collect();
            let line = format!(
                "run analyses/*.toml --threads {threads}: {seconds:.0} s, {} files, differing: {differing:?}",
                built.len()
            );
            self.check(differing.is_empty() && seconds < 900.0, line);
        }
    }
}

/// Every file at or below a path.
fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn main() -> ExitCode {
    let named: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let mut bench = Bench {
        folder: tempfile::tempdir().unwrap(),
        missed: false,
    };
    for (name, part) in PARTS {
        if named.is_empty() || named.iter().any(|word| word == name) {
            part(&mut bench);
        }
    }
    ExitCode::from(u8::from(bench.missed))
}
