//! Fits the weights of two players by self-play, from random numbers.

mod adam;
mod critic;
mod lesson;
pub mod slope;

use hanahat::conventions::fit_milliner::pair::choice::PairWeights;
use hanahat::game::{Deal, Position, Rules};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rayon::prelude::*;

use adam::Adam;
use lesson::{Model, Pupil, Stage, uniform};

/// A step learns from so many parts of so many games. Threads share the parts, whose number is fixed so
/// that the threads change no result.
const PARTS: u64 = 2;
const PART_GAMES: u64 = 2;
/// The first games are all on the first deck, since a convention forms sooner on one.
const FIRST_GAMES: u64 = 40_000;
/// Of the later ones, each other deck gets one in so many.
const OTHER_DECK: u64 = 12;
/// The first deal. Those before are held out.
const FIRST_DEAL: u64 = 1 << 32;
/// The lines of progress.
const REPORTS: u64 = 40;

/// The numbers of the fit after `age` games, with the share `left` of it to go.
fn stage(age: f32, left: f32) -> Stage {
    let fade = 1.0 / (1.0 + age / 25_000.0).sqrt();
    Stage {
        rate: 1e-3 * fade * (age / 800.0).min(1.0) * (1.5 * left).min(1.0),
        heat: 0.007 * fade * (1.0 + 3000.0 / (age + 100.0)),
        severity: 0.3 * (age / 15_000.0).min(1.0).powi(2),
    }
}

fn random_model(seed: u64) -> Model {
    let (mut model, mut random) = (Model::default(), ChaCha8Rng::seed_from_u64(seed));
    for (weights, width) in model.layers() {
        let reach = (3.0 * width as f32 / weights.len() as f32).sqrt();
        weights.fill_with(|| reach * (2.0 * uniform(&mut random) - 1.0));
    }
    // So that at first a move says little, and all seem alike.
    for (weights, _) in model.last_layers() {
        weights.iter_mut().for_each(|it| *it *= 0.1);
    }
    model
}

/// The weights that serve these tables, above all the first.
pub fn fit(cells: &[Rules], games: u64, seed: u64) -> PairWeights {
    let (mut model, mut adam) = (random_model(seed), Adam::default());
    let mut pupils = [(); PARTS as usize].map(|()| Pupil::default());
    let steps = games.div_ceil(PARTS * PART_GAMES);
    for step in 0..steps {
        let stage = stage(
            (step * PARTS * PART_GAMES) as f32,
            1.0 - step as f32 / steps as f32,
        );
        pupils.par_iter_mut().enumerate().for_each(|(part, pupil)| {
            let first = (step * PARTS + part as u64) * PART_GAMES;
            for game in first..first + PART_GAMES {
                let other = cells
                    .get((game % OTHER_DECK) as usize)
                    .filter(|_| game >= FIRST_GAMES);
                let rules = other.unwrap_or(&cells[0]);
                let deal = Deal::random(rules.variant(), seed, FIRST_DEAL + game);
                let mut random = ChaCha8Rng::seed_from_u64(!seed);
                random.set_stream(game);
                pupil.play(&model, Position::new(rules, &deal), &stage, &mut random);
            }
        });
        adam.step(
            &mut model,
            pupils.each_mut().map(|it| &mut it.slopes),
            stage.rate,
        );
        if (step + 1) % steps.div_ceil(REPORTS) == 0 {
            let won: u32 = pupils
                .iter_mut()
                .map(|it| std::mem::take(&mut it.won))
                .sum();
            let share =
                100.0 * f64::from(won) / (steps.div_ceil(REPORTS) * PARTS * PART_GAMES) as f64;
            eprintln!(
                "{} games: {share:.1}% of the latest perfect",
                (step + 1) * PARTS * PART_GAMES
            );
        }
    }
    model.player
}
