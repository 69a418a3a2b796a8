//! The strategies of Cox et al. on the very deals of their simulator, HanSim (rjtobin/HanSim at
//! 24f0871), against the totals that it gives.

use hanahat::game::{Card, Deal, Position, Rank, Suit, Variant};
use rayon::prelude::*;

use crate::games::Table;
use crate::published::with_strikes;

/// HanSim shuffles each sorted deck with one stream of `drand48`, seeded with 100.
fn deals(variant: &Variant, count: usize) -> Vec<Deal> {
    let mut state: u64 = 100 << 16 | 0x330E;
    let suit =
        |suit| [1, 1, 1, 2, 2, 3, 3, 4, 4, 5].map(|it| Card::new(Suit::new(suit), Rank::new(it)));
    let deal = |_| {
        let mut cards: Vec<_> = (0..5).flat_map(suit).collect();
        for place in (0..cards.len()).rev() {
            state = state.wrapping_mul(0x5_DEEC_E66D).wrapping_add(11) % (1 << 48);
            cards.swap(place, ((state * (place as u64 + 1)) >> 48) as usize);
        }
        Deal::new(variant, &cards).unwrap()
    };
    (0..count).map(deal).collect()
}

/// The mean, and the percentage of perfect games.
fn summary(table: &Table, games: usize) -> String {
    let score = |log: &mut _, deal: &Deal| {
        let start = Position::new(&table.rules, deal);
        table.team.play(start, log).unwrap().score()
    };
    let deals = deals(table.rules.variant(), games);
    let scores: Vec<_> = deals.par_iter().map_init(Vec::new, score).collect();
    let total: f64 = scores.iter().copied().map(f64::from).sum();
    let perfect = scores.iter().filter(|&&score| score == 25).count();
    let games = games as f64;
    format!(
        "{:.4} {:.2}%",
        total / games,
        100.0 * perfect as f64 / games
    )
}

#[test]
fn cox_info_scores_as_hansim_does() {
    assert_eq!(summary(&Table::new("cox-info", 5), 1_000), "24.6570 75.10%");
}

#[test]
fn cox_recommend_scores_as_hansim_does() {
    let table = with_strikes("cox-recommend", 5, 4);
    assert_eq!(summary(&table, 100_000), "22.9976 16.29%");
}
