//! What `examples/fit_milliner` needs: players with other weights, and the terms that they weigh.

pub use super::pair;
pub use super::player::{Milliner, Mind};
pub use super::tables::{WEIGHTS, tables_for};
use super::turn::Turn;
pub use super::weights::{Weight, Weights};
use crate::conventions::Player;
use crate::game::{Move, View};
pub use crate::hat::milliner::weights::{CODE_WEIGHTS, CodeWeights};

/// The move that `mind` would make by these weights.
pub fn choose<'a>(mut mind: Mind<'a>, view: &View, weights: &'a Weights) -> Move {
    mind.weights = weights;
    mind.act(view).action
}

/// If the mover weighs a discard, the terms of the case against it, in the table's order.
pub fn terms(mind: &Mind, view: &View) -> Option<Vec<(Weight, f32)>> {
    let turn = Turn::new(view, &mind.common, mind.weights, mind.limits);
    match turn.best_play() {
        Some(slot) if mind.common.is_short_of_tokens(view) => turn.for_play(slot).map(Vec::from),
        None if view.tokens() > 0 && !mind.common.must_clue(view) => turn.for_clue().map(Vec::from),
        _ => None,
    }
}
