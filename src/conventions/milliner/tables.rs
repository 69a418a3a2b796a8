//! The tuned numbers for each kind of table. `examples/fit_milliner` fits them afresh.

use super::weights::Weights;
use crate::game::{CardSet, Rank, Rules};
use crate::hat::milliner::weights::{CODE_WEIGHTS, CodeWeights};

/// Whether some suit has one copy of its 1, as black has of each card.
pub(super) fn has_singles(rules: &Rules) -> bool {
    let ones = rules.variant().faces() & CardSet::of_rank(Rank::new(1));
    !ones.is_subset(rules.variant().copies().several())
}

/// The numbers of the code and of the turn, for 3 or more players.
pub fn tables_for(rules: &Rules) -> (CodeWeights, Weights) {
    match rules.players() {
        4.. if has_singles(rules) => SINGLES,
        6 => SIX_PLAYERS,
        _ => (CODE_WEIGHTS, WEIGHTS),
    }
}

/// For the other tables.
pub const WEIGHTS: Weights = Weights {
    follower: 3.0,
    own_follower: -4.0,
    held_elsewhere: -6.0,
    twin_cost: 0.0015,
    late_places: 1.5,
    places_per_rank: 0.6,
    places_per_gap: 0.2,
    hand_places: 4.0,
    third_copy: 0.3,
    dear_cost: 0.2,
    safe_cost: 0.005,
    told_share: 0.5,
    most_danger: 0.3,
    scarce_tokens: 2,
    late_deck: 16,
    play_base: [28.0, 94.0],
    play_cost: [850.0, 690.0],
    play_danger: [-540.0, -720.0],
    play_doubt: [-8.5, -12.0],
    clue_base: [79.0, -32.0],
    clue_cost: [720.0, 750.0],
    clue_danger: [-430.0, -310.0],
    clue_token: [3.5, 9.0],
    clue_haste: [-370.0, 100.0],
    clue_blocked: [-8.0, -11.0],
    clue_depth: [0.0, -20.0],
    clue_ready: [9.0, 13.0],
    clue_own_load: [0.0, 17.0],
    clue_most_load: [-10.0, -4.0],
};

/// From `--players 6 --games 1500000`.
const SIX_PLAYERS: (CodeWeights, Weights) = (
    CodeWeights {
        silence_reach: 1,
        order_deck: 45,
        twins_deck: 12,
        trash_doubt: 2.85,
        base_doubt: 0.7,
        spare_chance: 0.221,
        frontier_worth: 0.837,
        second_worth: 0.211,
        coming_worth: 3.91,
        frontier_cut: 0.715,
        spare_cut: 0.683,
    },
    Weights {
        follower: 2.42,
        own_follower: -0.563,
        held_elsewhere: -1.56,
        twin_cost: 0.000263,
        late_places: 1.87,
        places_per_rank: 0.224,
        places_per_gap: 0.33,
        hand_places: 3.23,
        third_copy: 1.27,
        dear_cost: 1.74,
        safe_cost: 0.000865,
        told_share: 0.32,
        most_danger: 1.19,
        scarce_tokens: 5,
        late_deck: 20,
        play_base: [41.2, 224.0],
        play_cost: [1010.0, 405.0],
        play_danger: [-522.0, 374.0],
        play_doubt: [-3.84, -101.0],
        clue_base: [-1.4, -26.0],
        clue_cost: [698.0, 1730.0],
        clue_danger: [-513.0, -419.0],
        clue_token: [3.54, 5.82],
        clue_haste: [-751.0, 89.1],
        clue_blocked: [-6.13, -10.3],
        clue_depth: [38.3, -3.67],
        clue_ready: [3.49, 0.112],
        clue_own_load: [-1.19, 29.0],
        clue_most_load: [-5.59, -8.87],
    },
);

/// From `--variant black --players 3,4,5,6 --games 1500000`. Three players do better without it.
const SINGLES: (CodeWeights, Weights) = (
    CodeWeights {
        silence_reach: 1,
        order_deck: 20,
        twins_deck: 6,
        trash_doubt: 1.06,
        base_doubt: 1.09,
        spare_chance: 0.248,
        frontier_worth: 1.19,
        second_worth: 0.123,
        coming_worth: 0.41,
        frontier_cut: 0.443,
        spare_cut: 0.483,
    },
    Weights {
        follower: 2.1,
        own_follower: -0.602,
        held_elsewhere: -0.936,
        twin_cost: 7.36e-6,
        late_places: 1.13,
        places_per_rank: 0.235,
        places_per_gap: 0.0326,
        hand_places: 1.07,
        third_copy: 1.0,
        dear_cost: 0.864,
        safe_cost: 1.79e-5,
        told_share: 0.682,
        most_danger: 0.944,
        scarce_tokens: 4,
        late_deck: 12,
        play_base: [49.0, 89.5],
        play_cost: [396.0, 641.0],
        play_danger: [-254.0, -337.0],
        play_doubt: [-6.56, -5.14],
        clue_base: [-39.7, -118.0],
        clue_cost: [333.0, 683.0],
        clue_danger: [-213.0, -346.0],
        clue_token: [6.04, 15.8],
        clue_haste: [-62.5, 270.0],
        clue_blocked: [-5.39, -26.5],
        clue_depth: [13.9, -7.57],
        clue_ready: [5.18, 10.5],
        clue_own_load: [6.22, 44.7],
        clue_most_load: [-0.58, -4.51],
    },
);
