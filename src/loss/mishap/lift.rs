//! A game played again with the mishaps of one source lifted.

use super::source::{Mishap, Source};
use super::watcher::Watcher;
use crate::conventions::{Decision, Referee};
use crate::game::{Event, Move, Position};

pub(super) struct Lift<'a> {
    watcher: Watcher<'a>,
    source: Source<&'a str>,
    /// The turn of the first such mishap, up to which the game goes as it did.
    from: usize,
    has_lent: bool,
    /// A clue has been free since the last card left a hand. Another could stall for ever.
    has_given: bool,
}

impl<'a> Lift<'a> {
    pub(super) fn new(watcher: Watcher<'a>, source: Source<&'a str>, from: usize) -> Self {
        Self {
            watcher,
            source,
            from,
            has_lent: false,
            has_given: false,
        }
    }
}

impl Referee for Lift<'_> {
    fn prepare(&mut self, position: &mut Position) {
        self.has_lent = !self.has_given
            && position.turn() >= self.from
            && self.watcher.no_token(position) == Some(self.source);
        if self.has_lent {
            position.give_token();
        }
    }

    fn allow(&mut self, position: &Position, decision: Decision) -> Decision {
        let mut others = self
            .watcher
            .passed_over(position, &decision)
            .into_iter()
            .flatten();
        let action = others
            .find(|it| it.0 == self.source)
            .map_or(decision.action, |it| it.1);
        Decision { action, ..decision }
    }

    fn commit(&mut self, position: &mut Position, decision: &Decision, event: &Event) {
        let before = **position;
        let happens = self
            .watcher
            .follow(position, decision, event)
            .any(|it| it == self.source);
        position.commit(event);
        let is_clue = matches!(event.action, Move::Clue(..));
        self.has_given = is_clue && (self.has_given || self.has_lent);
        match self.source.mishap {
            _ if self.has_lent && !is_clue => position.take_token(),
            Mishap::Strike if happens => position.forgive_strike(),
            Mishap::IdleClue if happens && !self.has_given => {
                position.give_token();
                self.has_given = true;
            }
            Mishap::LastCopy if happens => position.set_aside(&before),
            _ => {}
        }
        position.place_aside();
    }
}
