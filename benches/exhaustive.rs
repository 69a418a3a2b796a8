//! Counts all 20,432,412,000 deals of a 15-card deck, and has the solver confirm the shares on a
//! sample of ten million.

use std::time::Instant;

use hanahat::analysis::Exhaustive;
use hanahat::game::{Deal, Options, Position, Rules, Variant};
use hanahat::solver::Solver;
use rayon::prelude::*;

const SAMPLE: u64 = 10_000_000;

fn main() -> anyhow::Result<()> {
    let mut options = Options::default();
    options.hand_size = Some(2);
    let rules = Rules::new(Variant::custom(3, &[2, 2, 1])?, 2, options)?;
    let started = Instant::now();
    let histogram = Exhaustive::new(&rules)?.histogram(|_| ());
    let (deals, threads) = (histogram.iter().sum::<u64>(), rayon::current_num_threads());
    println!(
        "{rules}\n{deals} deals in {:.1?} on {threads} threads",
        started.elapsed()
    );
    assert_eq!(deals, 20_432_412_000);

    let sample = (0..SAMPLE)
        .into_par_iter()
        .map_init(Solver::new, |solver, index| {
            let deal = Deal::random(rules.variant(), 0, index);
            solver.score(&Position::new(&rules, &deal)).best
        });
    let sample: Vec<u8> = sample.collect();
    println!("score        deals   expected  sampled  standard errors");
    for (score, &count) in (0..).zip(&histogram) {
        let share = count as f64 / deals as f64;
        let expected = share * SAMPLE as f64;
        let sampled = sample.iter().filter(|&&best| best == score).count();
        if count > 0 || sampled > 0 {
            let errors = (sampled as f64 - expected) / (expected * (1.0 - share)).sqrt();
            println!("{score:5} {count:12} {expected:10.1} {sampled:8} {errors:+16.2}");
            assert!(errors.abs() < 4.0, "the sample contradicts the count");
        }
    }
    Ok(())
}
