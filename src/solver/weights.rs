//! The fitted weights. No answer depends on them, only its cost.
//!
//! The order's costs were tuned together, by simultaneous random perturbation, to the fewest nodes on
//! random `standard` and `black` deals for 4 to 6 players. The beam's weights are a conditional logit,
//! fitted to tell the nodes on a wide beam's winning line from the others of their layers, on a
//! thousand deals that plain search found hard. A difference of 64 is a factor of e in the odds.
//!
//! `examples/fit_solver` fits them afresh, and prints these tables with its own numbers.

/// Declares a set of weights, each beside its value.
macro_rules! weights {
    ($(#[$doc:meta])* $set:ident { $($name:ident: $value:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $set {
            $(pub(super) $name: i32,)*
        }

        impl $set {
            /// The weights in use.
            pub const FITTED: Self = Self { $($name: $value,)* };

            /// Each weight with its name.
            #[cfg(feature = "fit")]
            pub fn entries(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

weights! {
    /// The cost of a step in the search by turns, which tries the cheapest first.
    Order {
        // A turn between the seat that draws a card and the holder of the card below or above it,
        // by whether the card waits for the bottleneck or for no draw, and whether it is held already.
        below_late: 75, above_late: 81, beside_late_twin: 46, beside_twin: 9,
        below_ready: 0, above_ready: 11, below_other: 22, above_other: 27,
        // The hand that draws it.
        late_onto_late: 33, late_per_late: 18, new_per_needed: 25, twin_in_hand: 25,
        // A pass, a turn in which nobody could play, and a discard: when the deck forces discards,
        // when pace is 2 or more, and when it is less.
        pass: 97, pass_forced: 12, pass_per_token: -4, pass_per_surplus: -10,
        idle_forced: 8, idle_loose: 25, idle_tight: 24,
        discard_forced: -6, discard_loose: 66, discard_tight: 56,
        discard_per_token: 2, discard_at_cap: 130, discard_over_play: 50, discard_needed: 35,
        // The harm in waiting for another copy of a needed card, which costs one and a half times this.
        harm: 10, harm_per_draw: 5, harm_per_card: -4, harm_if_in_time: 1,
        // A play: of a card that another can play, and for each card of its suit that waits for no draw.
        play_shared: 8, play_per_ready: -11,
    }
}

weights! {
    /// The value of a node to the beam, which keeps the highest.
    Evaluation {
        // Thrift: half tokens, also for each 16 cards left, and the tokens and misplays to come.
        half_token: 50, half_token_per_draws: -4, top: 100, cap_discard: 30, pace: 69, needed: -200,
        // Cards that wait for any draw, for one of the last 13, and for one of the last 8.
        waiting: -194, waiting_13: -24, waiting_8: -31,
        // Cards in a hand, in two hands, and in a hand with no other copy.
        held_waiting: 150, held_playable: 38, shared: 28, shared_waiting: 54, shared_8: 49,
        critical: -19,
        // Hands that can take a turn in the last round, and that cannot discard.
        hand_useful: 28, hand_high: 22, hand_locked: -19,
        // The seats of neighbours in a suit: of all, and of those that wait.
        detour: -4, detour_waiting: -9, detour_8: -13, detour_4: -18,
        squeezed_13: -15, squeezed_4: -42,
        // A turn with no play, by the plays before it.
        nothing_ready: -75, idle_0: -44, idle_1: -24, idle_2: -24, idle_3: -15,
    }
}
