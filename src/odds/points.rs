//! The table's view in points rather than as the chance of one score.

use super::bounds::orders;
use super::draws::waste;
use super::table::Odds;
use crate::game::{Move, Position};

impl<'r> Odds<'r> {
    /// The sum over every score of its best chance, after a move or, for `None`, under best play.
    /// That is the best mean score, or a little more where two scores call for different lines.
    /// `None` if the budget leaves it open.
    pub(crate) fn points(&mut self, position: &Position<'r>, action: Option<Move>) -> Option<f64> {
        (position.deck_left() <= Self::MAX_UNDRAWN).then_some(())?;
        let (cases, mut wins) = (orders(position.deck_left()), 0);
        for target in (1..=(position.played() | position.needed()).len() as u8).rev() {
            let won = self.exact(position, target, action)?.out_of(cases).low;
            if won == cases {
                wins += u128::from(target) * cases;
                break;
            }
            wins += won;
        }
        Some(wins as f64 / cases as f64)
    }

    /// The move with the most [points](Self::points), and those. Of equals it takes the one that
    /// gives up the least.
    pub(crate) fn richest_move(&mut self, position: &Position<'r>) -> Option<(Move, f64)> {
        let (most, mut best) = (self.points(position, None)?, None);
        let mut moves = Vec::from_iter(position.distinct_moves());
        moves.sort_by_key(|&it| waste(position, it));
        for action in moves {
            let points = self.points(position, Some(action))?;
            if best.is_none_or(|(_, so_far)| points > so_far) {
                best = Some((action, points));
            }
            if points >= most {
                break;
            }
        }
        best
    }
}
