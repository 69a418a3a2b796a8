//! The numbers that the search moves: where each starts, and how far a step takes it.

use crate::tables::{Tables, rounded};

/// How many steps each knob is from its start.
pub type Point = [f64; KNOBS.len()];

/// A number's scale. Each starts where it says nothing: a term at 0, a factor or a cap at 1, and a
/// threshold of chance at a half.
#[derive(Clone, Copy)]
enum Scale {
    /// From the first number, by steps of the second, and not below 0.
    Plain(f64, f64),
    /// From 0, by steps of 1 either way.
    Signed,
    /// From 1, by doubling or halving.
    Factor,
    /// As `Plain`, for the root of a cost, since costs are weighed by their roots.
    Root(f64, f64),
}
use Scale::{Factor, Plain, Root, Signed};

const CHANCE: Scale = Plain(0.5, 0.12);

type Knob = (Scale, fn(&mut Tables, f32));

const KNOBS: [Knob; 25] = [
    (Plain(0.0, 0.6), |t, it| t.code.silence_reach = whole(it)),
    (Plain(0.0, 7.0), |t, it| t.code.order_deck = whole(it)),
    (Plain(0.0, 7.0), |t, it| t.code.twins_deck = whole(it)),
    (Factor, |t, it| t.code.trash_doubt = it),
    (Factor, |t, it| t.code.base_doubt = it),
    (CHANCE, |t, it| t.code.spare_chance = it),
    (Factor, |t, it| t.code.frontier_worth = it),
    (Plain(0.0, 0.7), |t, it| t.code.second_worth = it),
    (Factor, |t, it| t.code.coming_worth = it),
    (CHANCE, |t, it| t.code.frontier_cut = it),
    (CHANCE, |t, it| t.code.spare_cut = it),
    (Signed, |t, it| t.turn.follower = it),
    (Signed, |t, it| t.turn.own_follower = it),
    (Signed, |t, it| t.turn.held_elsewhere = it),
    (Root(0.0, 0.025), |t, it| t.turn.twin_cost = it),
    (Plain(1.0, 0.3), |t, it| t.turn.late_places = it),
    (Plain(0.0, 0.25), |t, it| t.turn.places_per_rank = it),
    // A gap is at most 4, and no cost may be negative.
    (Plain(0.0, 0.1), |t, it| {
        t.turn.places_per_gap = it.min(t.turn.late_places / 4.0)
    }),
    (Factor, |t, it| t.turn.hand_places = it),
    (Factor, |t, it| t.turn.third_copy = it),
    (Root(1.0, 0.2), |t, it| t.turn.dear_cost = it),
    (Root(0.0, 0.025), |t, it| t.turn.safe_cost = it),
    (Factor, |t, it| t.turn.told_share = it),
    (Root(1.0, 0.2), |t, it| t.turn.most_danger = it),
    // From half of the tokens, since with none the danger of a clue is never weighed.
    (Plain(4.0, 1.0), |t, it| {
        t.turn.scarce_tokens = whole(it) as u8
    }),
];

fn whole(value: f32) -> usize {
    value.round() as usize
}

impl Scale {
    fn value(self, steps: f64) -> f64 {
        match self {
            Plain(start, step) => (start + step * steps).max(0.0),
            Signed => steps,
            Factor => steps.exp2(),
            Root(start, step) => Plain(start, step).value(steps).powi(2),
        }
    }
}

/// Turns every knob to its place in `point`.
pub fn set(tables: &mut Tables, point: &Point) {
    for ((scale, set), &steps) in KNOBS.iter().zip(point) {
        set(tables, rounded(scale.value(steps)));
    }
}

/// Brings back the knobs that went below 0, where a step would tell nothing.
pub fn confine(point: &mut Point) {
    for ((scale, _), steps) in KNOBS.iter().zip(point) {
        if let Plain(start, step) | Root(start, step) = scale {
            *steps = steps.max(-start / step);
        }
    }
}
