//! Random deals: fixed for ever, and fair.

use std::collections::HashMap;

use hanahat::game::{Deal, Variant};

#[test]
fn a_seed_keeps_its_deals() {
    let pinned = include_str!("deals.txt")
        .lines()
        .filter(|it| !it.starts_with('#'));
    for line in pinned {
        let fields: Vec<_> = line.splitn(4, ' ').collect();
        let variant = Variant::named(fields[0]).unwrap();
        let (seed, index) = (fields[1].parse().unwrap(), fields[2].parse().unwrap());
        assert_eq!(Deal::random(&variant, seed, index).to_string(), fields[3]);
    }
}

#[test]
fn every_order_is_equally_likely() {
    const EXPECTED: u64 = 500;
    let variant = Variant::custom(1, &[1; 5]).unwrap();
    let mut counts = HashMap::new();
    for index in 0..120 * EXPECTED {
        *counts
            .entry(Deal::random(&variant, 3, index))
            .or_insert(0u64) += 1;
    }
    assert_eq!(counts.len(), 120);
    let squares: u64 = counts.values().map(|it| it.abs_diff(EXPECTED).pow(2)).sum();
    // Chi-squared with 119 degrees of freedom lies here 999 times in 1,000.
    assert!((74..=177).contains(&(squares / EXPECTED)), "{squares}");
}
