//! The deals of a fit: none is used twice, and none is held out.

use std::ops::Range;

use hanahat::game::{Deal, Rules};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rayon::prelude::*;

use crate::game::Game;
use crate::tables::Tables;

/// The deals of a batch. Enough that setting up its players takes little of the time.
pub const BATCH: u64 = 16;

pub struct Deals<'a> {
    cells: &'a [Rules],
    seed: u64,
    next_batch: u64,
}

/// Some deals under one set of rules.
pub struct Batch<'a> {
    pub rules: &'a Rules,
    pub seed: u64,
    pub indexes: Range<u64>,
}

impl<'a> Deals<'a> {
    /// The deals of `seed` from 2^32 on. Those before are held out.
    pub fn for_fitting(cells: &'a [Rules], seed: u64) -> Self {
        let next_batch = (1 << 32) / BATCH;
        Self {
            cells,
            seed,
            next_batch,
        }
    }

    /// Works on at least `count` new deals. Batches take the cells in turn, and the results come in
    /// their order whatever the threads.
    pub fn map<R: Send>(&mut self, count: u64, work: impl Fn(Batch) -> R + Sync) -> Vec<R> {
        let first = self.next_batch;
        self.next_batch += count.div_ceil(BATCH);
        let batch = |number: u64| Batch {
            rules: &self.cells[(number % self.cells.len() as u64) as usize],
            seed: self.seed,
            indexes: number * BATCH..(number + 1) * BATCH,
        };
        let numbers = (first..self.next_batch).into_par_iter();
        numbers.map(|number| work(batch(number))).collect()
    }
}

impl Batch<'_> {
    pub fn deals(&self) -> impl Iterator<Item = Deal> {
        (self.indexes.clone()).map(|index| Deal::random(self.rules.variant(), self.seed, index))
    }

    /// Whether these weights reach a perfect score, on each deal.
    pub fn wins(&self, tables: &Tables) -> Vec<bool> {
        let milliner = tables.milliner(self.rules);
        let wins = |deal| Game::new(&milliner, self.rules, &deal).wins(&tables.turn);
        self.deals().map(wins).collect()
    }

    /// Random numbers of the batch's own.
    pub fn random(&self) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(self.indexes.start);
        random
    }
}
