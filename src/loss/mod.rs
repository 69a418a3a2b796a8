//! The moves of a game that cost points, each with a reason.
//!
//! Let V(t) be the best score still reachable, with every card known, before turn t. It never
//! rises, so `max - score` is exactly the deal's share, `max - V(1)`, plus each turn's fall.
//!
//! ```
//! use hanahat::game::{Deal, Move, Options, Position, Rules, Slot, Variant};
//! use hanahat::loss::{Cause, Ledger};
//! use hanahat::solver::Solver;
//!
//! let rules = Rules::new(Variant::custom(1, &[1, 1, 1])?, 2, {
//!     let mut options = Options::default();
//!     options.hand_size = Some(1);
//!     options
//! })?;
//! let cards = ["r2".parse()?, "r1".parse()?, "r3".parse()?];
//! let start = Position::new(&rules, &Deal::new(rules.variant(), &cards)?);
//! let ledger = Ledger::new(&mut Solver::new(), &start, &[Move::Play(Slot::new(0))])?;
//! let first = ledger.losses[0];
//! assert_eq!((first.turn, first.reason, first.before, first.after), (1, Cause::Misplay, 3, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cause;
mod luck;
pub(crate) mod orders;

pub use cause::Cause;
pub use luck::Luck;

use crate::game::{Card, CardSet, Event, IllegalMove, Move, Outcome, Position, Seat, Slot};
use crate::solver::{Reach, Solver};

/// The nodes of a first look at a position, before any gets the solver's whole budget.
const GLANCE: u64 = 5_000;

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

/// When one point went: the score that includes it is reachable from each position before
/// `reachable`, and from none from `gone` on.
#[derive(Clone, Copy)]
struct Window {
    reachable: usize,
    gone: usize,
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
                _ => ledger.losses.push(game.loss(solver, reachable - 1, level)),
            }
        }
        Ok(ledger)
    }

    /// As [`Self::new`], but with `score` as the rules give it: where a strikeout scores zero, the
    /// last strike is charged the stacks as well.
    pub fn scored(
        solver: &mut Solver,
        start: &Position,
        moves: &[Move],
    ) -> Result<Self, IllegalMove> {
        let mut ledger = Self::new(solver, start, moves)?;
        let may_zero = start.rules().options().strikeout_zeroes && ledger.score < ledger.max;
        if !may_zero || moves.is_empty() || start.after(moves)?.score() == ledger.score {
            return Ok(ledger);
        }
        match ledger.losses.last_mut() {
            Some(loss) if loss.reason == Cause::Strikeout => loss.after = 0,
            _ => {
                let strike =
                    Game::replay(start, moves)?.loss(solver, moves.len() - 1, ledger.score);
                ledger.losses.push(Loss { after: 0, ..strike });
            }
        }
        Ok(Self { score: 0, ..ledger })
    }
}

/// A game with the position before each move, and after the last.
struct Game<'r> {
    positions: Vec<Position<'r>>,
    events: Vec<Event>,
}

impl<'r> Game<'r> {
    fn replay(start: &Position<'r>, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut positions = Vec::with_capacity(moves.len() + 1);
        let mut events = Vec::with_capacity(moves.len());
        let mut position = *start;
        positions.push(position);
        for &action in moves {
            events.push(position.apply(action)?);
            positions.push(position);
        }
        Ok(Self { positions, events })
    }

    /// Walks back from the end, where solving is cheap, to the last position that reaches `level`.
    /// A hard position is first passed over, since an easier neighbour may settle it.
    fn narrow(&self, solver: &mut Solver, level: u8, mut window: Window) -> Window {
        for budget in [GLANCE, u64::MAX] {
            for index in (window.reachable..window.gone).rev() {
                match solver.reach(&self.positions[index], level, budget) {
                    Reach::No => window.gone = index,
                    // Only a "no" further back could still place the point, and that is harder.
                    Reach::Unknown if budget > GLANCE => break,
                    Reach::Unknown => {}
                    Reach::Yes => {
                        window.reachable = index + 1;
                        break;
                    }
                }
            }
        }
        window
    }

    /// The loss of the point that made `level`, by the move at `index`.
    fn loss(&self, solver: &mut Solver, index: usize, level: u8) -> Loss {
        let (position, event) = (&self.positions[index], self.events.get(index));
        Loss {
            turn: position.turn(),
            seat: position.mover(),
            action: event.map(|event| event.action),
            card: event.and_then(Event::card),
            knew: event
                .and_then(Event::slot)
                .map(|slot| self.candidates(index, slot)),
            before: level,
            after: level - 1,
            reason: cause::classify(self, solver, index, level),
            tokens: position.tokens(),
            pace: position.pace(),
        }
    }

    /// What the mover's card could be, by the literal clues and by counting the cards in sight.
    fn candidates(&self, index: usize, slot: Slot) -> CardSet {
        let now = &self.positions[index];
        let (seat, variant) = (now.mover(), now.rules().variant());
        let mut unseen = now.unspent();
        for card in now.view(seat).others().flat_map(|(_, hand)| hand.cards()) {
            unseen.remove(CardSet::of(card));
        }
        let mut candidates = unseen.any();
        for (then, event) in self.positions.iter().zip(&self.events[..index]) {
            if let (Move::Clue(receiver, clue), Outcome::Clued(touched)) =
                (event.action, event.outcome)
                && receiver == seat
                && let Some(slot_then) = (0..then.hand_len(seat))
                    .map(Slot::new)
                    .find(|&s| then.order(seat, s) == now.order(seat, slot))
                && let Some(faces) = variant.touched_by(clue)
            {
                candidates = if touched.contains(slot_then) {
                    candidates & faces
                } else {
                    candidates - faces
                };
            }
        }
        candidates
    }
}
