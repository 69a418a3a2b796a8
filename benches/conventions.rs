//! The conventions at full scale: `cargo bench --bench conventions [-- PART...]`.
//!
//! The parts are `scores`, `worth`, `million`, `allocation` and `speed`; all run unless some are
//! named. Any other word keeps only the convention of that name. `HANABI_RS` names the binary of
//! hanabi.rs, without which `speed` gives no ratios. A missed target makes the exit code 1.

#[path = "../tests/conventions/allocation.rs"]
mod allocation;
#[path = "../tests/conventions/games.rs"]
mod games;
#[path = "support/peer.rs"]
mod peer;
#[path = "../tests/conventions/published.rs"]
mod published;

use std::hint::black_box;
use std::process::ExitCode;

use games::{Estimate, LOG_ROOM, Table};
use hanahat::conventions::Entry;
use hanahat::game::Position;

const MILLION: u64 = 1_000_000;

/// The least speed, as a multiple of that of the cheating player of hanabi.rs.
const SPEEDS: [(&str, f64); 8] = [
    ("cheat", 15.0),
    ("mod20", 15.0),
    ("mod30", 15.0),
    ("cox-recommend", 15.0),
    ("modbot", 3.0),
    ("aww", 3.0),
    ("aww-rainbow", 3.0),
    ("sob", 3.0),
];

type Part = fn(&mut Bench);

const PARTS: [(&str, Part); 5] = [
    ("scores", Bench::scores),
    ("worth", Bench::worth),
    ("million", Bench::million),
    ("allocation", Bench::allocation),
    ("speed", Bench::speed),
];

struct Bench {
    entries: Vec<&'static Entry>,
    misses: usize,
}

impl Bench {
    fn covers(&self, recipe: &str) -> bool {
        (self.entries.iter()).any(|entry| recipe.split(':').next() == Some(entry.name))
    }

    fn check(&mut self, met: bool, line: std::fmt::Arguments) {
        self.misses += usize::from(!met);
        println!("{line}{}", if met { "" } else { "  MISSED" });
    }

    /// Our means beside the published ones.
    fn scores(&mut self) {
        let wins = |table: &Table, scores: &[u8]| {
            let max = table.rules.variant().max_score();
            Estimate::of(scores.iter().map(|&score| score == max))
        };
        for figure in published::figures() {
            if !self.covers(figure.recipe) {
                continue;
            }
            let games = if figure.tolerance < 0.05 {
                MILLION
            } else {
                100_000
            };
            let table = figure.table();
            let scores = table.scores(games);
            let perfect = 100.0 * wins(&table, &scores).mean;
            let Estimate { mean, margin } = Estimate::of(scores);
            self.check(
                (mean - figure.mean).abs() <= figure.tolerance,
                format_args!(
                    "{:22} {} players, {} strikes, {games:7} games: {mean:.3} ± {margin:.3}, \
                     {perfect:4.1}% perfect; source {:.3}",
                    figure.recipe, figure.players, figure.strikes, figure.mean
                ),
            );
        }
        for (players, peer) in published::CHEAT_WINS {
            if !self.covers("cheat") {
                continue;
            }
            let table = Table::new("cheat", players);
            let scores = table.scores(MILLION);
            let (wins, mean) = (wins(&table, &scores), Estimate::of(scores).mean);
            let [ours, margin, theirs] = [wins.mean, wins.margin, peer].map(|share| 100.0 * share);
            self.check(
                ours >= theirs,
                format_args!(
                    "cheat {players} players: {mean:.3}, wins {ours:.2}% ± {margin:.2}; \
                     hanabi.rs {theirs:.2}%"
                ),
            );
        }
    }

    /// What each reading of the two hats gains over the default, on the same million deals.
    fn worth(&mut self) {
        let mod30 = [
            "lookahead=true",
            "without=unblock",
            "unblock=class",
            "dead-unblocks=false",
            "dead=cut-off",
        ];
        let cells = [3, 4, 5].map(|players| ("mod20", players, &["repair=true"][..]));
        for (name, players, options) in cells.into_iter().chain([("mod30", 4, &mod30[..])]) {
            if !self.covers(name) {
                continue;
            }
            let play = |recipe: &str| {
                let end = |end: &Position| (end.score(), end.strikes() > 0);
                let games = Table::new(recipe, players).measure(MILLION, end);
                let struck = games.iter().filter(|game| game.1).count();
                (games.iter().map(|game| game.0).collect::<Vec<_>>(), struck)
            };
            let (scores, before) = play(name);
            for option in options {
                let (other, after) = play(&format!("{name}:{option}"));
                let Estimate { mean, margin } = Estimate::paired(&other, &scores);
                self.check(
                    after == 0 && (name != "mod20" || mean >= 0.0),
                    format_args!(
                        "{name}:{option}, {players} players: {mean:+.4} ± {margin:.4}; \
                         games with a strike {before} -> {after}"
                    ),
                );
            }
        }
    }

    /// A million games of each convention, shared among its player counts. An illegal move, a
    /// ledger that does not balance or a score above the solver's panics.
    fn million(&mut self) {
        const LEDGERS: u64 = 1_000;
        for entry in &self.entries {
            let counts = entry.players.clone().count() as u64;
            let games = MILLION.div_ceil(counts);
            for table in Table::all_of(entry) {
                table.scores(games);
                table.check_ledgers(LEDGERS);
            }
            let (games, ledgers) = (games * counts, LEDGERS * counts);
            println!(
                "{:14} {games} legal games, {ledgers} balanced ledgers",
                entry.name
            );
        }
    }

    fn allocation(&mut self) {
        for entry in self.entries.clone() {
            let count = |table| allocation::allocations(&table, 1_000, LOG_ROOM);
            let made: u64 = Table::all_of(entry).map(count).sum();
            let name = entry.name;
            self.check(
                made == 0,
                format_args!("{name:14} {made} allocations in 1,000 games at each player count"),
            );
        }
    }

    /// Games a second on one thread, dealing included.
    fn speed(&mut self) {
        for players in 2..=5 {
            let theirs = peer::hanabi_rs("cheat", players, 2_000);
            if let Some(theirs) = theirs {
                println!("{:14} {players} players: {theirs:7.0} games/s", "hanabi.rs");
            }
            for entry in self.entries.clone() {
                if !entry.players.contains(&players) {
                    continue;
                }
                let (name, ours) = (entry.name, our_speed(&Table::new(entry.name, players)));
                let target = SPEEDS.iter().find(|it| it.0 == name).map(|it| it.1);
                let ratio = theirs.map(|theirs| ours / theirs);
                let times = ratio.map_or(String::new(), |ratio| format!(", {ratio:.1} times"));
                self.check(
                    ratio
                        .zip(target)
                        .is_none_or(|(ratio, least)| ratio >= least),
                    format_args!("{name:14} {players} players: {ours:7.0} games/s{times}"),
                );
            }
        }
    }
}

fn our_speed(table: &Table) -> f64 {
    const GAMES: usize = 200;
    // Each round has new deals, so that the branch predictor cannot learn them.
    let (mut deals, mut log) = (0.., Vec::new());
    let round = || {
        for index in deals.by_ref().take(GAMES) {
            black_box(table.play(index, &mut log).score());
        }
    };
    GAMES as f64 / peer::best_seconds(50, round)
}

fn main() -> ExitCode {
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let (parts, names): (Vec<_>, Vec<_>) =
        words.partition(|word| PARTS.iter().any(|part| part.0 == word));
    let mut entries: Vec<_> = (names.iter())
        .map(|name| Entry::named(name).unwrap_or_else(|error| panic!("{error}")))
        .collect();
    if entries.is_empty() {
        entries.extend(Entry::all());
    }
    let mut bench = Bench { entries, misses: 0 };
    for (name, part) in PARTS {
        if parts.is_empty() || parts.iter().any(|word| word == name) {
            println!("\n{name}");
            part(&mut bench);
        }
    }
    ExitCode::from(u8::from(bench.misses > 0))
}
