//! Who can take a seat beside others, and what may go wrong with a move.

use std::sync::Arc;

use crate::conventions::{BuiltIn, Decision, PlayError, Player, Takes};
use crate::game::{Event, Position, Seat, View};

/// Chooses a move in each of many games at once, from the observation alone.
pub trait Agent: Send + Sync {
    /// The most games that it wants at once.
    fn batch(&self) -> usize;

    /// The number of a move for each row.
    fn act(&self, turns: Turns) -> Result<Vec<i64>, String>;
}

/// The turns of several games, a row each.
#[non_exhaustive]
pub struct Turns {
    /// How many there are.
    pub rows: usize,
    /// What each mover observes.
    pub observations: Vec<u8>,
    /// Whether each move is legal.
    pub legal: Vec<bool>,
}

/// Whoever has one or more of a table's seats.
pub(crate) enum Member {
    BuiltIn(Box<dyn BuiltIn>),
    Bot(Box<dyn Host>),
    /// With `None`, the caller makes its moves.
    Agent(Option<Arc<dyn Agent>>),
}

/// Provides a bot for each game.
pub(crate) trait Host: Send + Sync {
    /// A bot for the seat of this opening view.
    fn seat(&self, view: &View, deal: Option<u64>) -> Result<Box<dyn Guest + '_>, PlayError>;
}

/// One seat for one game. It passes on no more of a position than the mover's view and legal moves.
pub(crate) trait Guest: Send {
    /// Asked again after a foul, if the table has the patience.
    fn act(&mut self, position: &Position) -> Result<(Decision, Event), Foul>;

    /// Sees a move, from just before it.
    fn before(&mut self, _view: &View, _event: &Event) {}

    /// The same from just after it.
    fn after(&mut self, _view: &View, _event: &Event) {}

    /// Hears the score, and who forfeited if anyone did.
    fn end(self: Box<Self>, _score: u8, _forfeit: Option<Seat>) {}
}

/// A built-in convention's player, with what it takes from the table.
pub(super) struct Seated<'a>(pub(super) Box<dyn Player + Send + 'a>, pub(super) Takes);

impl Guest for Seated<'_> {
    fn act(&mut self, position: &Position) -> Result<(Decision, Event), Foul> {
        let mut decision = self.0.act(&position.view(position.mover()));
        decision.takes = self.1;
        match position.preview(decision.action) {
            Ok(event) => Ok((decision, event)),
            Err(illegal) => Err(Foul::Illegal(PlayError::Illegal(illegal, decision.rule))),
        }
    }

    fn before(&mut self, view: &View, event: &Event) {
        self.0.observe(view, event);
    }
}

/// Why a seat made no move, as the error that ends a run which has no patience.
pub(crate) enum Foul {
    Illegal(PlayError),
    Timeout(PlayError),
    Crash(PlayError),
    /// One that no patience covers.
    Fatal(PlayError),
}

/// What becomes of an illegal move, a time-out or a crash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patience {
    /// How often the seat is asked again on one turn.
    pub(crate) retries: u8,
    /// After that the game is lost, and the run goes on.
    pub(crate) forfeit: bool,
}

/// How often a seat needed that patience.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Fouls {
    pub(crate) illegal: u64,
    pub(crate) timeouts: u64,
    pub(crate) crashes: u64,
    pub(crate) forfeits: u64,
}

impl std::ops::AddAssign for Fouls {
    fn add_assign(&mut self, more: Self) {
        self.illegal += more.illegal;
        self.timeouts += more.timeouts;
        self.crashes += more.crashes;
        self.forfeits += more.forfeits;
    }
}
