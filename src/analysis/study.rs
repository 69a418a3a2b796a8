//! Plays, solves and accounts for deals on every thread.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::ahead::{Ahead, Dealer, Given, Keep, Lot};
use super::examples::Offered;
use super::{Part, Sample, Tally, Work};
use crate::conventions::{Decision, Fouls, Lineup, Team};
use crate::game::{Deal, Move, Position, Rules};
use crate::hat::Code;
use crate::loss::mishap::{Replays, Watched};
use crate::loss::{Cause, Ledger, Luck};
use crate::odds::Odds;
use crate::solver::{ReasonKind, Solver};
use crate::verify::Verifier;
use crate::work::{parallel, pipeline};

/// Endings this short share little, so a small table is the quicker.
const ODDS_MEMORY: usize = 4 << 20;

/// What to do with each deal: which teams play it, and what the solver is asked.
pub struct Study<'a> {
    pub(super) rules: &'a Rules,
    pub(super) teams: Vec<&'a dyn Team>,
    pub(super) bound: bool,
    pub(super) losses: bool,
    /// The orders of the deck to weigh each loss over, and their seed.
    pub(super) luck: Option<(u64, u64)>,
    pub(super) verifier: Option<&'a Verifier>,
    /// The hat code of the first team.
    pub(super) code: Option<&'a Code>,
    /// Causes are measured on the deals below this number.
    pub(super) cause_deals: u64,
    /// Masks of the places whose losses are summed apart.
    pub(super) seats: Vec<u8>,
    pub(crate) given: &'a [Given],
    pub(crate) keep: Keep<'a>,
    pub(crate) work: Work,
}

/// Why a deal gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("deal {deal}: {cause}")]
#[non_exhaustive]
pub struct GameError {
    /// The deal's number, from 0.
    pub deal: u64,
    /// The team that was playing it, from 0.
    pub team: usize,
    /// What went wrong.
    pub cause: String,
}

/// What a part came to.
pub(crate) struct Batch<R> {
    pub(crate) block: Option<usize>,
    pub(crate) tally: Tally,
    pub(crate) rows: Vec<R>,
    /// Why the tally covers only the start of the part.
    pub(crate) stop: Option<Stop>,
}

pub(crate) enum Stop {
    Interrupted,
    Failed(GameError),
}

/// One finished deal, for whoever wants more of it than the tally.
pub(crate) struct Played<'a, 'r> {
    pub(crate) index: u64,
    pub(crate) start: &'a Position<'r>,
    /// Each team's last position.
    pub(crate) ends: &'a [Position<'r>],
    /// The first team, if there is one.
    pub(crate) team: Option<Watched<'a>>,
    /// Its moves.
    pub(crate) log: &'a [Decision],
    pub(crate) ledger: Option<&'a Ledger>,
    /// One for each loss of the ledger, if they were weighed.
    pub(crate) luck: &'a [Option<Luck>],
    /// The range of the deal's best score, if the solver was asked.
    pub(crate) best: Option<(u8, u8)>,
}

impl Played<'_, '_> {
    pub(crate) fn moves(&self) -> Vec<Move> {
        self.log.iter().map(|made| made.action).collect()
    }
}

/// Turns a finished deal into rows.
pub(crate) trait Watch<R>: Sync {
    fn collect(&self, played: &Played, solver: &mut Solver, rows: &mut Vec<R>);
}

/// What a thread keeps from deal to deal.
struct Worker<'r> {
    solver: Solver,
    odds: Odds<'r>,
    logs: [Vec<Decision>; 2],
    moves: Vec<Move>,
    ends: Vec<Position<'r>>,
    reasons: Offered<ReasonKind>,
    causes: Offered<Cause>,
}

impl<'a> Study<'a> {
    /// A study that does nothing yet.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            teams: Vec::new(),
            bound: false,
            losses: false,
            luck: None,
            verifier: None,
            code: None,
            cause_deals: 0,
            seats: Vec::new(),
            given: &[],
            keep: None,
            work: Work::default(),
        }
    }

    /// Has one more team play every deal.
    #[must_use]
    pub fn team(mut self, team: &'a dyn Team) -> Self {
        self.teams.push(team);
        self
    }

    /// Solves every deal, with no help from the games. A team that beats the solver is an error.
    #[must_use]
    pub fn with_bound(mut self) -> Self {
        self.bound = true;
        self
    }

    /// Charges each point that the first team loses to the deal or to a move.
    #[must_use]
    pub fn with_losses(mut self) -> Self {
        self.losses = true;
        self
    }

    /// Checks every clue that the first team gives.
    #[must_use]
    pub fn with_audit(mut self, verifier: &'a Verifier) -> Self {
        self.verifier = Some(verifier);
        self
    }

    /// Gives the solver this many nodes for each question.
    #[must_use]
    pub fn with_budget(mut self, budget: u64) -> Self {
        self.work.budget = Some(budget);
        self
    }

    /// Works through deals 0 to `deals - 1` of a seed, on the threads of the current rayon pool, if any.
    pub fn run(&self, seed: u64, deals: u64) -> Result<Tally, GameError> {
        let sample = Sample { seed, deals };
        let parts = (0..sample.blocks()).map(|block| Part::Block(sample, block));
        let (mut tally, mut failure) = (Tally::new(self.rules, self.teams.len()), None);
        self.stream::<()>(parts, None, |batch| {
            tally.merge(batch.tally);
            self.work.hook.report("games", tally.deals, Some(deals));
            if let Some(Stop::Failed(error)) = batch.stop {
                failure = Some(error);
            }
            ControlFlow::Continue(())
        });
        failure.map_or(Ok(tally), Err)
    }

    /// Hands `commit` each part's batch in order, until it breaks or a batch stops short.
    pub(crate) fn stream<R: Send>(
        &self,
        parts: impl Iterator<Item = Part> + Send,
        watch: Option<&dyn Watch<R>>,
        mut commit: impl FnMut(Batch<R>) -> ControlFlow<()> + Send,
    ) {
        // Tallies are small enough to let the others run far ahead of a hard deal. Rows are not.
        let window = parallel::threads() + if watch.is_some() { 8 } else { 4096 };
        let (hook, over) = (&self.work.hook, AtomicBool::new(false));
        let worker = || Worker {
            solver: self.work.solver(),
            // No ending comes near the budget, so what the table holds from other deals changes no answer.
            odds: Odds::new(self.rules)
                .with_memory(ODDS_MEMORY.min(self.work.memory.unwrap_or(usize::MAX))),
            logs: Default::default(),
            moves: Vec::new(),
            ends: Vec::new(),
            reasons: Offered::new(),
            causes: Offered::new(),
        };
        let work = |worker: &mut Worker<'a>, Lot { part, mut games }| {
            let block = match part {
                Part::Block(_, block) => Some(block),
                Part::Listed(_) => None,
            };
            let tally = Tally::new(self.rules, self.teams.len());
            let mut batch = Batch {
                block,
                tally,
                rows: Vec::new(),
                stop: None,
            };
            let done = part.deals(self.rules).try_for_each(|(index, deal)| {
                if over.load(Relaxed) || hook.is_cancelled() {
                    return Err(Stop::Interrupted);
                }
                self.deal(worker, (index, &deal), &mut games, watch, &mut batch)
            });
            batch.stop = done.err();
            batch
        };
        pipeline::in_order(self.dealer().lots(parts), window, worker, work, |batch| {
            let stopped = batch.stop.is_some();
            if commit(batch).is_continue() && !stopped {
                return ControlFlow::Continue(());
            }
            over.store(true, Relaxed);
            ControlFlow::Break(())
        });
    }

    fn dealer(&self) -> Dealer<'_, 'a> {
        Dealer {
            rules: self.rules,
            teams: &self.teams,
            cause_deals: self.cause_deals,
            given: self.given,
            keep: self.keep,
            hook: &self.work.hook,
        }
    }

    /// Adds one deal to the batch, or nothing of it.
    fn deal<R>(
        &self,
        worker: &mut Worker<'a>,
        (index, deal): (u64, &Deal),
        ahead: &mut [impl Iterator<Item = Ahead<'a>>],
        watch: Option<&dyn Watch<R>>,
        batch: &mut Batch<R>,
    ) -> Result<(), Stop> {
        let Worker {
            solver,
            odds,
            logs,
            moves,
            ends,
            reasons,
            causes,
        } = worker;
        let fail = |team, cause| {
            Stop::Failed(GameError {
                deal: index,
                team,
                cause,
            })
        };
        let start = Position::new(self.rules, deal);
        ends.clear();
        let (mut replays, mut fouls) = (Replays::Live, Vec::new());
        for (number, &team) in self.teams.iter().enumerate() {
            let (log, blame) = (&mut logs[number.min(1)], |error| {
                fail(number, format!("{error}"))
            });
            let Some(lineup) = Lineup::of(team) else {
                let end = team.play(start, log).map_err(blame)?;
                (self.dealer().keep(number, index, log, &end)).map_err(blame)?;
                ends.push(end);
                continue;
            };
            let alone = || (self.dealer().play_ahead(number, lineup, &[(index, *deal)])).remove(0);
            let played = ahead.get_mut(number).and_then(Iterator::next);
            let (game, lifted) = played.unwrap_or_else(alone).map_err(blame)?;
            let seats = self.rules.seats().zip(game.fouls);
            let seats = seats.filter(|it| it.1 != Fouls::default());
            fouls.extend(seats.map(|(seat, its)| ((number, lineup.place(index, seat)), its)));
            *log = game.log;
            ends.push(game.end);
            if number == 0 {
                replays = lifted;
            }
        }
        let log = &logs[0][..];

        let solution = self.bound.then(|| solver.score(&start));
        if let Some(upper) = solution.as_ref().map(|solution| solution.upper)
            && let Some(team) = ends.iter().position(|end| end.cards_played() > upper)
        {
            let score = ends[team].cards_played();
            return Err(fail(
                team,
                format!("the game scores {score}, but the solver allows only {upper} on {deal}"),
            ));
        }
        let ledger = (self.losses && !ends.is_empty()).then(|| {
            moves.clear();
            // A perfect game has nothing to account for, so it need not be replayed.
            if ends[0].score() == batch.tally.max {
                return Ledger::scored(solver, &ends[0], moves);
            }
            moves.extend(log.iter().map(|made| made.action));
            match ends[0].is_forfeited() {
                true => Ledger::forfeited(solver, &start, moves),
                false => Ledger::scored(solver, &start, moves),
            }
        });
        let ledger = ledger
            .transpose()
            .map_err(|error| fail(0, error.to_string()))?;

        let mut luck = Vec::new();
        if let (Some(ledger), Some((orders, seed))) = (&ledger, self.luck) {
            // Each game has its own orders, so that their errors cancel over the games.
            let seed = seed.rotate_left(40) ^ index;
            luck.extend(ledger.losses.iter().map(|loss| {
                let before = start.after(&moves[..loss.turn - 1]).ok()?;
                Luck::weigh(solver, &before, loss, orders, seed)
            }));
        }
        let code = self.code;
        let team = self.teams.first().map(|&team| Watched { team, code });
        let measured = team.filter(|_| index < self.cause_deals);
        let mishaps = measured.map(|team| team.measure(odds, &start, log, replays));
        let mishaps = mishaps.transpose().map_err(|cause| fail(0, cause))?;
        let solved = solution.as_ref().map(|it| (it.best, it.upper));
        let best = solved.or(ledger.as_ref().map(|it| (it.best, it.max - it.unavoidable)));
        let (tally, earlier_rows) = (&mut batch.tally, batch.rows.len());
        if let Some(watch) = watch {
            let played = Played {
                index,
                start: &start,
                ends,
                team,
                log,
                ledger: ledger.as_ref(),
                luck: &luck,
                best,
            };
            watch.collect(&played, solver, &mut batch.rows);
        }
        // A solver that was cancelled leaves open what its budget would have settled.
        if solver.is_cancelled() {
            batch.rows.truncate(earlier_rows);
            return Err(Stop::Interrupted);
        }

        tally.deals += 1;
        tally.add_fouls(fouls);
        for (scores, end) in tally.teams.iter_mut().zip(ends.iter()) {
            scores.add(end, ends[0].score());
        }
        if let Some(mishaps) = &mishaps {
            tally.causes.add(mishaps, index, deal, log);
        }
        if let Some(verifier) = self.verifier {
            verifier.audit(&mut tally.audit, index, &start, log);
        }
        let (bound, losses) = (&mut tally.bound, &mut tally.losses);
        if let Some(ledger) = &ledger {
            let place = |seat| Lineup::place_in(self.teams[0], index, seat);
            losses.add(ledger, log, &self.seats, place);
            for loss in &ledger.losses {
                losses.examples.offer(causes, loss.reason, index, deal, log);
            }
            if self.luck.is_some() {
                losses.add_luck(&ledger.losses, &luck);
            }
        }
        if let Some(solution) = &solution
            && let Some(reason) = solution.reason
        {
            let certified = reason.kind.is_counting() && reason.confirm(&start).is_ok();
            bound.certified += u64::from(certified);
            let short = (reason.kind, i64::from(solution.max - solution.best));
            bound.reasons.add_game([short].into_iter());
            bound.examples.offer(reasons, reason.kind, index, deal, &[]);
        }
        if let Some((best, upper)) = best {
            bound.add(best, upper);
        }
        Ok(())
    }
}
