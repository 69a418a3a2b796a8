//! Fits milliner's weights from nothing, prints them as source, and plays them beside the committed
//! ones. `docs/milliner.md` has the method.
//!
//! ```sh
//! cargo run --release --features fit --example fit_milliner
//! ```

mod compare;
mod deals;
mod game;
mod knobs;
mod logistic;
mod search;
mod tables;
mod tempo;

use anyhow::Result;
use clap::Parser;
use hanahat::conventions::Recipe;
use hanahat::game::{Options, Rules, Variant};

use deals::Deals;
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
    /// The variants that one table must serve
    #[arg(long, value_delimiter = ',', default_value = "standard,rainbow")]
    variant: Vec<String>,
    /// The player counts that it must serve
    #[arg(long, value_delimiter = ',', default_value = "3,4,5")]
    players: Vec<usize>,
    /// The games of the search. The turns played out both ways grow in step
    #[arg(long, default_value_t = 6_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The deals of the comparison, for each variant and player count
    #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(2..))]
    held_out: u32,
    /// The seed of the deals and of the search
    #[arg(long, default_value_t = 12)]
    seed: u64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let recipe: Recipe = "milliner".parse()?;
    let mut cells = Vec::new();
    for name in &arguments.variant {
        for &players in &arguments.players {
            let rules = Rules::new(Variant::named(name)?, players, Options::DEFAULT)?;
            // Refuses the rules that milliner cannot play under.
            recipe.team(&rules)?;
            cells.push(rules);
        }
    }
    let refit = fit(Deals::for_fitting(&cells, arguments.seed), arguments.games);
    println!("{refit}");
    compare::print(&refit, &cells, arguments.seed, arguments.held_out);
    Ok(())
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
