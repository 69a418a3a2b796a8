//! Fits milliner's weights from nothing, and plays them beside the committed ones. `docs/milliner.md`
//! has the method.
//!
//! ```sh
//! cargo run --release --features fit --example fit_milliner
//! cargo run --release --features fit --example fit_milliner -- --players 2
//! ```

mod compare;
mod deals;
mod game;
mod knobs;
mod logistic;
mod pair;
mod search;
mod tables;
mod tempo;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use hanahat::conventions::fit_milliner::pair::choice::PairWeights;
use hanahat::conventions::fit_milliner::pair::player::Pair;
use hanahat::conventions::fit_milliner::pair::weights::PAIR_WEIGHTS;
use hanahat::conventions::fit_milliner::tables_for;
use hanahat::conventions::{Recipe, Team, Without};
use hanahat::game::{Options, Position, Rules, Variant};

use deals::{Batch, Deals};
use search::Search;
use tables::Tables;
use tempo::Tempo;

/// Each round fits the terms of a discard, and then moves the other numbers.
const ROUNDS: usize = 10;
/// The rounds, at the end, whose search is averaged.
const SETTLED_ROUNDS: usize = 4;
/// The search's games for each deal that a round plays out both ways, and each that a last fit does.
const GAMES_PER_ROUND_DEAL: u64 = 600;
const GAMES_PER_LAST_DEAL: u64 = 40;

/// Fit milliner's weights from nothing. RAYON_NUM_THREADS sets the threads, which change no result.
#[derive(Parser)]
struct Arguments {
    /// The variants that one table must serve. For two players the first gets most games [default:
    /// standard,rainbow; for two players standard,six,rainbow,black]
    #[arg(long, value_delimiter = ',')]
    variant: Vec<String>,
    /// The player counts that it must serve: 2 alone, or any of 3 to 6
    #[arg(long, value_delimiter = ',', default_value = "3,4,5")]
    players: Vec<usize>,
    /// The games to learn from. The turns played out both ways grow in step [default: 6000000; for two
    /// players 600000]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Where the table of two players goes. The others are printed as source
    #[arg(long, default_value = "weights.bin")]
    out: PathBuf,
    /// The deals of the comparison, for each variant and player count
    #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(2..))]
    held_out: u32,
    /// The seed of the deals and of the search
    #[arg(long, default_value_t = 12)]
    seed: u64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let Arguments { seed, held_out, .. } = arguments;
    let is_pair = arguments.players == [2];
    ensure!(
        is_pair || !arguments.players.contains(&2),
        "two players have a table of their own: give --players 2 alone"
    );
    let names = match &arguments.variant[..] {
        [] if is_pair => vec!["standard", "six", "rainbow", "black"],
        [] => vec!["standard", "rainbow"],
        names => Vec::from_iter(names.iter().map(String::as_str)),
    };
    let recipe: Recipe = "milliner".parse()?;
    let mut cells = Vec::new();
    for name in names {
        for &players in &arguments.players {
            let rules = Rules::new(Variant::named(name)?, players, Options::DEFAULT)?;
            // Refuses the rules that milliner cannot play under.
            recipe.team(&rules)?;
            cells.push(rules);
        }
    }
    if is_pair {
        let out = &arguments.out;
        let (partial, failure) = (out.with_added_extension("partial"), || {
            format!("cannot write {}", out.display())
        });
        // Before the fit, which is too long to lose to a wrong path.
        std::fs::write(&partial, []).with_context(failure)?;
        let stored = pair::fit(&cells, arguments.games.unwrap_or(600_000), seed).into_bytes();
        (std::fs::write(&partial, &stored).and_then(|()| std::fs::rename(&partial, out)))
            .with_context(failure)?;
        let tables = [
            &*PAIR_WEIGHTS,
            Box::leak(Box::new(PairWeights::from_bytes(&stored))),
        ];
        compare::print(&cells, seed, held_out, |batch| {
            tables.map(|it| pair_wins(it, batch))
        });
    } else {
        let refit = fit(
            Deals::for_fitting(&cells, seed),
            arguments.games.unwrap_or(6_000_000),
        );
        println!("{refit}");
        compare::print(&cells, seed, held_out, |batch| {
            let (code, turn) = tables_for(batch.rules);
            [Tables { code, turn }, refit].map(|it| batch.wins(&it))
        });
    }
    Ok(())
}

fn pair_wins(weights: &'static PairWeights, batch: &Batch) -> Vec<bool> {
    let (team, mut log) = (Pair::new(weights, Without::NONE), Vec::new());
    let ends = batch.deals().map(|deal| {
        team.play(Position::new(batch.rules, &deal), &mut log)
            .expect("milliner moves legally")
    });
    ends.map(|end| end.score() == batch.rules.variant().max_score())
        .collect()
}

fn fit(mut deals: Deals, games: u64) -> Tables {
    let (mut tables, mut search, mut tempo) = (Tables::default(), Search::new(), Tempo::default());
    knobs::set(&mut tables, &search.centre());
    for round in 1..=ROUNDS {
        let turns = tempo.refit(
            &mut tables,
            &mut deals,
            games.div_ceil(GAMES_PER_ROUND_DEAL),
        );
        let won = search.run(&mut tables, &mut deals, games.div_ceil(ROUNDS as u64));
        eprintln!("round {round}: {turns} telling turns, {won:.2}% of the trials perfect");
    }
    knobs::set(&mut tables, &search.mean_of_last(SETTLED_ROUNDS));
    // Twice, so that no turn is left from the numbers before these.
    for _ in 0..2 {
        let turns = tempo.refit(&mut tables, &mut deals, games.div_ceil(GAMES_PER_LAST_DEAL));
        eprintln!("last fit: {turns} telling turns");
    }
    tables
}
