//! Convention files of version 2 at full scale: `cargo bench --bench files [-- speed|improve]`.
//!
//! Each shipped file must play 50,000 games a second on one thread. `improve` must gain a point from
//! the code with duplicates and reach 29.8 from the mod-20 hat, each within ten minutes.

#[allow(dead_code)]
#[path = "support/peer.rs"]
mod peer;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use hanahat::conventions::Recipe;
use hanahat::formats::code_file::CodeFile;
use hanahat::game::{Deal, Position, Rules};
use hanahat::task::{self, ImproveRequest, Side};

const PLAYED: [&str; 7] = [
    "hgroup-3",
    "hgroup-4",
    "hgroup-5",
    "hgroup-repaired",
    "van-doorn",
    "mod20",
    "mod20-improved",
];

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn speed(name: &str) -> bool {
    const GAMES: usize = 200;
    let text = read(&format!("examples/codes/{name}")).replace("version = 1", "version = 2");
    let file: CodeFile = text.parse().unwrap();
    let rules = Rules::new(file.variant, file.players, file.options).unwrap();
    let team = Recipe::stock(file.code).team(&rules).unwrap();
    // Each round has new deals, so that the branch predictor cannot learn them.
    let (mut deals, mut log) = (0.., Vec::new());
    let round = || {
        for index in deals.by_ref().take(GAMES) {
            let start = Position::new(&rules, &Deal::random(rules.variant(), 1, index));
            black_box(team.play(start, &mut log).unwrap().score());
        }
    };
    let speed = GAMES as f64 / peer::best_seconds(50, round);
    println!("{name:16} {speed:7.0} games/s");
    speed >= 50_000.0
}

fn improves((path, least): (&str, f64)) -> bool {
    let start = Instant::now();
    let found = task::improve(ImproveRequest::new(
        Side::code_file(path, &read(path)).unwrap(),
    ))
    .unwrap();
    let (before, after, seconds) = (
        found.before.value,
        found.after.value,
        start.elapsed().as_secs_f64(),
    );
    println!("{path}: {before:.3} to {after:.3} in {seconds:.0} s");
    after >= least && seconds < 600.0
}

fn main() -> ExitCode {
    let named = |part: &str| std::env::args().any(|word| word == part);
    let mut met = Vec::new();
    if named("speed") || !named("improve") {
        met.extend(PLAYED.map(speed));
    }
    if named("improve") || !named("speed") {
        met.extend(
            [
                ("tests/faults/files/duplicates", 24.32),
                ("examples/codes/mod20", 29.8),
            ]
            .map(improves),
        );
    }
    ExitCode::from(u8::from(met.contains(&false)))
}
