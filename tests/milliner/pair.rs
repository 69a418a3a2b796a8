//! The numbers of two players, beside plain ways to get them.

use hanahat::conventions::fit_milliner::pair::belief::copies_left;
use hanahat::conventions::fit_milliner::pair::choice::PairWeights;
use hanahat::conventions::fit_milliner::pair::faces::{ByFace, TRAITS, Traits};
use hanahat::conventions::fit_milliner::pair::lanes::Lanes;
use hanahat::conventions::fit_milliner::pair::layers::{Net, Units};
use hanahat::conventions::fit_milliner::pair::player::Pair;
use hanahat::conventions::fit_milliner::pair::weights::PAIR_WEIGHTS;
use hanahat::conventions::{Convention, Player, Team, Without};
use hanahat::game::{Card, Deal, Options, Position, Rules, Variant};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::pair_fitter::{self, slope};

fn rules(name: &str) -> Rules {
    Rules::new(Variant::named(name).unwrap(), 2, Options::DEFAULT).unwrap()
}

/// Numbers from -1 to 1, a third of them zero.
fn fill(numbers: &mut [f32], random: &mut ChaCha8Rng) {
    numbers.fill_with(|| match random.next_u32() {
        it if it % 3 == 0 => 0.0,
        it => it as f32 / (1u32 << 31) as f32 - 1.0,
    });
}

type Small = Net<2, 1, 1>;
const INPUTS: usize = 150;

fn small(seed: u64) -> (Small, Lanes<10>) {
    let (mut net, mut terms, mut random) = (
        Small::new(0, INPUTS),
        Lanes::ZERO,
        ChaCha8Rng::seed_from_u64(seed),
    );
    net.layers()
        .into_iter()
        .for_each(|it| fill(it.0, &mut random));
    fill(&mut terms[..INPUTS], &mut random);
    (net, terms)
}

/// The outputs, one number at a time.
fn plain(net: &mut Small, terms: &[f32]) -> Vec<f64> {
    let mut units = Vec::from_iter(terms.iter().map(|&it| f64::from(it)));
    for (layer, (weights, width)) in net.layers().into_iter().enumerate().skip(1) {
        let sum = |to: usize| {
            weights
                .chunks(width)
                .zip(&units)
                .map(|(row, it)| f64::from(row[to]) * it)
                .sum()
        };
        units = (0..width).map(sum).collect();
        if layer < 3 {
            units.iter_mut().for_each(|it| *it = it.max(0.0));
            units[0] = 1.0;
        }
    }
    units
}

#[test]
fn the_vectors_give_the_sums_of_plain_loops() {
    for seed in 0..20 {
        let ((mut net, terms), mut units) = (small(seed), Units::BLANK);
        net.run(&Lanes::ZERO, &terms, &mut units);
        for (&quick, slow) in units.out.iter().zip(plain(&mut net, &terms)) {
            assert!(
                (f64::from(quick) - slow).abs() < 1e-3,
                "{seed}: {quick} {slow}"
            );
        }
        assert!((terms.sum() - terms.iter().sum::<f32>()).abs() < 1e-4);
    }
}

#[test]
fn the_fitters_slopes_are_those_of_a_small_nudge() {
    let ((mut net, terms), mut units, mut slopes) = (small(1), Units::BLANK, Small::new(0, INPUTS));
    net.run(&Lanes::ZERO, &terms, &mut units);
    slope::back(&net, &mut slopes, (&terms, &units), &[1.0]);
    let mut moved = 0;
    for (layer, (slopes, _)) in slopes.layers().into_iter().enumerate() {
        for (place, &slope) in slopes.iter().enumerate().step_by(7) {
            let mut nudged = net.clone();
            nudged.layers()[layer].0[place] += 1e-4;
            let found = (plain(&mut nudged, &terms)[0] - plain(&mut net, &terms)[0]) / 1e-4;
            assert!(
                (found - f64::from(slope)).abs() < 0.02,
                "{layer} {place}: {found} {slope}"
            );
            moved += u32::from(slope.abs() > 0.1);
        }
    }
    assert!(moved > 50, "{moved}");
}

#[test]
fn traits_are_weighed_as_face_by_face() {
    let (rules, mut random) = (rules("black"), ChaCha8Rng::seed_from_u64(2));
    let position = Position::new(&rules, &Deal::random(rules.variant(), 0, 0));
    let traits = Traits::new(&position, ByFace::all(0.25));
    let (mut worth, mut chances) = ([0.0; TRAITS], ByFace::ZERO);
    fill(&mut worth, &mut random);
    fill(&mut chances, &mut random);
    let faces = || rules.variant().faces().iter();
    for card in faces() {
        let sum: f32 = (0..TRAITS)
            .map(|it| worth[it] * traits.faces[it][card.index()])
            .sum();
        assert!(
            (traits.factors(&worth)[card.index()].ln() - sum).abs() < 0.05,
            "{card:?}"
        );
    }
    for (place, mean) in traits.mean(&chances).iter().enumerate() {
        let term = |card: Card| chances[card.index()] * traits.faces[place][card.index()];
        assert!((faces().map(term).sum::<f32>() - mean).abs() < 1e-4);
    }
}

#[test]
fn a_card_that_is_surely_the_last_copy_leaves_next_to_none() {
    let (mut sure, mut either) = (ByFace::ZERO, ByFace::ZERO);
    (sure[0], either[0], either[1]) = (1.0, 1.0, 1.0);
    let left = copies_left(&[either, sure], either);
    assert!((either * left[0]).shares()[1] > 0.98);
}

#[test]
fn both_seats_hold_the_same_belief_to_the_bit() {
    let pair = Pair::new(&PAIR_WEIGHTS, Without::NONE);
    for name in crate::DECKS {
        let rules = rules(name);
        for index in 0..5 {
            let mut position = Position::new(&rules, &Deal::random(rules.variant(), 3, index));
            let mut minds = Vec::from_iter(rules.seats().map(|it| pair.player(&rules, it)));
            while !position.is_over() {
                let (mover, before) = (position.mover(), position);
                let action = minds[mover.index()].act(&before.view(mover)).action;
                let event = position.apply(action).unwrap();
                rules
                    .seats()
                    .zip(&mut minds)
                    .for_each(|(seat, mind)| mind.observe(&before.view(seat), &event));
                assert!(
                    minds[0].belief == minds[1].belief,
                    "{name} {index} {}",
                    before.turn()
                );
            }
        }
    }
}

#[test]
fn a_fit_is_the_same_on_any_number_of_threads_and_can_be_played() {
    let cells = [rules("standard")];
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| pair_fitter::fit(&cells, 12, 5).into_bytes())
    });
    assert!(one == two && one != pair_fitter::fit(&cells, 4, 5).into_bytes());
    assert!(PairWeights::from_bytes(&one).into_bytes() == one);
    assert_eq!(
        one.len(),
        include_bytes!("../../src/conventions/milliner/pair/weights.bin").len()
    );
    let team = Pair::new(
        Box::leak(Box::new(PairWeights::from_bytes(&one))),
        Without::NONE,
    );
    let start = Position::new(&cells[0], &Deal::random(cells[0].variant(), 0, 0));
    assert!(team.play(start, &mut Vec::new()).unwrap().is_over());
}
