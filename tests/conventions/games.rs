//! Plays seeded games. The bench shares this file.

use hanahat::conventions::{Decision, Entry, Recipe, Team};
use hanahat::game::{Deal, Position, Rules};
use hanahat::loss::Ledger;
use hanahat::solver::Solver;
use rayon::prelude::*;

const SEED: u64 = 1;
/// More moves than any game has.
pub const LOG_ROOM: usize = 256;

/// A team and the rules that it plays under.
pub struct Table {
    pub name: String,
    pub rules: Rules,
    pub team: Box<dyn Team>,
}

impl Table {
    pub fn under(recipe: &Recipe, rules: Rules) -> Self {
        Self {
            name: format!("{recipe} ({rules})"),
            team: recipe.team(&rules).unwrap(),
            rules,
        }
    }

    /// A recipe under the rules that its convention was designed for.
    pub fn new(recipe: &str, players: usize) -> Self {
        let recipe: Recipe = recipe.parse().unwrap();
        Self::under(&recipe, recipe.entry().designed_rules(players).unwrap())
    }

    /// A convention at each of its player counts.
    pub fn all_of(entry: &Entry) -> impl Iterator<Item = Self> {
        (entry.players.clone()).map(|players| Self::new(entry.name, players))
    }

    pub fn start(&self, index: u64) -> Position<'_> {
        let deal = Deal::random(self.rules.variant(), SEED, index);
        Position::new(&self.rules, &deal)
    }

    /// The end of a game. Panics on an illegal move.
    pub fn play(&self, index: u64, log: &mut Vec<Decision>) -> Position<'_> {
        let end = self.team.play(self.start(index), log);
        end.unwrap_or_else(|error| panic!("{}, deal {index}: {error}", self.name))
    }

    /// A measure of the end of each of the first games.
    pub fn measure<T: Send>(&self, games: u64, of: impl Fn(&Position) -> T + Sync) -> Vec<T> {
        let play = |log: &mut _, index| of(&self.play(index, log));
        (0..games)
            .into_par_iter()
            .map_init(Vec::new, play)
            .collect()
    }

    pub fn scores(&self, games: u64) -> Vec<u8> {
        self.measure(games, |end| end.score())
    }

    /// Checks that each game's ledger balances, and that the solver allows its score.
    pub fn check_ledgers(&self, games: u64) {
        let scratch = || (Solver::with_budget(2_000), Vec::new());
        let check = |(solver, log): &mut (Solver, _), index| {
            let (start, score) = (self.start(index), self.play(index, log).cards_played());
            let game = || format!("{}, deal {index}", self.name);
            assert!(score <= solver.score(&start).upper, "{}", game());
            let moves: Vec<_> = log.iter().map(|made| made.action).collect();
            let ledger = Ledger::new(solver, &start, &moves).unwrap();
            let charged: u8 = ledger.losses.iter().map(|loss| loss.points()).sum();
            let lost = ledger.unavoidable + ledger.undecided + charged;
            assert_eq!(score + lost, ledger.max, "{}", game());
        };
        (0..games).into_par_iter().for_each_init(scratch, check);
    }
}

/// A mean, and the half-width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub margin: f64,
}

impl Estimate {
    pub fn of<T: Into<f64>>(samples: impl IntoIterator<Item = T>) -> Self {
        let (mut count, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for sample in samples.into_iter().map(Into::into) {
            (count, sum, squares) = (count + 1.0, sum + sample, squares + sample * sample);
        }
        let mean = sum / count;
        let margin = 1.96 * ((squares / count - mean * mean) / (count - 1.0)).sqrt();
        Self { mean, margin }
    }

    /// The mean of `a` less `b` on the same deals.
    pub fn paired(a: &[u8], b: &[u8]) -> Self {
        Self::of(a.iter().zip(b).map(|(&a, &b)| i16::from(a) - i16::from(b)))
    }
}
