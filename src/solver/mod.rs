//! The best score from a position with every card known, with a line or a reason.
//!
//! ```
//! use hanahat::game::{Deal, Options, Position, Rules, Variant};
//! use hanahat::solver::Solver;
//!
//! let rules = Rules::new(Variant::standard(), 3, Options::default())?;
//! let start = Position::new(&rules, &Deal::random(rules.variant(), 1, 0));
//! let solution = Solver::new().solve(&start);
//! assert!(solution.proven());
//! assert_eq!(start.after(&solution.line)?.score(), solution.best);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The solver asks "can these very cards be played?" of every *goal* of one size, largest size
//! first. A line that scores T or more has, at the moment of its T-th card, played exactly a goal
//! of size T, so refuting them all refutes the score.

mod attempt;
mod beam;
mod check;
mod counting;
mod cpu;
mod deck;
mod ending;
mod evaluation;
mod explain;
mod goals;
mod greedy;
mod holders;
mod legal;
mod memory;
mod meter;
mod node;
mod noise;
mod order;
mod pooled;
mod reason;
mod search;
mod speedrun;
mod steps;
mod table;
mod weights;

pub use check::Unconfirmed;
pub use reason::{Reason, ReasonKind};

use crate::game::{CardSet, Move, Position};
use crate::work::Hook;
use attempt::{Attempt, Portfolio};
use cpu::{Cpu, Haswell, Portable};
use holders::Checkpoint;
use memory::Memory;
use meter::Spent;
use node::Node;

/// What divides the budget for the scores below one that it could not settle.
const LOWER_SCORES: u64 = 16;

/// Evaluates an expression with the best instructions that the solver may use.
macro_rules! on_cpu {
    ($solver:expr, $cpu:ident => $work:expr) => {
        match ($solver.haswell, Portable) {
            (Some($cpu), _) => $work,
            (None, $cpu) => $work,
        }
    };
}

#[cfg(feature = "fit")]
#[doc(hidden)]
pub mod fit;

/// What is known of a position's best score. Scores count the cards on the stacks, but a speedrun
/// that cannot be finished scores zero.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The score with every stack complete.
    pub max: u8,
    /// The highest score that a line was found for.
    pub best: u8,
    /// No line scores more. Above `best` only if the budget ran out.
    pub upper: u8,
    /// Legal moves that reach `best` and end the game. Empty from [`Solver::score`].
    pub line: Vec<Move>,
    /// Why no more is known to be reachable, when `best` is below `max`.
    pub reason: Option<Reason>,
    /// The positions searched.
    pub nodes: u64,
}

impl Solution {
    /// Whether `best` is known to be the best.
    pub fn proven(&self) -> bool {
        self.best == self.upper
    }
}

/// The answer to "can this score be reached?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Yes,
    No,
    Unknown,
}

/// An exact solver. Keep one per thread: it reuses its tables, but no answer depends on what it
/// solved before.
pub struct Solver {
    budget: u64,
    haswell: Option<Haswell>,
    first_attempt: u32,
    portfolio: Portfolio,
    goals: Vec<CardSet>,
    /// The cards that the line last found plays.
    reached: CardSet,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The positions that one question may search unless told otherwise: about two seconds' work.
    pub const DEFAULT_BUDGET: u64 = 10_000_000;

    /// A solver with the default budget.
    pub fn new() -> Self {
        Self::with_budget(Self::DEFAULT_BUDGET)
    }

    /// A solver that gives up on a score after searching this many positions. The answer is then
    /// a range, and lower scores get a sixteenth of the budget each.
    pub fn with_budget(nodes: u64) -> Self {
        Self {
            budget: nodes,
            haswell: Haswell::detect(),
            first_attempt: 0,
            portfolio: Portfolio::new(nodes, Memory::UNLIMITED),
            goals: Vec::new(),
            reached: CardSet::EMPTY,
        }
    }

    /// The same solver, with all its tables together held to this many bytes, or to 1 MiB if that
    /// is more. Less memory may cost nodes or leave a range, but makes no answer wrong.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        let hook = self.portfolio.search.meter.hook;
        self.portfolio = Portfolio::new(self.budget, Memory::new(bytes as u64));
        self.with_hook(hook)
    }

    /// The same solver, which the hook can cancel. From then on every question ends within
    /// milliseconds, as if its budget had run out.
    #[must_use]
    pub fn with_hook(mut self, hook: Hook) -> Self {
        self.portfolio.search.meter.hook = hook;
        self
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.portfolio.search.meter.hook.is_cancelled()
    }

    /// The same solver, held to the instructions that the build targets. Answers and lines are the
    /// same either way; this is for tests and benchmarks.
    #[doc(hidden)]
    #[must_use]
    pub fn portable(mut self) -> Self {
        self.haswell = None;
        self
    }

    /// The same solver, starting with the searches and bounds that only hard positions get to. This
    /// is for tests, whose positions are small.
    #[doc(hidden)]
    #[must_use]
    pub fn in_earnest(mut self) -> Self {
        self.first_attempt = attempt::FIRST_HARD + 1;
        self
    }

    /// The best score, with a line that reaches it.
    pub fn solve(&mut self, position: &Position) -> Solution {
        self.answer(position, true)
    }

    /// The best score without the line, which saves its allocation and replay.
    pub fn score(&mut self, position: &Position) -> Solution {
        self.answer(position, false)
    }

    fn answer(&mut self, position: &Position, with_line: bool) -> Solution {
        let max = position.rules().variant().max_score();
        self.load(position);
        let (best, upper) = self.range(position, position.cards_played(), max);
        let line = if with_line {
            self.line(position, best)
        } else {
            Vec::new()
        };
        let portfolio = &mut self.portfolio;
        let reason = (best < max)
            .then(|| on_cpu!(self, cpu => explain::reason(cpu, portfolio, position, best, upper)));
        Solution {
            max,
            best,
            upper,
            line,
            reason,
            nodes: self.portfolio.search.meter.nodes,
        }
    }

    /// Starts on a new deck. What is learned then serves every later position of the same game.
    pub(crate) fn load(&mut self, position: &Position) {
        self.portfolio.search.load(position);
        self.portfolio.pooled.clear();
    }

    /// The nodes searched since then.
    pub(crate) fn nodes(&self) -> u64 {
        self.portfolio.search.meter.nodes
    }

    /// Narrows a best score known to lie from `floor` to `ceiling`, in the game last loaded.
    pub(crate) fn range(&mut self, position: &Position, floor: u8, ceiling: u8) -> (u8, u8) {
        let mut upper = ceiling.min(self.ceiling(position));
        // In a speedrun even the cards on the stacks have yet to be earned.
        let speedrun = position.rules().options().speedrun;
        let at_risk = speedrun && floor <= position.cards_played();
        let lowest = if at_risk { floor.max(1) } else { floor + 1 };
        for score in (lowest..=upper).rev() {
            let budget = if score == upper {
                self.budget
            } else {
                self.budget / LOWER_SCORES
            };
            match self.reach_within(position, score, budget) {
                // To be rid of a card, the line may have played it.
                Reach::Yes if speedrun => return (self.replayed_end(position).score(), upper),
                Reach::Yes => return (score, upper),
                Reach::No => upper = score - 1,
                Reach::Unknown => {}
            }
        }
        match at_risk {
            true => (0, if upper < lowest { 0 } else { upper }),
            false => (floor, upper),
        }
    }

    fn replayed_end<'r>(&self, position: &Position<'r>) -> Position<'r> {
        let line = self.portfolio.replayed.as_deref().unwrap_or_default();
        position.after(line).expect("it was replayed")
    }

    /// Whether `score` can be reached from a position of the game last loaded, searching no more
    /// than `nodes` or the solver's budget.
    pub(crate) fn reach(&mut self, position: &Position, score: u8, nodes: u64) -> Reach {
        if score > self.ceiling(position) {
            return Reach::No;
        }
        self.reach_within(position, score, self.budget.min(nodes))
    }

    /// The line behind the last [`Reach::Yes`], which was for `score` from this position.
    pub(crate) fn line(&mut self, position: &Position, score: u8) -> Vec<Move> {
        let speedrun = position.rules().options().speedrun;
        let (mut line, end) = match &self.portfolio.replayed {
            _ if score == 0 || score <= position.cards_played() && !speedrun => {
                (Vec::new(), *position)
            }
            Some(line) => (line.clone(), self.replayed_end(position)),
            None => legal::replay(position, self.reached, self.portfolio.search.steps())
                .expect("it is sure to replay"),
        };
        legal::pass_to_the_end(end, &mut line);
        line
    }

    /// The most that counting cards and turns allows, in the game last loaded.
    pub(crate) fn ceiling(&self, position: &Position) -> u8 {
        let node = Node::new(position, position.needed());
        let deck = &self.portfolio.search.deck;
        let plays =
            on_cpu!(self, cpu => cpu.run(#[inline(always)] || counting::most_plays(deck, &node)));
        (position.cards_played() + plays).min(speedrun::ceiling(position).unwrap_or(0))
    }

    /// The most that the turns left allow, whatever the order of the deck.
    pub(crate) fn turn_limit(&self, position: &Position) -> u8 {
        let node = Node::new(position, position.needed());
        position.cards_played() + counting::playing_turns(&self.portfolio.search.deck, &node) as u8
    }

    /// Tries the goals in turn, again and again: one easy goal among hard ones is enough.
    fn reach_within(&mut self, position: &Position, score: u8, budget: u64) -> Reach {
        let plays = score.saturating_sub(position.cards_played());
        if plays == 0 && !position.rules().options().speedrun {
            return Reach::Yes;
        }
        let (portfolio, goals) = (&mut self.portfolio, &mut self.goals);
        goals::list(&portfolio.search.deck, position, plays.into(), goals);
        let mut attempt = Attempt {
            number: self.first_attempt,
            deadline: portfolio.search.meter.after(budget),
        };
        // For the goals still open. An easy deal never allocates it.
        let mut checkpoints = Vec::new();
        while !goals.is_empty() {
            let mut earlier = std::mem::take(&mut checkpoints).into_iter();
            for i in 0..goals.len() {
                let (goal, mut checkpoint) = (goals[i], earlier.next().flatten());
                let wins = on_cpu!(self, cpu => {
                    portfolio.attempt(cpu, position, goal, attempt, &mut checkpoint)
                });
                match wins {
                    Ok(true) => {
                        self.reached = goal;
                        return Reach::Yes;
                    }
                    Ok(false) => {}
                    Err(Spent) if portfolio.search.meter.check(attempt.deadline).is_err() => {
                        return Reach::Unknown;
                    }
                    Err(Spent) => {
                        let open = checkpoints.len();
                        goals[open] = goal;
                        let fits = open as u64 * Checkpoint::BYTES < portfolio.memory.checkpoints;
                        checkpoints.push(checkpoint.filter(|_| fits));
                    }
                }
            }
            goals.truncate(checkpoints.len());
            attempt.number += 1;
        }
        Reach::No
    }
}
