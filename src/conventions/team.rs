//! Seats a convention's players at a table and plays the game out.

use std::any::Any;

use super::{Convention, Decision, Player, Referee, Takes};
use crate::game::{IllegalMove, MAX_PLAYERS, Move, Position, Rules, Seat};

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

    /// What a referee may change in another game, given the moves of one.
    #[doc(hidden)]
    fn takes(&self, _log: &[Decision]) -> Takes {
        Takes::default()
    }

    /// As [`Self::play`], under a referee.
    #[doc(hidden)]
    fn play_refereed<'r>(
        &self,
        start: Position<'r>,
        referee: &mut dyn Referee,
    ) -> Result<Position<'r>, PlayError> {
        let players: Option<Vec<_>> = start
            .rules()
            .seats()
            .map(|it| self.seat(start.rules(), it))
            .collect();
        let unseated = || PlayError::NoMove(start.turn(), "the team has no players to seat".into());
        play_under(&mut players.ok_or_else(unseated)?, start, referee)
    }

    /// Itself, if it is a mixed team.
    #[doc(hidden)]
    fn as_any(&self) -> Option<&dyn Any> {
        None
    }
}

/// A team whose players can sit beside others, in a game that moves from thread to thread.
pub(crate) trait BuiltIn: Team {
    /// As [`Team::seat`].
    fn guest<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Option<Box<dyn Player + Send + 'a>>;
}

impl<C: Convention + 'static> BuiltIn for C
where
    for<'a> C::Player<'a>: Send,
{
    fn guest<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Option<Box<dyn Player + Send + 'a>> {
        Some(Box::new(self.player(rules, seat)))
    }
}

impl<C: Convention> Team for C {
    fn play<'r>(
        &self,
        mut position: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        let rules = position.rules();
        let refused = |cause| PlayError::NoMove(position.turn(), cause);
        rules.variant().check_players(false).map_err(refused)?;
        let players: &mut [_; MAX_PLAYERS] =
            &mut std::array::from_fn(|i| self.player(rules, Seat::new(i.min(rules.players() - 1))));
        log.clear();
        while !position.is_over() {
            let mover = position.mover();
            let decision = players[mover.index()].act(&position.view(mover));
            // A copy of the step for each kind of move sheds the players' tests for the others.
            let made = match decision.action {
                Move::Play(slot) => step(&mut position, players, Move::Play(slot)),
                Move::Discard(slot) => step(&mut position, players, Move::Discard(slot)),
                Move::Clue(to, clue) => step(&mut position, players, Move::Clue(to, clue)),
                Move::PlayDeck => step(&mut position, players, Move::PlayDeck),
            };
            made.map_err(|illegal| PlayError::Illegal(illegal, decision.rule))?;
            log.push(decision);
        }
        Ok(position)
    }

    fn seat<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Option<Box<dyn Player + 'a>> {
        Some(Box::new(self.player(rules, seat)))
    }

    fn takes(&self, _: &[Decision]) -> Takes {
        if self.takes_the_table() {
            Takes::ALL
        } else {
            Takes::default()
        }
    }
}

/// Shows every player a move, and then makes it.
#[inline(always)]
fn step(
    position: &mut Position,
    players: &mut [impl Player; MAX_PLAYERS],
    action: Move,
) -> Result<(), IllegalMove> {
    let event = position.preview_before_end(action)?;
    // With the mover always first, each player's test for its own move is easy to predict.
    let own = position.view(event.seat);
    players[event.seat.index()].observe(&own, &event);
    for (_, seat, _) in own.others_after(event.seat) {
        // Always so, but it lets the compiler drop that test from this copy of `observe`.
        if seat != event.seat {
            players[seat.index()].observe(&position.view(seat), &event);
        }
    }
    position.commit(&event);
    Ok(())
}

/// Plays a game out under a referee, with one of these players in each seat.
fn play_under<'r>(
    players: &mut [Box<dyn Player + '_>],
    mut position: Position<'r>,
    referee: &mut dyn Referee,
) -> Result<Position<'r>, PlayError> {
    while !position.is_over() {
        referee.prepare(&mut position);
        let mover = position.mover();
        let decision = players[mover.index()].act(&position.view(mover));
        let decision = referee.allow(&position, decision);
        let event = position.preview(decision.action);
        let event = event.map_err(|illegal| PlayError::Illegal(illegal, decision.rule))?;
        for (seat, player) in position.rules().seats().zip(&mut *players) {
            player.observe(&position.view(seat), &event);
        }
        referee.commit(&mut position, &decision, &event);
    }
    Ok(position)
}
