//! A game laid out move by move, and the search in it for the turn at which a point went.

use crate::game::{CardSet, Event, IllegalMove, Move, Position, Slots};
use crate::knowledge::{Clued, Known, unseen};
use crate::solver::{Reach, Solver};

/// The nodes of a first look at a position, before any gets the solver's whole budget.
pub(super) const FIRST_LOOK: u64 = 5_000;

/// When one point went: the score that includes it is reachable from each position before
/// `reachable`, and from none from `gone` on.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) reachable: usize,
    pub(super) gone: usize,
}

/// A game with the position before each move, and after the last.
pub(super) struct Game<'r> {
    pub(super) positions: Vec<Position<'r>>,
    pub(super) events: Vec<Event>,
}

impl<'r> Game<'r> {
    pub(super) fn replay(start: &Position<'r>, moves: &[Move]) -> Result<Self, IllegalMove> {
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
    pub(super) fn narrow(&self, solver: &mut Solver, level: u8, mut window: Window) -> Window {
        for budget in [FIRST_LOOK, u64::MAX] {
            for index in (window.reachable..window.gone).rev() {
                match solver.reach(&self.positions[index], level, budget) {
                    Reach::No => window.gone = index,
                    // Only a "no" further back could still place the point, and that is harder.
                    Reach::Unknown if budget > FIRST_LOOK => break,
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

    /// What the clues have told each player before the move at `index`.
    pub(super) fn clued(&self, index: usize) -> Clued {
        let mut clued = Clued::new(&self.positions[0]);
        for (then, event) in self.positions.iter().zip(&self.events[..index]) {
            clued.follow(then, event);
        }
        clued
    }

    /// What the mover's cards could be, by what the clues told and by counting the cards in sight.
    pub(super) fn known(&self, index: usize) -> Known {
        let now = &self.positions[index];
        let (seat, mut known) = (now.mover(), *self.clued(index).of(now.mover()));
        let unseen = unseen(&now.view(seat), now.unspent(), |_| Slots::EMPTY).any();
        let seen = CardSet::ALL - unseen - self.played_unseen(index);
        known.rule_out(known.held(), seen);
        known
    }

    /// Whether the mover could tell that one of their cards would play. After a play that they did
    /// not see, they cannot be sure of the stacks.
    pub(super) fn knows_a_play(&self, index: usize) -> bool {
        let plays = self.known(index).known_as(self.positions[index].playable());
        !plays.is_empty() && self.played_unseen(index).is_empty()
    }

    /// The cards that went face down to the stacks, without the mover ever seeing them.
    pub(super) fn played_unseen(&self, index: usize) -> CardSet {
        let now = &self.positions[index];
        let hidden = self.events[..index].iter().filter(|it| match it.action {
            Move::Play(_) => it.seat == now.mover(),
            action => action == Move::PlayDeck,
        });
        let hides = now.rules().variant().hides_plays();
        CardSet::only_if(hides, hidden.filter_map(Event::card).collect())
    }
}
