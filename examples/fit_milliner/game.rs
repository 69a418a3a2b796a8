//! A game of milliner under any weights, that can be copied at any turn.

use hanahat::conventions::fit_milliner::{self as hooks, Milliner, Mind, Weight, Weights};
use hanahat::conventions::{Convention, Player};
use hanahat::game::{Deal, Move, Position, Rules, View};

/// All seats hold the same record, so one mind takes each seat in turn. That is twice as quick.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub position: Position<'a>,
    mind: Mind<'a>,
}

impl<'a> Game<'a> {
    pub fn new(milliner: &'a Milliner, rules: &'a Rules, deal: &Deal) -> Self {
        let position = Position::new(rules, deal);
        let mind = milliner.player(rules, position.mover());
        Self { position, mind }
    }

    fn view(&self) -> View<'_> {
        self.position.view(self.position.mover())
    }

    /// The move that the mover makes by these weights.
    pub fn choose(&self, weights: &Weights) -> Move {
        hooks::choose(self.mind, &self.view(), weights)
    }

    /// If the mover weighs a discard, the terms of the case against it.
    pub fn terms(&self) -> Option<Vec<(Weight, f32)>> {
        hooks::terms(&self.mind, &self.view())
    }

    pub fn make(&mut self, action: Move) {
        let before = self.position;
        let event = self.position.apply(action).expect("milliner moves legally");
        self.mind.observe(&before.view(event.seat), &event);
    }

    /// Plays on to the end, and tells whether the score is perfect.
    pub fn wins(mut self, weights: &Weights) -> bool {
        while !self.position.is_over() {
            self.make(self.choose(weights));
        }
        self.position.score() == self.position.rules().variant().max_score()
    }
}
