//! The verifier at full scale: `cargo bench --bench verify [-- proofs|enumeration]`.
//!
//! Each full proof on the 60-card deck must take under a minute and 1 GB. Then the comparisons with
//! plain enumeration run on larger decks than the tests use.

#[path = "support/memory.rs"]
mod memory;
#[path = "../tests/verify/plain.rs"]
mod plain;
#[path = "../tests/verify/random.rs"]
mod random;
#[path = "../tests/verify/small.rs"]
mod small;
#[path = "../tests/verify/spec.rs"]
mod spec;

use std::time::{Duration, Instant};

use hanahat::conventions::Recipe;
use hanahat::game::{Rules, Variant};
use hanahat::verify::{Status, Verifier};

const PROOFS: [(&str, &[usize]); 6] = [
    ("mod20", &[3, 4, 5]),
    ("mod20:repair=true", &[3, 4, 5]),
    ("modbot", &[3, 4, 5]),
    ("mod30", &[4, 5]),
    ("cox-recommend", &[5]),
    ("hgroup", &[3, 4, 5]),
];

fn prove(name: &str, players: usize, empty_clues: bool) -> Duration {
    let recipe: Recipe = name.parse().unwrap();
    let mut options = recipe.entry().options;
    options.empty_clues = empty_clues;
    let rules = Rules::new(Variant::named("rainbow").unwrap(), players, options).unwrap();
    let verifier = Verifier::of(&recipe, &rules).unwrap().unwrap();
    let start = Instant::now();
    let checked = verifier.everywhere();
    let time = start.elapsed();
    let exact = plain::findings(&checked).all(|it| it.odds.is_some_and(|odds| odds.exact));
    let odds = if exact { "counted" } else { "sampled" };
    println!("{name:18} {players} players, empty clues {empty_clues:5}: {time:6.2?}, odds {odds}");
    assert!(plain::findings(&checked).all(|it| it.status != Status::Undecided));
    plain::assert_replays(&verifier, &checked);
    time
}

fn proofs() {
    let mut longest = Duration::ZERO;
    for (name, counts) in PROOFS {
        for &players in counts {
            for empty_clues in [true, false] {
                longest = longest.max(prove(name, players, empty_clues));
            }
        }
    }
    if let Some(megabytes) = memory::peak_megabytes(std::process::id()) {
        println!("peak memory: {megabytes:.0} MB");
        assert!(megabytes < 1e3);
    }
    assert!(longest < Duration::from_secs(60));
}

/// Says what it compares before it starts, since that may take a minute.
fn compare(codes: &str, check: impl FnOnce()) {
    println!("{codes}, against plain enumeration:");
    let start = Instant::now();
    check();
    println!("  equal, in {:.1?}", start.elapsed());
}

fn enumeration() {
    compare("the built-in codes", || {
        small::check_built_in_codes(
            &[(2, &[3, 2, 1], 3, 2), (1, &[3, 2, 2, 2], 4, 2)],
            &[
                (5, &[3, 2, 2, 2, 1], 3, 2),
                (2, &[3, 2, 2], 5, 2),
                (2, &[3, 2, 2], 3, 4),
            ],
        );
    });
    compare("3,000 random codes on tiny decks", || {
        random::check_random_codes(random::TINY, 3_000, 2);
    });
    compare("100 random codes on decks of 10 and 12 cards", || {
        random::check_random_codes(&[(2, &[3, 2, 1], 3, 2), (2, &[3, 2], 4, 2)], 100, 3);
    });
}

fn main() {
    let named = |part: &str| std::env::args().any(|word| word == part);
    if named("proofs") || !named("enumeration") {
        proofs();
    }
    if named("enumeration") || !named("proofs") {
        enumeration();
    }
}
