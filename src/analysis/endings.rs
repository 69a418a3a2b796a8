//! Each move of one turn, weighed over every order of the undrawn cards.

use super::{Estimate, Histogram, Work};
use crate::game::{Move, Position};
use crate::loss::orders::{Orders, scores_after};
use crate::solver::Solver;
use crate::work::parallel;

/// How to weigh a turn's moves. Each is followed by perfect play with every card known.
///
/// ```
/// use hanahat::analysis::Endings;
/// use hanahat::game::{Deal, Move, Options, Position, Rules, Variant};
///
/// let rules = Rules::new(Variant::custom(3, &[3, 2])?, 2, Options::default())?;
/// let start = Position::new(&rules, &Deal::random(rules.variant(), 1, 0));
/// let outlook = Endings::default().weigh(&start, |_, _| ());
/// assert!(outlook.exact);
/// let clue = outlook.moves.last().unwrap();
/// assert!(matches!(clue.action, Move::Clue(..)) && clue.share.value > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endings {
    /// The score to keep in reach; by default the highest that the discards have not ruled out.
    pub target: Option<u8>,
    /// The most orders to enumerate. Those that differ only in trash count as one.
    pub limit: u64,
    /// The orders to sample past that limit.
    pub samples: u64,
    /// Chooses the sample.
    pub seed: u64,
    /// The solver's budget for one move in one order.
    pub budget: u64,
}

impl Default for Endings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The prospects of a turn's moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The score that the shares are of.
    pub target: u8,
    /// The orders solved, all equally likely.
    pub orders: u64,
    /// Whether those were all the orders, so that nothing was sampled.
    pub exact: bool,
    /// Each legal play and discard, and then one clue for all that leave the same position.
    pub moves: Vec<Prospect>,
}

/// What one move leads to. Intervals cover the sampling, and any order that the budget left open.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospect {
    /// The move.
    pub action: Move,
    /// The orders in which the target is known to stay in reach.
    pub reachable: u64,
    /// The orders in which the budget left that open.
    pub open: u64,
    /// The share of orders in which the target stays in reach.
    pub share: Estimate,
    /// The mean of the best score.
    pub mean_best: Estimate,
    /// The least and the most that the best score can be with the deck as it really lies.
    pub real: (u8, u8),
}

/// For each move, the scores found and the scores not ruled out.
type Scores = Vec<[Histogram; 2]>;

impl Endings {
    pub(crate) const DEFAULT: Self = Self {
        target: None,
        limit: 50_000,
        samples: 2_000,
        seed: 0,
        budget: Solver::DEFAULT_BUDGET,
    };

    /// Weighs the moves of the player whose turn it is. `progress` is told of each batch of orders
    /// as it is finished, and of how many there are in all.
    pub fn weigh(&self, position: &Position, progress: impl Fn(u64, u64) + Sync) -> Outlook {
        self.weigh_with(position, &Work::of(Some(self.budget)), progress)
    }

    /// The same within the caller's limits, until their hook cancels it.
    pub(crate) fn weigh_with(
        &self,
        position: &Position,
        work: &Work,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Outlook {
        const BATCH: u64 = 32;
        let actions: Vec<_> = position.distinct_moves().collect();
        let options = position.rules().options();
        let zeroes = options.strikeout_zeroes || options.speedrun;
        let solve = |solver: &mut Solver, position: &Position| {
            solver.load(position);
            let after = |&action| scores_after(solver, position, action, zeroes);
            actions.iter().map(after).collect::<Vec<_>>()
        };
        let orders = Orders::new(position, self.limit, self.samples.max(1), self.seed);
        let (count, exact) = (orders.cases(), orders.is_exact());
        let none = || -> Scores { vec![Default::default(); actions.len()] };
        let batch = |solver: &mut Solver, batch: u64| {
            let (cases, mut scores) = (batch * BATCH..count.min((batch + 1) * BATCH), none());
            for case in cases.clone() {
                let solved = solve(solver, &orders.case(case));
                if solver.is_cancelled() {
                    return None;
                }
                for ([found, possible], (best, upper)) in scores.iter_mut().zip(solved) {
                    found.add(best);
                    possible.add(upper);
                }
            }
            progress(cases.end - cases.start, count);
            Some(scores)
        };
        let merge = |mut all: Scores, more: Scores| {
            let pairs = all.iter_mut().flatten().zip(more.iter().flatten());
            pairs.for_each(|(all, more)| all.merge(more));
            all
        };
        let scores = parallel::fold(count.div_ceil(BATCH), || work.solver(), batch, merge);
        let mut scores = scores.unwrap_or_else(none);

        // What a cancel left of a sample is a smaller sample. What it left of all the orders is not.
        let weighed = scores.first().map_or(0, |[found, _]| found.total());
        let count = if exact || weighed == 0 {
            count
        } else {
            weighed
        };
        let in_play = (position.played() | position.needed()).len() as u8;
        // An order that was never looked at may add nothing, or everything.
        for (&action, [found, possible]) in actions.iter().zip(&mut scores) {
            let may_zero = options.speedrun
                || zeroes
                    && matches!(action, Move::Play(_) | Move::PlayDeck)
                    && position.strikes() + 1 >= options.strikes;
            found.fill(if may_zero { 0 } else { position.cards_played() }, count);
            possible.fill(in_play, count);
        }
        let target = self.target.unwrap_or(in_play);
        let reaching = |scores: &Histogram| -> u64 {
            let enough = scores.iter().filter(|&(score, _)| score >= target);
            enough.map(|(_, orders)| orders).sum()
        };
        let prospects = (actions.iter().zip(&scores)).zip(solve(&mut work.solver(), position));
        let prospects = prospects.map(|((&action, scores), real)| {
            let [reachable, possible] = scores.each_ref().map(reaching);
            Prospect {
                action,
                reachable,
                open: possible - reachable,
                share: span(
                    [reachable, possible].map(|it| Estimate::share(it, count)),
                    exact,
                ),
                mean_best: span(scores.each_ref().map(|it| it.mean(in_play)), exact),
                real,
            }
        });
        Outlook {
            target,
            orders: count,
            exact,
            moves: prospects.collect(),
        }
    }
}

/// The figure that was found, with an interval that reaches the one still possible.
fn span([found, possible]: [Estimate; 2], exact: bool) -> Estimate {
    let (low, high) = match exact {
        true => (found.value, possible.value),
        false => (found.low, possible.high.max(found.high)),
    };
    Estimate { low, high, ..found }
}
