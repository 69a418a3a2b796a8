//! The speed of `milliner` on one thread: `cargo bench --bench milliner`.
//!
//! `HANABI_RS` names the binary of hanabi.rs, whose information strategy is timed in the same run.
//! A figure below its target makes the exit code 1.

#[allow(dead_code)]
#[path = "../tests/conventions/games.rs"]
mod games;
#[path = "support/peer.rs"]
mod peer;

use std::process::ExitCode;

use games::Table;

const TARGET: f64 = 20.0;
/// Games a second, for two players.
const PAIR_TARGET: f64 = 100.0;
const ROUNDS: usize = 7;
/// The two samples take about as long, so that other work disturbs both alike.
const OUR_GAMES: usize = 1_500;
const PEER_GAMES: usize = 40;

fn main() -> ExitCode {
    let mut missed = false;
    for players in 2..=6 {
        let (table, mut log) = (Table::new("milliner", players), Vec::new());
        let (games, least) = if players == 2 {
            (OUR_GAMES / 10, 70.0)
        } else {
            (OUR_GAMES, 97.0)
        };
        // Each round has new deals, so that the branch predictor cannot learn them.
        let (mut deals, mut perfect) = (0.., 0);
        let seconds = peer::best_seconds(ROUNDS, || {
            for index in deals.by_ref().take(games) {
                perfect += usize::from(table.play(index, &mut log).score() == 25);
            }
        });
        let speed = games as f64 / seconds;
        let share = 100.0 * perfect as f64 / (ROUNDS * games) as f64;
        assert!(
            share > least,
            "only {share}% of the timed games are perfect"
        );
        print!("{players} players: {speed:5.0} games/s, {share:.1}% perfect");
        if players == 2 && speed < PAIR_TARGET {
            print!("  MISSED");
            missed = true;
        } else if (3..=5).contains(&players)
            && let Some(theirs) = peer::hanabi_rs("info", players, PEER_GAMES)
        {
            let ratio = speed / theirs;
            let note = if ratio < TARGET { "  MISSED" } else { "" };
            print!("; hanabi.rs {theirs:3.0} games/s; {ratio:.1} times{note}");
            missed |= ratio < TARGET;
        }
        println!();
    }
    ExitCode::from(u8::from(missed))
}
