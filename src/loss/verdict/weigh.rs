//! Moves weighed in points, with the deck hidden.

use super::super::orders::scores_after;
use super::finding::Better;
use super::seen::Seen;
use crate::game::{CardSet, Move, Position, Shuffler, Slot};
use crate::odds::Odds;
use crate::solver::{Reach, Solver};

/// The orders, or hands and orders, that one weighing averages over.
const SAMPLES: u64 = 200;
/// It stops early once it has this many and has spent these nodes.
const FEWEST: u64 = 30;
const NODES: u64 = 600_000;
/// Up to these many undrawn cards the odds are tried first: for one table, and for each sampled hand.
const TABLE_REACH: usize = 9;
const SEAT_REACH: usize = 5;

/// The solvers of a review. Their budgets are small, since a verdict needs no proof.
pub(crate) struct Scales<'r> {
    pub(crate) solver: Solver,
    pub(crate) odds: Odds<'r>,
}

impl<'r> Scales<'r> {
    pub(crate) const SOLVER_BUDGET: u64 = 5_000;
    pub(crate) const ODDS_BUDGET: u64 = 100_000;

    /// The mean points that a move gives up with every hand in view, and the best move.
    pub(super) fn table_cost(&mut self, position: &Position<'r>, made: Move) -> (f64, Move) {
        if position.deck_left() <= TABLE_REACH
            && let Some((best, most)) = self.odds.richest_move(position)
            && let Some(points) = self.odds.points(position, Some(made))
        {
            return (most - points, best);
        }
        let (hand, trash) = (position.hand(position.mover()), position.trash());
        let spare = hand.slots(trash).oldest();
        let is_sensible = |action: &Move| match *action {
            Move::Play(slot) => position.playable().contains(hand.card(slot)),
            Move::Discard(slot) => spare.is_none_or(|it| it == slot),
            _ => true,
        };
        let others = position.distinct_moves().filter(is_sensible);
        let moves = Vec::from_iter([made].into_iter().chain(others));
        let means = self.means(&moves, false, |number| {
            let mut order = *position;
            order.deck_mut().sort_unstable();
            Shuffler::new(0, 3, number).shuffle(order.deck_mut());
            (order, 1.0)
        });
        let best = best_of(&means, 0);
        (means[best] - means[0], moves[best])
    }

    /// The best of these moves from the mover's seat, beside the one that was made. Later moves are
    /// made with every hand in view.
    pub(super) fn seat_choice(
        &mut self,
        seen: &Seen<'r>,
        (made, given): (Move, Option<CardSet>),
        others: impl IntoIterator<Item = Move>,
    ) -> Option<Better> {
        let others = others.into_iter().filter(|&it| it != made);
        let moves = Vec::from_iter([made].into_iter().chain(others));
        (seen.can_weigh() && moves.len() > 1).then_some(())?;
        let given: Option<(Slot, _)> = made.slot().zip(given);
        let by_odds = seen.view().deck_left() <= SEAT_REACH;
        let means = self.means(&moves, by_odds, |number| seen.sample(number, given));
        let best = best_of(&means, 1);
        let fit = moves[best].slot().and_then(|slot| seen.fit(slot));
        Some(Better {
            action: moves[best],
            gain: means[best] - means[0],
            fit: fit.unwrap_or_default(),
        })
    }

    /// Whether a score is not proven to be lost after a move, with every card known.
    pub(super) fn may_keep(&mut self, position: &Position, action: Move, score: u8) -> bool {
        self.solver.load(position);
        (position.after(&[action]))
            .is_ok_and(|it| self.solver.reach(&it, score, NODES) != Reach::No)
    }

    /// The mean points of each move over weighted samples. A strikeout counts as the rules score it.
    fn means(
        &mut self,
        moves: &[Move],
        by_odds: bool,
        sample: impl Fn(u64) -> (Position<'r>, f64),
    ) -> Vec<f64> {
        let (mut sums, mut total, mut spent) = (vec![0.0; moves.len()], 0.0, 0);
        for number in 0..SAMPLES {
            let (position, weight) = sample(number);
            if number >= FEWEST && spent > NODES || self.solver.is_cancelled() {
                break;
            } else if weight == 0.0 {
                continue;
            }
            let exact = |&action| by_odds.then(|| self.odds.points(&position, Some(action)))?;
            let exact: Option<Vec<f64>> = moves.iter().map(exact).collect();
            let points = exact.unwrap_or_else(|| {
                self.solver.load(&position);
                let solve = |&action| scores_after(&mut self.solver, &position, action, true);
                let scores = moves.iter().map(solve);
                let points = scores
                    .map(|(best, upper)| f64::from(best + upper) / 2.0)
                    .collect();
                spent += self.solver.nodes();
                points
            });
            (sums.iter_mut().zip(points)).for_each(|(sum, points)| *sum += weight * points);
            total += weight;
        }
        sums.into_iter().map(|sum| sum / total).collect()
    }
}

/// The first place of the highest mean, from `first` on.
fn best_of(means: &[f64], first: usize) -> usize {
    let places = (first..means.len()).rev();
    (places.max_by(|&a, &b| means[a].total_cmp(&means[b]))).expect("there is a move")
}
