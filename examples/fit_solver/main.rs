//! Fits the solver's weights from zero, prints their tables, and measures them beside the committed
//! ones on other deals.
//!
//! ```sh
//! cargo run --release --features fit --example fit_solver [-- SEED]
//! ```

mod compare;
mod descent;
mod table;

use std::ops::Range;

use hanahat::game::{Deal, Options, Position, Rules, Variant};
use hanahat::solver::fit::{Evaluation, Order};
use hanahat::solver::{Solution, Solver};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rayon::prelude::*;

use compare::Ratio;
use descent::Descent;
use table::Table;

/// The deals of each variant and number of players: those to fit on, and those held out.
const TRAINING: Range<u64> = 0..50_000;
const HELD_OUT: Range<u64> = 1_000_000..1_020_000;
const HELD_OUT_BUDGET: u64 = 1_000_000;

/// The move order is fitted roughly with no beam to help it, and finely once there is one.
const ROUGH_ORDER: Descent = Descent {
    steps: 200,
    batch: 250,
    nudge: 12.0,
    rate: 4.0,
    budget: 1_000,
};
const BEAM: Descent = Descent {
    steps: 250,
    batch: 100,
    nudge: 20.0,
    rate: 8.0,
    budget: 30_000,
};
const FINE_ORDER: Descent = Descent {
    steps: 300,
    batch: 1_500,
    nudge: 10.0,
    rate: 2.5,
    budget: 10_000,
};

/// A deal is hard if it takes more nodes than this, about where the first beam starts.
const HARD: u64 = 2_000;
/// The attempts whose beams are fitted, with their widths.
const BEAMS: [(u32, u64); 3] = [(2, 4), (3, 8), (4, 16)];

type Weights = (Order, Evaluation);

fn deals(tables: &[Rules], seed: u64, indices: Range<u64>) -> Vec<Position<'_>> {
    let deal =
        |rules, index| Position::new(rules, &Deal::random(Rules::variant(rules), seed, index));
    let at_each_table = |index| tables.iter().map(move |rules| deal(rules, index));
    indices.flat_map(at_each_table).collect()
}

fn solve(deals: &[Position], (order, evaluation): Weights, budget: u64) -> Vec<Solution> {
    let solver = || {
        let mut solver = Solver::with_budget(budget);
        solver.set_weights(order, evaluation);
        solver
    };
    deals.par_iter().map_init(solver, Solver::score).collect()
}

/// The deals whose solutions pass a test.
fn select<'r>(
    deals: &[Position<'r>],
    weights: Weights,
    budget: u64,
    keep: impl Fn(&Solution) -> bool,
) -> Vec<Position<'r>> {
    let solved = deals.iter().zip(solve(deals, weights, budget));
    solved
        .filter_map(|(&deal, solution)| keep(&solution).then_some(deal))
        .collect()
}

/// Lowers the nodes. Their square root tames the heavy tail.
fn fit_order(
    descent: &Descent,
    order: &mut [f64],
    evaluation: Evaluation,
    deals: &[Position],
    random: &mut ChaCha8Rng,
) {
    eprintln!("Fitting the move order on {} deals", deals.len());
    let nodes = |solver: &mut Solver, order: &[f64], deal: &Position| {
        solver.set_weights(Order::of(order), evaluation);
        (solver.score(deal).nodes.min(descent.budget) as f64).sqrt()
    };
    descent.run(order, &Order::units(), deals, random, nodes);
}

/// Lowers the number of ever wider beams that fail before one finds a line.
fn fit_evaluation(
    evaluation: &mut [f64],
    order: Order,
    deals: &[Position],
    random: &mut ChaCha8Rng,
) {
    eprintln!("Fitting the beam's evaluation on {} deals", deals.len());
    let failures = |solver: &mut Solver, evaluation: &[f64], deal: &Position| {
        solver.set_weights(order, Evaluation::of(evaluation));
        let fails = |&&(attempt, width): &&_| !solver.beam_wins(deal, attempt, width);
        BEAMS.iter().take_while(fails).count() as f64
    };
    BEAM.run(evaluation, &Evaluation::units(), deals, random, failures);
}

/// No committed weight has a part in this, not even in choosing the deals.
fn fit(deals: &[Position], random: &mut ChaCha8Rng) -> Weights {
    let mut order = vec![0.0; Order::units().len()];
    let mut evaluation = vec![0.0; Evaluation::units().len()];
    let zero = (Order::of(&order), Evaluation::of(&evaluation));
    let searched = select(deals, zero, 1, |it| it.nodes > 0);
    fit_order(&ROUGH_ORDER, &mut order, zero.1, &searched, random);

    let rough = Order::of(&order);
    let is_hard_win = |it: &Solution| it.nodes > HARD && it.best == it.max;
    let hard = select(&searched, (rough, zero.1), BEAM.budget, is_hard_win);
    fit_evaluation(&mut evaluation, rough, &hard, random);

    let evaluation = Evaluation::of(&evaluation);
    fit_order(&FINE_ORDER, &mut order, evaluation, &searched, random);
    (Order::of(&order), evaluation)
}

fn measure(deals: &[Position], (order, evaluation): Weights) {
    let committed = (Order::COMMITTED, Evaluation::COMMITTED);
    let theirs = solve(deals, committed, HELD_OUT_BUDGET);
    let nodes = |solutions: &[Solution]| Vec::from_iter(solutions.iter().map(|it| it.nodes as f64));
    println!(
        "{} held-out deals. Costs are multiples of the committed weights', with 95% intervals.",
        deals.len()
    );
    println!(
        "{:<12}{:>14}{:>18}{:>18}{:>6}",
        "Weights", "Nodes a deal", "Nodes", "Their roots", "Open"
    );
    let row = |name: &str, ours: &[Solution]| {
        let contradicts = |(a, b): (&Solution, &Solution)| a.best > b.upper || b.best > a.upper;
        assert!(
            !ours.iter().zip(&theirs).any(contradicts),
            "a score changed"
        );
        let open = ours.iter().filter(|it| !it.proven()).count();
        let nodes = [nodes(ours), nodes(&theirs)];
        let roots = nodes
            .each_ref()
            .map(|all| Vec::from_iter(all.iter().map(|it| it.sqrt())));
        let mean = nodes[0].iter().sum::<f64>() / deals.len() as f64;
        let [nodes, roots] = [nodes, roots].map(|[ours, theirs]| Ratio::new(&ours, &theirs));
        println!("{name:<12}{mean:>14.1}{nodes:>18}{roots:>18}{open:>6}");
    };
    row("Committed", &theirs);
    for (name, weights) in [
        ("Order", (order, committed.1)),
        ("Evaluation", (committed.0, evaluation)),
        ("Both", (order, evaluation)),
    ] {
        row(name, &solve(deals, weights, HELD_OUT_BUDGET));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |word| word.parse())?;
    let mut tables = Vec::new();
    for name in ["standard", "six", "black"] {
        for players in 2..=6 {
            tables.push(Rules::new(
                Variant::named(name)?,
                players,
                Options::default(),
            )?);
        }
    }
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let (order, evaluation) = fit(&deals(&tables, seed, TRAINING), random);
    println!("{}\n{}", order.source(), evaluation.source());
    measure(&deals(&tables, seed, HELD_OUT), (order, evaluation));
    Ok(())
}
