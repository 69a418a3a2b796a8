//! The refit beside the committed weights, on the same held-out deals.

use hanahat::game::Rules;
use rayon::prelude::*;

use crate::deals::{BATCH, Batch};

/// Prints a row for each cell and one for all, from the first `count` deals of `seed`. `wins` tells
/// which deals the committed weights win, and which the refit.
pub fn print(
    cells: &[Rules],
    seed: u64,
    count: u32,
    wins: impl Fn(&Batch) -> [Vec<bool>; 2] + Sync,
) {
    println!("| Deck | Players | Committed | Refit | Difference, with its 95% interval |");
    println!("|---|--:|--:|--:|--:|");
    let (count, mut all) = (u64::from(count), Vec::new());
    for rules in cells {
        let play = |number| {
            let indexes = number * BATCH..count.min((number + 1) * BATCH);
            let batch = Batch {
                rules,
                seed,
                indexes,
            };
            let [committed, refit] = wins(&batch);
            committed.into_iter().zip(refit)
        };
        let numbers = (0..count.div_ceil(BATCH)).into_par_iter();
        let pairs: Vec<_> = numbers.flat_map_iter(play).collect();
        let (name, players) = (rules.variant().name(), rules.players());
        println!("| `{name}` | {players} | {} |", figures(&pairs));
        all.extend(pairs);
    }
    println!("| All | | {} |", figures(&all));
}

/// The two shares of perfect games, and their paired difference.
fn figures(pairs: &[(bool, bool)]) -> String {
    let deals = pairs.len() as f64;
    let share = |is: fn(&&(bool, bool)) -> bool| pairs.iter().filter(is).count() as f64 / deals;
    let (committed, refit) = (share(|it| it.0), share(|it| it.1));
    let difference = refit - committed;
    let variance = (share(|it| it.0 != it.1) - difference.powi(2)) / (deals - 1.0);
    let [committed, refit, difference, reach] =
        [committed, refit, difference, 1.96 * variance.sqrt()].map(|it| 100.0 * it);
    format!("{committed:.2}% | {refit:.2}% | {difference:+.3} ± {reach:.3}")
}
