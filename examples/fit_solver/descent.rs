//! Gradient descent on a cost that has no gradient: simultaneous perturbation, with Adam's steps.
//!
//! Each sample nudges every weight up or down at random, and solves one deal with that nudge and
//! with its opposite. Only arithmetic that IEEE 754 fixes is used, and sums go in a fixed order, so
//! the result is the same on any machine and any number of threads.

use hanahat::game::Position;
use hanahat::solver::Solver;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;
use rayon::prelude::*;

pub struct Descent {
    pub steps: usize,
    /// The samples of one step.
    pub batch: usize,
    /// The size of a nudge, and of the first steps, in each weight's own unit.
    pub nudge: f64,
    pub rate: f64,
    /// The solver's budget.
    pub budget: u64,
}

/// How much of the running means of the slope, and of its square, each step keeps.
const MOMENTUM: f64 = 0.8;
const MEMORY: f64 = 0.98;

impl Descent {
    /// Moves `weights` to lower the mean cost of the deals. The steps shrink to nothing.
    pub fn run(
        &self,
        weights: &mut [f64],
        units: &[f64],
        deals: &[Position],
        random: &mut ChaCha8Rng,
        cost: impl Fn(&mut Solver, &[f64], &Position) -> f64 + Sync,
    ) {
        assert!(weights.len() <= 64, "a sample has 64 signs");
        let sign = |signs: u64, index: usize| if signs >> index & 1 == 0 { 1.0 } else { -1.0 };
        let (mut means, mut seen) = (vec![(0.0, 0.0); weights.len()], 0.0);
        for step in 0..self.steps {
            let mut draw = || (random.next_u64() % deals.len() as u64, random.next_u64());
            let samples: Vec<_> = (0..self.batch).map(|_| draw()).collect();
            let rise = |solver: &mut Solver, &(deal, signs): &(u64, u64)| {
                let [up, down] = [self.nudge, -self.nudge].map(|nudge| {
                    let nudged = |i: usize| weights[i] + nudge * units[i] * sign(signs, i);
                    let nudged: Vec<_> = (0..weights.len()).map(nudged).collect();
                    cost(solver, &nudged, &deals[deal as usize])
                });
                (up - down, signs)
            };
            let solver = || Solver::with_budget(self.budget);
            let rises: Vec<_> = samples.par_iter().map_init(solver, rise).collect();

            let rate = self.rate * (1.0 - step as f64 / self.steps as f64);
            seen += (1.0 - MEMORY) * (1.0 - seen);
            for (i, (mean, square)) in means.iter_mut().enumerate() {
                let slope: f64 = rises.iter().map(|&(by, signs)| by * sign(signs, i)).sum();
                *mean += (1.0 - MOMENTUM) * (slope - *mean);
                *square += (1.0 - MEMORY) * (slope * slope - *square);
                if *square > 0.0 {
                    weights[i] -= rate * units[i] * *mean / f64::sqrt(*square / seen);
                }
            }
        }
    }
}
