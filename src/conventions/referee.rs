//! A game in which someone changes what moves cost, to measure what a mishap is worth.

use super::Decision;
use crate::game::{Event, Position};

/// Stands between the players and the table. Each step by default keeps to the rules.
pub trait Referee {
    /// Sets the table before the mover is asked.
    fn prepare(&mut self, _position: &mut Position) {}

    /// The move to make when the mover has chosen this one.
    fn allow(&mut self, _position: &Position, decision: Decision) -> Decision {
        decision
    }

    /// Makes a move that every player has seen.
    fn commit(&mut self, position: &mut Position, _decision: &Decision, event: &Event) {
        position.commit(event);
    }
}
