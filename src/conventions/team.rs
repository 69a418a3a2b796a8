//! Seats a convention's players at a table and plays the game out.

use super::{Convention, Decision, Player};
use crate::game::{IllegalMove, MAX_PLAYERS, Position, Rules, Seat};

/// Why a game could not be finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A player chose a move that the rules refuse.
    #[error("{0} (chosen by the rule {1:?})")]
    Illegal(IllegalMove, &'static str),
    /// A player gave no move on this turn.
    #[error("turn {0}: {1}")]
    NoMove(usize, String),
}

/// Whatever can play a whole game. Every [`Convention`] is one.
///
/// A team holds the whole position and hands each player its view, so write a [`Convention`]
/// rather than a `Team` to have the types keep the hidden cards hidden.
pub trait Team: Send + Sync {
    /// Plays from an opening position to the end, and replaces `log` with the moves made.
    fn play<'r>(
        &self,
        start: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError>;

    /// A fresh player for one seat, if the team's players go by their own views alone.
    fn seat<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Option<Box<dyn Player + 'a>> {
        let _ = (rules, seat);
        None
    }
}

impl<C: Convention> Team for C {
    fn play<'r>(
        &self,
        mut position: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        let rules = position.rules();
        let mut seats: [_; MAX_PLAYERS] =
            std::array::from_fn(|i| self.player(rules, Seat::new(i.min(rules.players() - 1))));
        let players = &mut seats[..rules.players()];
        log.clear();
        while !position.is_over() {
            let mover = position.mover();
            let decision = players[mover.index()].act(&position.view(mover));
            let event = (position.preview(decision.action))
                .map_err(|illegal| PlayError::Illegal(illegal, decision.rule))?;
            for (seat, player) in rules.seats().zip(players.iter_mut()) {
                player.observe(&position.view(seat), &event);
            }
            position.commit(&event);
            log.push(decision);
        }
        Ok(position)
    }

    fn seat<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Option<Box<dyn Player + 'a>> {
        Some(Box::new(self.player(rules, seat)))
    }
}
