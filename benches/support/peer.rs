//! Times hanabi.rs, whose binary `HANABI_RS` names.

use std::process::Command;
use std::time::Instant;

/// The shortest of several timings, which is the one that other work disturbed least.
pub fn best_seconds(rounds: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..rounds).map(time).fold(f64::INFINITY, f64::min)
}

/// The games a second of one of its strategies on one thread, start-up aside, if it is at hand.
pub fn hanabi_rs(strategy: &str, players: usize, games: usize) -> Option<f64> {
    let path = std::env::var_os("HANABI_RS")?;
    let seconds = |games: usize| {
        let arguments = format!("-g {strategy} -p {players} -n {games} -t 1 -s 0");
        best_seconds(7, || {
            let output = Command::new(&path).args(arguments.split(' ')).output();
            assert!(output.expect("HANABI_RS names a program").status.success());
        })
    };
    Some(games as f64 / (seconds(games + 2) - seconds(2)))
}
