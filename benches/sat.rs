//! Has a SAT solver confirm the exact best score of 1,000 unwinnable and 1,000 winnable positions.
//!
//! `cargo bench --features sat --bench sat`; `SAT_POSITIONS` sets another number of each.

#[path = "../tests/sat/encoding.rs"]
mod encoding;
#[path = "../tests/sat/formula.rs"]
mod formula;
#[path = "../tests/sat/survey.rs"]
mod survey;

use std::collections::BTreeMap;
use std::time::Instant;

use rayon::prelude::*;

/// The steps after which the SAT solver gives a question up. Another position then takes its place.
const EFFORT: u64 = 100_000;
/// The steps that it gets to find a line before it is shown the cards of the solver's.
const UNAIDED: u64 = 3_000;
/// The most cards left in the deck, in turn. The first means from the deal.
const DECKS: [usize; 7] = [usize::MAX, 25, 20, 15, 12, 8, 4];

fn main() {
    let wanted = std::env::var("SAT_POSITIONS").map_or(1000, |it| it.parse().expect("a number"));
    let tables = survey::tables();
    for (winnable, name) in [(false, "unwinnable"), (true, "winnable")] {
        let (started, mut tried, mut confirmed) = (Instant::now(), 0, 0);
        let mut tally = BTreeMap::<String, [usize; 3]>::new();
        while confirmed < wanted {
            assert!(
                tried < 2 * wanted,
                "the SAT solver settles too few: {tally:?}"
            );
            let batch = tried..tried + wanted - confirmed;
            let results = batch.into_par_iter().map(|seed| {
                let (rules, deck) = (&tables[seed % tables.len()], DECKS[seed % DECKS.len()]);
                let (position, solution) = survey::position(rules, seed as u64, deck, winnable);
                let stage = if position.turn() == 1 {
                    "from the deal"
                } else {
                    "mid-game"
                };
                let groups = [
                    format!("players: {}", rules.players()),
                    format!(
                        "reason: {}",
                        solution.reason.map_or("none", |it| it.kind.name())
                    ),
                    format!("stage: {stage}"),
                    format!("variant: {}", rules.variant().name()),
                ];
                (
                    groups,
                    survey::second_opinion(&position, &solution, EFFORT, UNAIDED),
                )
            });
            for (groups, verdict) in results.collect::<Vec<_>>() {
                let settled = verdict != survey::Verdict::GivenUp;
                (tried, confirmed) = (tried + 1, confirmed + usize::from(settled));
                for group in groups {
                    tally.entry(group).or_default()[verdict as usize] += 1;
                }
            }
        }
        let (open, time) = (tried - confirmed, started.elapsed());
        println!("{name}: {confirmed} confirmed, {open} given up, none contradicted, {time:.0?}");
        for (group, [unaided, guided, open]) in tally {
            println!("  {group:34} {unaided:4} unaided {guided:4} guided {open:4} given up");
        }
    }
}
