//! Where one game's points went.

use super::cause::{self, Cause};
use super::game::{Game, Window};
use crate::conventions::Decision;
use crate::game::{Card, CardSet, Event, IllegalMove, Move, Position, Seat};
use crate::solver::{Reach, Solver};

/// What stands for the rule behind a turn on which a seat gave no move.
pub(crate) const FORFEIT: &str = "forfeit";

/// One turn at which the best reachable score fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The turn, from 1. A game that stops early is charged on the turn after its last.
    pub turn: usize,
    /// Whose turn it was.
    pub seat: Seat,
    /// The move; `None` where the game stopped.
    pub action: Option<Move>,
    /// The card that was played or discarded.
    pub card: Option<Card>,
    /// What that card could have been, by the clues on it and the cards that its holder saw.
    pub knew: Option<CardSet>,
    /// The best score before the move.
    pub before: u8,
    /// The best score after it.
    pub after: u8,
    /// Why it fell.
    pub reason: Cause,
    /// Whole clue tokens before the move.
    pub tokens: u8,
    /// Pace before the move, until the deck is empty.
    pub pace: Option<i8>,
}

impl Loss {
    /// The loss of the point that made `level`, by the move at `index`.
    fn new(game: &Game, solver: &mut Solver, index: usize, level: u8) -> Self {
        let (position, event) = (&game.positions[index], game.events.get(index));
        Self {
            turn: position.turn(),
            seat: position.mover(),
            action: event.map(|event| event.action),
            card: event.and_then(Event::card),
            knew: event
                .and_then(Event::slot)
                .map(|slot| game.known(index)[slot]),
            before: level,
            after: level - 1,
            reason: cause::classify(game, solver, index, level),
            tokens: position.tokens(),
            pace: position.pace(),
        }
    }

    /// What a team decided on this turn of its log, or for a forfeit the name of that.
    pub(crate) fn decision(&self, log: &[Decision]) -> Decision {
        let forfeit = Decision::new(Move::PlayDeck, FORFEIT);
        log.get(self.turn - 1).copied().unwrap_or(forfeit)
    }

    /// The points lost.
    pub fn points(&self) -> u8 {
        self.before - self.after
    }

    /// A line that keeps the score, from the position before this turn; its first move is the
    /// better move. `None` if the solver's budget does not suffice to find one.
    pub fn better(&self, solver: &mut Solver, before: &Position) -> Option<Vec<Move>> {
        solver.load(before);
        (solver.reach(before, self.before, u64::MAX) == Reach::Yes)
            .then(|| solver.line(before, self.before))
    }
}

/// Where one game's points went: `score + unavoidable + undecided` and the losses add up to `max`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ledger {
    /// The score with every stack complete.
    pub max: u8,
    /// The highest score known to be reachable from the start.
    pub best: u8,
    /// The cards on the stacks at the end.
    pub score: u8,
    /// The points that no line could have scored.
    pub unavoidable: u8,
    /// The points that the solver's budget could not place.
    pub undecided: u8,
    /// The turns that cost points, in order.
    pub losses: Vec<Loss>,
}

impl Ledger {
    /// Accounts for the game that these moves make from `start`, finished or not.
    pub fn new(solver: &mut Solver, start: &Position, moves: &[Move]) -> Result<Self, IllegalMove> {
        let max = start.rules().variant().max_score();
        let score = start.after(moves)?.cards_played();
        let mut ledger = Self {
            max,
            best: score,
            score,
            unavoidable: 0,
            undecided: 0,
            losses: Vec::new(),
        };
        if score == max {
            return Ok(ledger);
        }
        let game = Game::replay(start, moves)?;
        solver.load(start);
        let mut windows: Vec<Window> = Vec::with_capacity((max - score).into());
        for level in score + 1..=max {
            let gone = windows
                .last()
                .map_or(game.positions.len(), |window| window.gone);
            windows.push(game.narrow(solver, level, Window { reachable: 0, gone }));
        }

        // From the highest point down, which is the order in which they went.
        let mut reachable = 0;
        for (level, window) in (score + 1..=max).zip(windows).rev() {
            reachable = window.reachable.max(reachable);
            if reachable > 0 {
                ledger.best = ledger.best.max(level);
            }
            match ledger.losses.last_mut() {
                _ if window.gone == 0 => ledger.unavoidable += 1,
                _ if reachable < window.gone => ledger.undecided += 1,
                Some(loss) if loss.turn == game.positions[reachable - 1].turn() => loss.after -= 1,
                _ => match Loss::new(&game, solver, reachable - 1, level) {
                    // The reason for a discard rests on more searches, which a cancel cuts short.
                    Loss {
                        action: Some(Move::Discard(_)),
                        ..
                    } if solver.is_cancelled() => ledger.undecided += 1,
                    loss => ledger.losses.push(loss),
                },
            }
        }
        Ok(ledger)
    }

    /// As [`Self::new`], but with `score` as the rules give it: where a strikeout or a failed
    /// speedrun scores zero, the last move is charged the stacks as well.
    pub fn scored(
        solver: &mut Solver,
        start: &Position,
        moves: &[Move],
    ) -> Result<Self, IllegalMove> {
        let ledger = Self::new(solver, start, moves)?;
        let options = start.rules().options();
        let may_zero = (options.strikeout_zeroes || options.speedrun) && ledger.score < ledger.max;
        if !may_zero || moves.is_empty() || start.after(moves)?.score() == ledger.score {
            return Ok(ledger);
        }
        ledger.zeroed(solver, start, moves, moves.len() - 1)
    }

    /// The same of a game that was forfeited after these moves.
    pub(crate) fn forfeited(
        solver: &mut Solver,
        start: &Position,
        moves: &[Move],
    ) -> Result<Self, IllegalMove> {
        let ledger = Self::new(solver, start, moves)?;
        match start.rules().options().strikeout_zeroes && ledger.score > 0 {
            true => ledger.zeroed(solver, start, moves, moves.len()),
            false => Ok(ledger),
        }
    }

    /// Charges the stacks to the move at `index`.
    fn zeroed(
        mut self,
        solver: &mut Solver,
        start: &Position,
        moves: &[Move],
        index: usize,
    ) -> Result<Self, IllegalMove> {
        match self.losses.last_mut() {
            Some(loss) if loss.turn == start.turn() + index => loss.after = 0,
            _ => {
                let game = Game::replay(start, moves)?;
                let last = Loss::new(&game, solver, index, self.score);
                self.losses.push(Loss { after: 0, ..last });
            }
        }
        Ok(Self { score: 0, ..self })
    }
}
