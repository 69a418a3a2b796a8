//! How much of a loss was to be expected, and how much was the order of the deck.

use super::Loss;
use super::orders::{Orders, scores_after};
use crate::game::{Move, Position};
use crate::solver::Solver;

/// A losing move against its better alternative, over other orders of the undrawn cards. Both are
/// followed by perfect play with every card known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Luck {
    /// The better move in the real game.
    pub alternative: Move,
    /// The mean of the points by which the alternative beats the move. Below zero, the move made
    /// was the sounder one.
    pub expected: f64,
    /// The 95% interval of `expected`, widened to cover any order that the solver left open.
    pub interval: (f64, f64),
    /// The points lost beyond `expected`: the share of the real order.
    pub deck_order: f64,
    /// The points by which the alternative wins, summed over the orders.
    pub total: i64,
    /// The orders solved.
    pub orders: u64,
    /// Whether those were all the orders, so that nothing was sampled.
    pub exact: bool,
    /// The orders in which the budget left either score open.
    pub open: u64,
}

impl Luck {
    /// Weighs a loss over every order of the deck if there are at most `orders`, or else over that
    /// many drawn with `seed`. `before` is the position before the losing move.
    ///
    /// `None` for a game that stopped, if the solver's budget finds no alternative, or once the
    /// solver is cancelled.
    pub fn weigh(
        solver: &mut Solver,
        before: &Position,
        loss: &Loss,
        orders: u64,
        seed: u64,
    ) -> Option<Self> {
        let (action, alternative) = (loss.action?, *loss.better(solver, before)?.first()?);
        before.preview(action).ok()?;
        let orders = Orders::new(before, orders, orders.max(2), seed);
        // Only a ledger that charges a zeroed strikeout goes below the stacks.
        let zeroed = loss.after < before.cards_played();
        let (mut sum, mut squares, mut below, mut above) = (0.0, 0.0, 0.0, 0.0);
        let mut open = 0;
        for index in 0..orders.cases() {
            let position = orders.case(index);
            solver.load(&position);
            let mut range = |action| {
                let (best, upper) = scores_after(solver, &position, action, zeroed);
                (f64::from(best), f64::from(upper))
            };
            let (made, better) = (range(action), range(alternative));
            if solver.is_cancelled() {
                return None;
            }
            let gap = better.0 - made.0;
            sum += gap;
            squares += gap * gap;
            open += u64::from(made.0 < made.1 || better.0 < better.1);
            below += made.1 - made.0;
            above += better.1 - better.0;
        }
        let count = orders.cases() as f64;
        let expected = sum / count;
        let variance = (squares - sum * expected).max(0.0) / (count - 1.0);
        // A sample that shows no spread may still have missed a rare order: the rule of three.
        let margin = if orders.is_exact() {
            0.0
        } else {
            (1.96 * (variance / count).sqrt()).max(3.0 / count)
        };
        Some(Self {
            alternative,
            expected,
            interval: (
                expected - margin - below / count,
                expected + margin + above / count,
            ),
            deck_order: f64::from(loss.points()) - expected,
            total: sum as i64,
            orders: orders.cases(),
            exact: orders.is_exact(),
            open,
        })
    }
}
