//! The best score of every deal of a small deck.
//!
//! Deals that differ only in the names of suits or the order within a hand are solved once. With
//! two players and small hands, work is shared further.
//!
//! There a deal is cut into a *start* and a *tail*. Each start leaves a few states worth keeping, and each
//! state has a score for every order of the tail. Many starts share a state, so its scores are
//! worked out once, and a deal then costs little more than taking their maximum.

mod frontier;
mod opening;
mod tail;

use std::mem;
use std::sync::{Mutex, PoisonError};

use super::Work;
use crate::game::{Card, Copies, Deal, Position, Rules};
use crate::loss::orders::arrangements;
use crate::solver::Solver;
use crate::work::{Hook, parallel};
use frontier::Frontier;
use opening::{Opening, orders};
use tail::Tail;

/// Deals by best score.
type Counts = [u64; Card::COUNT + 1];

/// How far a count has come. The deals fall into tasks, and each task takes its starts in a fixed
/// order, so a count goes on to the same result on any number of threads.
#[derive(Clone, Debug)]
pub(crate) struct Counted {
    pub(crate) rules: Rules,
    /// The deals so far with each best score, from 0 to the maximum.
    pub(crate) histogram: Vec<u64>,
    /// For each task, how many of its starts those are from, or `ALL_STARTS`.
    pub(crate) starts: Vec<u64>,
}

const ALL_STARTS: u64 = u64::MAX;

impl Counted {
    pub(crate) fn deals(&self) -> u64 {
        self.histogram.iter().sum()
    }
}

/// A count of every deal that is known to be within reach. Deals differ as sequences of faces.
///
/// ```
/// use hanahat::analysis::Exhaustive;
/// use hanahat::game::{Options, Rules, Variant};
///
/// let mut options = Options::default();
/// options.hand_size = Some(2);
/// let rules = Rules::new(Variant::custom(1, &[3, 2, 2, 2, 1])?, 2, options)?;
/// let count = Exhaustive::new(&rules)?;
/// assert_eq!(count.deals(), 75_600);
/// assert_eq!(count.histogram(|_| ()), [0, 0, 0, 6, 3_456, 72_138]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Exhaustive<'r> {
    rules: &'r Rules,
    deals: u64,
    seconds: f64,
}

/// A deck with too many deals to count.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error(
    "this deck has {deals:.1e} deals, which would take some {hours:.1e} hours on one core; an \
     exhaustive count stops at {limit}",
    limit = Exhaustive::MAX_HOURS
)]
pub struct TooManyDeals {
    deals: f64,
    hours: f64,
}

impl<'r> Exhaustive<'r> {
    const MAX_HOURS: f64 = 10.0;

    /// Sizes the work, and refuses at once what could not finish.
    pub fn new(rules: &'r Rules) -> Result<Self, TooManyDeals> {
        let variant = rules.variant();
        let alike: f64 = counts(variant.copies()).map(factorial).product();
        let deals = factorial(variant.deck_size()) / alike;
        let each = if shares_work(rules) { 0.07e-6 } else { 2e-6 };
        let seconds = each * deals * share_distinct(rules);
        let hours = seconds / 3600.0;
        // Every named variant is far too large, so the suits are plain and alike from here on.
        let exact = arrangements(counts(variant.copies())).filter(|_| hours <= Self::MAX_HOURS);
        let deals = exact.ok_or(TooManyDeals { deals, hours })?;
        Ok(Self {
            rules,
            deals,
            seconds,
        })
    }

    /// The number of deals.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// Roughly how long the count takes on one core.
    pub(crate) fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The number of deals with each best score, from 0 to the maximum. `progress` is told of each
    /// batch of deals as it is finished.
    pub fn histogram(&self, progress: impl Fn(u64) + Sync) -> Vec<u64> {
        let mut counted = self.start();
        self.count(&mut counted, Work::default(), |_, deals| progress(deals));
        counted.histogram
    }

    /// The count before its first deal.
    pub(crate) fn start(&self) -> Counted {
        Counted {
            rules: self.rules.clone(),
            histogram: vec![0; usize::from(self.rules.variant().max_score()) + 1],
            starts: vec![0; self.tasks().len()],
        }
    }

    /// Takes a count on within the caller's memory, and with no budget, until the hook cancels it.
    /// `each` sees it after each batch, with the number of deals in that.
    pub(crate) fn count(
        &self,
        counted: &mut Counted,
        mut work: Work,
        each: impl FnMut(&Counted, u64) + Send,
    ) {
        // Solvers are never cancelled, so that each start is counted whole. A deal takes microseconds.
        let hook = mem::take(&mut work.hook);
        work.budget = Some(u64::MAX);
        let tasks = self.tasks().into_iter().zip(counted.starts.clone());
        let shared = Mutex::new((counted, each));
        parallel::map(tasks.enumerate(), |(task, (opening, starts))| {
            if starts == ALL_STARTS || hook.is_cancelled() {
                return;
            }
            let hand_in = |counts: Counts, starts| {
                let (counted, each) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                (counted.histogram.iter_mut().zip(counts)).for_each(|(all, more)| *all += more);
                counted.starts[task] = starts;
                if let deals @ 1.. = counts.iter().sum() {
                    each(counted, deals);
                }
            };
            let mut counter = Counter {
                rules: self.rules,
                tail: Tail::new(&opening.tail),
                solver: work.solver(),
                hook: &hook,
                counts: Counts::default(),
                starts,
                skip: starts,
                hand_in: &hand_in,
            };
            counter.deal(&opening);
            match hook.is_cancelled() {
                true => hand_in(counter.counts, counter.starts),
                false => hand_in(counter.counts, ALL_STARTS),
            }
        });
    }

    fn tasks(&self) -> Vec<Opening> {
        const TASKS: usize = 64;
        let rules = self.rules;
        let mut tasks = Opening::tails(rules, tail_size(rules));
        while tasks.len() < TASKS && tasks.iter().all(|it| !it.is_complete(rules)) {
            tasks = tasks.iter().flat_map(|it| it.deal_more(rules)).collect();
        }
        tasks
    }
}

fn counts(copies: Copies) -> impl Iterator<Item = usize> {
    copies
        .any()
        .iter()
        .map(move |face| copies.count(face).into())
}

fn factorial(number: usize) -> f64 {
    (1..=number).map(|factor| factor as f64).product()
}

/// With more players or larger hands there are so many states that solving each deal is quicker.
fn shares_work(rules: &Rules) -> bool {
    rules.players() == 2 && rules.hand_size() <= 2
}

/// About half the deck, which balances the work on starts and on tails.
fn tail_size(rules: &Rules) -> usize {
    let size = rules.variant().deck_size();
    let draws = size - rules.players() * rules.hand_size();
    if shares_work(rules) {
        draws.min(size / 2).min(7)
    } else {
        0
    }
}

/// Roughly the share of deals that are left once the symmetries are used, from a small sample.
fn share_distinct(rules: &Rules) -> f64 {
    const SAMPLE: u64 = 500;
    let share = |index| -> f64 {
        let mut cards = Deal::random(rules.variant(), 0, index).cards().to_vec();
        let hands = cards.chunks_mut(rules.hand_size()).take(rules.players());
        let share = |hand: &mut [Card]| {
            hand.sort_unstable();
            (orders(hand) as f64).recip()
        };
        hands.map(share).product()
    };
    (0..SAMPLE).map(share).sum::<f64>() / SAMPLE as f64 / factorial(rules.variant().suits())
}

/// Counts the deals that end in one tail.
struct Counter<'r> {
    rules: &'r Rules,
    tail: Tail,
    solver: Solver,
    hook: &'r Hook,
    /// The deals since the last batch was handed in.
    counts: Counts,
    /// The starts that are counted, and how many of them are still to be passed over on resuming.
    starts: u64,
    skip: u64,
    hand_in: &'r dyn Fn(Counts, u64),
}

impl Counter<'_> {
    /// The starts of a batch, which take well under a second.
    const BATCH: u64 = 1024;

    fn deal(&mut self, opening: &Opening) {
        if self.hook.is_cancelled() {
            return;
        } else if !opening.is_complete(self.rules) {
            let openings = opening.deal_more(self.rules);
            return openings.iter().for_each(|next| self.deal(next));
        }
        let frontier = shares_work(self.rules).then(|| Frontier::new(self.rules, &opening.dealt));
        let mut start = opening.dealt.clone();
        self.draw(frontier.as_ref(), &mut start, opening.rest, opening.weight);
    }

    /// Counts each way to add the `rest` to a start, and then the tail, `weight` times.
    fn draw(
        &mut self,
        frontier: Option<&Frontier>,
        start: &mut Vec<Card>,
        rest: Copies,
        weight: u64,
    ) {
        if self.skip > 0
            && let Some(starts) = arrangements(counts(rest)).filter(|&it| it <= self.skip)
        {
            return self.skip -= starts;
        }
        for card in rest.any().iter().filter(|_| !self.hook.is_cancelled()) {
            let next = frontier.map(|frontier| frontier.draw(card));
            start.push(card);
            self.draw(next.as_ref(), start, rest.without(card), weight);
            start.pop();
        }
        if rest.any().is_empty() {
            self.finish(frontier, start, weight);
            self.starts += 1;
            if self.starts.is_multiple_of(Self::BATCH) {
                (self.hand_in)(mem::take(&mut self.counts), self.starts);
            }
        }
    }

    /// Counts a whole start with each order of the tail.
    fn finish(&mut self, frontier: Option<&Frontier>, start: &[Card], weight: u64) {
        let mut solve = |tail: &[Card]| {
            let deal = Deal::unchecked(start.iter().chain(tail).copied());
            self.solver.score(&Position::new(self.rules, &deal)).best
        };
        let Some(frontier) = frontier else {
            return self.counts[usize::from(solve(&[]))] += weight;
        };
        for (order, [lower, upper]) in self.tail.scores(frontier) {
            let best = if lower == upper { lower } else { solve(order) };
            self.counts[usize::from(best)] += weight;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::game::{Options, Variant};

    #[test]
    fn a_count_that_is_cancelled_again_and_again_equals_the_count_in_one_piece() {
        for (players, hand_size, copies) in [(2, 2, [3, 2, 1]), (3, 1, [2, 2, 1])] {
            let mut options = Options::DEFAULT;
            options.hand_size = Some(hand_size);
            let rules = Rules::new(Variant::custom(2, &copies).unwrap(), players, options).unwrap();
            let all = Exhaustive::new(&rules).unwrap();
            let (mut counted, mut cuts_within_tasks) = (all.start(), 0);
            for patience in (1..).map(|piece| 7 * piece) {
                let (mut work, polls) = (Work::default(), AtomicU64::new(0));
                work.hook = (work.hook).cancel_when(move || polls.fetch_add(1, Relaxed) > patience);
                all.count(&mut counted, work, |_, _| ());
                let starts = counted.starts.iter();
                cuts_within_tasks += starts.filter(|it| (1..ALL_STARTS).contains(it)).count();
                if counted.starts.iter().all(|&starts| starts == ALL_STARTS) {
                    break;
                }
            }
            assert!(cuts_within_tasks > 10);
            assert_eq!(counted.histogram, all.histogram(|_| ()), "{rules}");
        }
    }
}
