//! Which card to give a holder next, and which holder to try first. No answer depends on it.
//!
//! A choice's *impact* is how little it leaves of the states, as in impact-based search. The numbers
//! here are chosen, not fitted.
//!
//! Only arithmetic that IEEE 754 fixes is used, so that every machine searches alike.

use super::problem::{Choices, Holder, Problem};
use super::shares::Shares;
use crate::game::Card;
use crate::solver::node::blocked;
use crate::solver::noise::Noise;

/// The weight of an impact beside the next, and that of the guess made before any.
const MEMORY: f32 = 0.99;
const GUESS: f32 = 2.5;
/// The ease of a card that waits for no draw, and how its cube root falls over the deck.
const EASE: f32 = 5.0;
const EASE_FALL: f32 = 0.57;
/// The factor for the holder that last survived, and what each turn until its copy arrives adds.
const AGAIN: f32 = 2.0;
const LATER: f32 = 0.03;
/// The most that noise adds to a factor of 1.
const NOISE: f32 = 0.5;

/// What the search has learned of the cards of one goal.
pub(super) struct Impacts {
    /// For each card: the share of the freedom that giving it a holder left, summed with recent
    /// ones counting most, and the sum of those weights.
    seen: [(f32, f32); Card::COUNT],
    /// For each card, the holder that last survived a sweep.
    last: [Option<Holder>; Card::COUNT],
    /// For each card, a factor in the first guess. Those that wait long for the deck decide most.
    ease: [f32; Card::COUNT],
}

impl Impacts {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut ease = [EASE; Card::COUNT];
        for (turn, drawn) in problem.timeline().take(problem.draws) {
            let early = 1.0 - EASE_FALL * (turn + 1) as f32 / problem.draws as f32;
            for card in blocked(problem.root.need, drawn).iter() {
                ease[card.index()] = EASE * early * early * early;
            }
        }
        Self {
            seen: Default::default(),
            last: Default::default(),
            ease,
        }
    }

    /// Notes that a holder left this share of the freedom; 0 if no path survived.
    pub(super) fn note(&mut self, card: Card, holder: Holder, share: f64) {
        let (sum, weight) = &mut self.seen[card.index()];
        *sum = *sum * MEMORY + share.sqrt().sqrt() as f32;
        *weight = *weight * MEMORY + 1.0;
        if share > 0.0 {
            self.last[card.index()] = Some(holder);
        }
    }

    /// The card whose holders should take the least search, unless each has just one.
    pub(super) fn card(
        &self,
        problem: &Problem,
        choices: &Choices,
        shares: &Shares,
    ) -> Option<Card> {
        let costs = problem.root.need.iter().filter_map(|card| {
            let holders = choices.holders(problem, card);
            let (count, share) =
                holders.fold((0u16, 0.0), |(n, sum), it| (n + 1, sum + shares.of(it)));
            let guess = (share * self.ease[card.index()]).min(1.0);
            let (sum, weight) = self.seen[card.index()];
            let cost = f32::from(count) * (sum + GUESS * guess) / (weight + GUESS);
            (count != 1).then_some((cost, card))
        });
        costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, card)| card)
    }

    /// A card's holders, the likeliest first.
    pub(super) fn ranked(
        &self,
        card: Card,
        holders: impl Iterator<Item = Holder>,
        shares: &Shares,
        noise: &mut Noise,
    ) -> Vec<(f32, Holder)> {
        let weigh = |holder: Holder| {
            let again = if self.last[card.index()] == Some(holder) {
                AGAIN
            } else {
                1.0
            };
            let late = 1.0 + holder.source.arrival() as f32 * LATER;
            let random = 1.0 + noise.next() as f32 / u32::MAX as f32 * NOISE;
            (shares.of(holder) * again * late * random, holder)
        };
        let mut holders: Vec<_> = holders.map(weigh).collect();
        holders.sort_by(|a, b| b.0.total_cmp(&a.0));
        holders
    }
}
