//! The search over the knobs, by simultaneous perturbation.
//!
//! A trial shifts every knob at random, and plays the same deals with that shift and its opposite.
//! The mean shift of the lost games is the slope of the log of the share lost, so every game tells
//! of every knob.

use rand_chacha::rand_core::Rng;

use crate::deals::{BATCH, Batch, Deals};
use crate::knobs::{self, Point};
use crate::tables::Tables;

/// The moves of the centre in one round.
const MOVES: usize = 10;
/// How far the centre moves for a slope of 1, and the most that one move takes a knob, in steps.
const GAIN: f64 = 4.0;
const LONGEST_MOVE: f64 = 0.5;

pub struct Search {
    /// Every place of the centre so far.
    path: Vec<Point>,
}

struct Trial {
    shift: Point,
    /// The games lost with the shift, and with its opposite.
    lost: [f64; 2],
}

impl Search {
    pub fn new() -> Self {
        Self {
            path: vec![Point::default()],
        }
    }

    pub fn centre(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    /// The mean centre of the last rounds, which has less noise than any one.
    pub fn mean_of_last(&self, rounds: usize) -> Point {
        let last = &self.path[self.path.len() - rounds * MOVES..];
        std::array::from_fn(|i| last.iter().map(|point| point[i]).sum::<f64>() / last.len() as f64)
    }

    /// One round. Leaves the knobs at the new centre, and returns the percentage of perfect games.
    pub fn run(&mut self, tables: &mut Tables, deals: &mut Deals, games: u64) -> f64 {
        let (mut all_lost, mut played) = (0.0, 0);
        for _ in 0..MOVES {
            let mut centre = self.centre();
            let pairs = games.div_ceil(2 * MOVES as u64);
            let trials = deals.map(pairs, |batch| trial(*tables, &centre, &batch));
            let lost: f64 = trials.iter().flat_map(|it| it.lost).sum();
            for (i, steps) in centre.iter_mut().enumerate() {
                let pull = |it: &Trial| it.shift[i] * (it.lost[0] - it.lost[1]);
                let slope = trials.iter().map(pull).sum::<f64>() / lost.max(1.0);
                *steps -= (GAIN * slope).clamp(-LONGEST_MOVE, LONGEST_MOVE);
            }
            knobs::confine(&mut centre);
            self.path.push(centre);
            all_lost += lost;
            played += 2 * BATCH * trials.len() as u64;
        }
        knobs::set(tables, &self.centre());
        100.0 * (1.0 - all_lost / played as f64)
    }
}

fn trial(mut tables: Tables, centre: &Point, batch: &Batch) -> Trial {
    let mut random = batch.random();
    // Uniform, with a variance of 1.
    let mut draw = || (f64::from(random.next_u32()) / f64::from(u32::MAX) - 0.5) * 12f64.sqrt();
    let shift: Point = std::array::from_fn(|_| draw());
    let lost = [1.0, -1.0].map(|sign| {
        let point = std::array::from_fn(|i| centre[i] + sign * shift[i]);
        knobs::set(&mut tables, &point);
        batch.wins(&tables).iter().filter(|&&won| !won).count() as f64
    });
    Trial { shift, lost }
}
