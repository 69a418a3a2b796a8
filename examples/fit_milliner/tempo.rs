//! The terms that weigh a discard, fitted to turns that were played out both ways.

use hanahat::conventions::fit_milliner::{Weight, Weights};

use crate::deals::{Batch, Deals};
use crate::game::Game;
use crate::logistic;
use crate::tables::{Tables, rounded};

/// The weight that stands for a factor of e in the odds.
const UNIT: f64 = 100.0;
/// A base that no other terms outweigh.
const DECISIVE: f32 = 1e9;

/// The start of the late game is sought in steps of this many cards. The games tell no finer.
const SPLIT_STEP: usize = 4;

/// A turn that only one of the two moves went on to win.
struct Telling {
    terms: Vec<f64>,
    deck: usize,
    discard_lost: bool,
}

/// The telling turns of the last two calls. Older ones come from weights too unlike the present.
#[derive(Default)]
pub struct Tempo {
    turns: [Vec<Telling>; 2],
}

/// The weights against a discard, for a play and for a clue, in the order of their terms.
fn sums(weights: &mut Weights) -> [Vec<&mut Weight>; 2] {
    let play = vec![
        &mut weights.play_base,
        &mut weights.play_cost,
        &mut weights.play_danger,
        &mut weights.play_doubt,
    ];
    let clue = vec![
        &mut weights.clue_base,
        &mut weights.clue_cost,
        &mut weights.clue_danger,
        &mut weights.clue_token,
        &mut weights.clue_haste,
        &mut weights.clue_blocked,
        &mut weights.clue_depth,
        &mut weights.clue_ready,
        &mut weights.clue_own_load,
        &mut weights.clue_most_load,
    ];
    [play, clue]
}

impl Tempo {
    /// Plays `count` more deals, and fits the terms and the start of the late game. Returns the
    /// number of turns behind the fit.
    pub fn refit(&mut self, tables: &mut Tables, deals: &mut Deals, count: u64) -> usize {
        let fresh = deals.map(count, |batch| telling_turns(tables, &batch));
        self.turns.swap(0, 1);
        self.turns[1] = fresh.into_iter().flatten().collect();
        let decks = self.turns.iter().flatten().map(|turn| turn.deck);
        let splits = (0..=decks.max().unwrap_or(0)).step_by(SPLIT_STEP);
        let fits = splits.map(|late| self.fit(tables.turn, late));
        (_, tables.turn) = fits
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("one split at least");
        self.turns.iter().map(Vec::len).sum()
    }

    /// The lead of the right choices over the wrong, and the weights, if the game is late from `late_deck` cards.
    fn fit(&self, mut weights: Weights, late_deck: usize) -> (f64, Weights) {
        weights.late_deck = late_deck;
        let mut lead = 0.0;
        for mut sum in sums(&mut weights) {
            for late in [false, true] {
                let cases: Vec<_> = (self.turns.iter().flatten())
                    .filter(|it| it.terms.len() == sum.len() && (it.deck <= late_deck) == late)
                    .map(|it| (&it.terms[..], it.discard_lost))
                    .collect();
                let fitted = logistic::fit(&cases, sum.len());
                lead += logistic::lead(&cases, &fitted);
                for (weight, fitted) in sum.iter_mut().zip(fitted) {
                    weight[usize::from(late)] = rounded(UNIT * fitted);
                }
            }
        }
        (lead, weights)
    }
}

/// Plays each deal, and wherever a discard is weighed, also plays on from the move not made.
fn telling_turns(tables: &Tables, batch: &Batch) -> Vec<Telling> {
    let (milliner, mut weights) = (tables.milliner(batch.rules), tables.turn);
    let orders = sums(&mut weights).map(|sum| sum.iter().map(|it| **it).collect::<Vec<_>>());
    let [keeping, discarding] = [DECISIVE, -DECISIVE].map(|base| Weights {
        play_base: [base; 2],
        clue_base: [base; 2],
        ..weights
    });
    let mut turns = Vec::new();
    for deal in batch.deals() {
        let (mut game, mut forks) = (Game::new(&milliner, batch.rules, &deal), Vec::new());
        while !game.position.is_over() {
            let action = game.choose(&weights);
            if let Some(terms) = game.terms() {
                let (order, terms): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
                assert!(
                    orders.contains(&order),
                    "`sums` is out of step with the terms"
                );
                let kept = game.choose(&keeping);
                let other = if action == kept {
                    game.choose(&discarding)
                } else {
                    kept
                };
                // The search of the ending may overrule both alike.
                if other != action {
                    let mut fork = game;
                    fork.make(other);
                    let won = fork.wins(&weights);
                    let turn = Telling {
                        terms: terms.into_iter().map(f64::from).collect(),
                        deck: game.position.deck_left(),
                        discard_lost: won == (other == kept),
                    };
                    forks.push((won, turn));
                }
            }
            game.make(action);
        }
        let won = game.wins(&weights);
        turns.extend(forks.into_iter().filter(|it| it.0 != won).map(|it| it.1));
    }
    turns
}
