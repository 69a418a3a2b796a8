//! The first slip of an ending, and the game handed to the table's view from there.

use std::mem::discriminant;

use super::source::Detail;
use crate::game::{Move, Position};
use crate::odds::Odds;

/// The ending starts with this many cards undrawn.
pub(crate) const ENDING: usize = 4;

/// If a move gives up points with every hand in view: what was better, and the score that the best
/// play from here reaches with the real deck.
pub(super) fn slip<'r>(
    odds: &mut Odds<'r>,
    position: &Position<'r>,
    made: Move,
) -> Option<(Detail, u8)> {
    (position.deck_left() <= ENDING).then_some(())?;
    let points = odds.points(position, Some(made))?;
    (points < (position.played() | position.needed()).len() as f64
        && points < odds.points(position, None)?)
    .then_some(())?;
    let (better, _) = odds.richest_move(position).filter(|it| it.1 > points)?;
    let mut end = position.after(&[better]).ok()?;
    while !end.is_over() {
        end.apply(odds.richest_move(&end)?.0).ok()?;
    }
    let detail = match better {
        _ if discriminant(&better) == discriminant(&made) => Detail::BetterCard,
        Move::Discard(_) => Detail::BetterDiscard,
        Move::Clue(..) => Detail::BetterClue,
        _ => Detail::BetterPlay,
    };
    Some((detail, end.score()))
}
