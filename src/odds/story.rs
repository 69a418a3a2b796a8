//! An ending split exactly into its errors and its luck.

use super::bounds::{MAX_UNDRAWN, orders};
use super::table::Odds;
use crate::game::{IllegalMove, Move, Position};

/// The chance of a target through the last turns of a game, all of it exact.
///
/// Every figure counts cases out of [`Self::cases`], so that `start` less the errors plus the luck
/// is `end`, with no rounding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// What stands for certainty.
    pub cases: i128,
    /// The chance before the first of the turns.
    pub start: i128,
    /// The turns, up to the last of the record.
    pub turns: Vec<Turn>,
    /// All or nothing, unless the record stops before the game is decided.
    pub end: i128,
}

/// One turn of a [`Story`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The turn, from 1.
    pub turn: usize,
    /// The move made.
    pub action: Move,
    /// The chance before it.
    pub chance: i128,
    /// How much of that the move gave up, before any draw.
    pub error: i128,
    /// How much the draw then added, or took.
    pub luck: i128,
}

impl<'r> Odds<'r> {
    /// The story of a game's moves. It works back from the end, and starts after the first turn that
    /// the budget leaves open. There is none if that is where the record stops.
    pub fn story(
        &mut self,
        start: &Position<'r>,
        moves: &[Move],
        target: u8,
    ) -> Result<Option<Story>, IllegalMove> {
        let mut positions = vec![*start];
        for &action in moves {
            positions.push(positions[positions.len() - 1].after(&[action])?);
        }
        let cases = orders(start.deck_left().min(MAX_UNDRAWN));
        let mut exact = |position, action| {
            Some(self.exact(position, target, action)?.out_of(cases).low as i128)
        };
        let (last, positions) = positions.split_last().expect("there is a start");
        let Some(end) = exact(last, None) else {
            return Ok(None);
        };
        let (mut turns, mut next) = (Vec::new(), end);
        for (position, &action) in positions.iter().zip(moves).rev() {
            let Some(made) = exact(position, Some(action)) else {
                break;
            };
            let Some(chance) = exact(position, None) else {
                break;
            };
            let (turn, error, luck) = (position.turn(), chance - made, next - made);
            turns.push(Turn {
                turn,
                action,
                chance,
                error,
                luck,
            });
            next = chance;
        }
        turns.reverse();
        Ok(Some(Story {
            cases: cases as i128,
            start: next,
            turns,
            end,
        }))
    }
}
