//! Gives one card after another a holder, with a sweep after each, and goes back where none is left.

use super::cap::MayDiscard;
use super::checkpoint::Checkpoint;
use super::graph::{Graph, TOPS};
use super::line;
use super::problem::Choices;
use super::shares::Shares;
use super::sweep::Sweep;
use crate::game::Card;
use crate::solver::cpu::Cpu;
use crate::solver::meter::{MOST_DOUBLINGS, Spent};
use crate::solver::search::{Run, Search};

/// The failed sweeps before the first restart. Each restart doubles them.
const FIRST_FAILURES: u64 = 12;
/// The restarts after which the search is likelier to be a proof than to find a line.
const PROOF_RESTARTS: u32 = 2;
/// A graph is copied without its dead vertices once fewer tenths than this are alive.
const LIVE_TENTHS: usize = 7;
/// How many vertices are built, swept forward, or swept both ways in the time of a node.
const BUILT: usize = 6;
const SWEPT_FORWARD: usize = 24;
const SWEPT: usize = 8;
/// The fixed cost of a layer, in vertices.
const LAYER: usize = 16;

/// Why a search goes back to its root with no answer.
enum Stop {
    Spent,
    Restart,
    /// Whether this top is played at the cap must be decided first.
    Unsettled(Card),
}

impl From<Spent> for Stop {
    fn from(_: Spent) -> Self {
        Self::Spent
    }
}

/// Where a sweep has left things.
#[derive(Clone, Copy)]
struct Swept {
    /// The graph that its states belong to.
    level: usize,
    freedom: f64,
}

struct Branching<'a, C> {
    run: Run<'a, C>,
    holders: &'a mut Holders,
    checkpoint: &'a mut Checkpoint,

    /// The failed sweeps left until the next restart.
    failures: u64,
}

/// Buffers, made for the first goal that needs them.
pub(in crate::solver) struct Holders {
    /// The whole graph, then ever smaller parts of it for the choices made so far.
    graphs: Vec<Graph>,
    sweep: Sweep,
}

impl Holders {
    pub(in crate::solver) fn new() -> Self {
        Self {
            graphs: vec![Graph::default()],
            sweep: Sweep::new(),
        }
    }

    /// Whether the goal can be reached.
    pub(in crate::solver) fn wins(
        &mut self,
        run: Run<impl Cpu>,
        checkpoint: &mut Checkpoint,
    ) -> Result<bool, Spent> {
        let meter = &mut run.search.meter;
        meter.spend_many(checkpoint.size / BUILT, run.limit)?;
        run.cpu.run(
            #[inline(always)]
            || self.graphs[0].build(&checkpoint.problem, &mut self.sweep.places[0]),
        );
        Branching {
            run,
            holders: self,
            checkpoint,
            failures: 0,
        }
        .wins_any_case()
    }
}

impl<C: Cpu> Branching<'_, C> {
    fn wins_any_case(&mut self) -> Result<bool, Spent> {
        while let Some(last) = self.checkpoint.cases.len().checked_sub(1) {
            let mut case = self.checkpoint.cases[last];
            let wins = self.wins_case(&mut case);
            let cases = &mut self.checkpoint.cases;
            cases[last] = case;
            match wins {
                // The case stays: if the engine rejects its line, the goal is asked again.
                Ok(true) => return Ok(true),
                Ok(false) => cases.truncate(last),
                Err(Stop::Spent) => return Err(Spent),
                Err(Stop::Restart) => self.checkpoint.restarts += 1,
                Err(Stop::Unsettled(top)) => {
                    cases.splice(last.., case.settle(top));
                }
            }
        }
        Ok(false)
    }

    fn wins_case(&mut self, case: &mut Choices) -> Result<bool, Stop> {
        self.failures = FIRST_FAILURES << self.checkpoint.restarts.min(MOST_DOUBLINGS);
        self.holders.sweep.may_discard = MayDiscard::new(&self.checkpoint.problem, case);
        match self.sweep(0, case)? {
            Some(swept) => self.wins(swept, case),
            None => Ok(false),
        }
    }

    /// Whether some holders among the choices just swept win. Those refuted are ruled out.
    fn wins(&mut self, swept: Swept, choices: &mut Choices) -> Result<bool, Stop> {
        let (problem, impacts) = (&self.checkpoint.problem, &self.checkpoint.impacts);
        let Holders { graphs, sweep } = &*self.holders;
        let shares = self.run.cpu.run(
            #[inline(always)]
            || Shares::new(problem, &graphs[swept.level], &sweep.states, choices),
        );
        let Some(card) = impacts.card(problem, choices, &shares) else {
            return self.line(swept, choices);
        };
        let (holders, noise) = (choices.holders(problem, card), &mut self.run.plan.noise);
        for (_, holder) in impacts.ranked(card, holders, &shares, noise) {
            if self.failures == 0 {
                return Err(Stop::Restart);
            }
            let mut narrower = choices.with(&self.checkpoint.problem, card, holder);
            let child = self.sweep(swept.level, &mut narrower)?;
            let share = child.map_or(0.0, |child| child.freedom / swept.freedom);
            self.checkpoint.impacts.note(card, holder, share);
            match child {
                Some(child) if self.wins(child, &mut narrower)? => return Ok(true),
                Some(_) => {}
                None => self.failures -= 1,
            }
            choices.rule_out(holder);
        }
        Ok(false)
    }

    /// With one holder for each card. The last sweep may have had more.
    fn line(&mut self, swept: Swept, choices: &mut Choices) -> Result<bool, Stop> {
        let Some(swept) = self.sweep(swept.level, choices)? else {
            return Ok(false);
        };
        let (Search { deck, line, .. }, holders) = (&mut *self.run.search, &*self.holders);
        line.clear();
        let graph = &holders.graphs[swept.level];
        let problem = &self.checkpoint.problem;
        if line::find(deck, problem, graph, &holders.sweep.states, choices, line) {
            return Ok(true);
        }
        // Every path discards at the cap too often. Settle the first top that may have excused that.
        let tops = (0..problem.draws).flat_map(|turn| graph.layer(turn).edges[TOPS]);
        let mut tops = tops.map(|edge| edge.card());
        let top = tops.find(|&top| !(choices.at_cap | choices.below_cap).contains(top));
        top.map_or(Ok(false), |top| Err(Stop::Unsettled(top)))
    }

    /// Narrows the choices to those on a path to the goal, if there is one.
    fn sweep(&mut self, mut level: usize, choices: &mut Choices) -> Result<Option<Swept>, Stop> {
        let Holders { graphs, sweep } = &mut *self.holders;
        let (problem, meter) = (&self.checkpoint.problem, &mut self.run.search.meter);
        loop {
            let (graph, before) = (&graphs[level], *choices);
            let overhead = LAYER * problem.turns;
            if let Err(visited) = self.run.cpu.run(
                #[inline(always)]
                || sweep.forward(problem, graph, choices),
            ) {
                meter.spend_many((visited + overhead) / SWEPT_FORWARD, self.run.limit)?;
                return Ok(None);
            }
            meter.spend_many((graph.len() + overhead) / SWEPT, self.run.limit)?;
            let remains = self.run.cpu.run(
                #[inline(always)]
                || sweep.back(problem, graph, choices),
            );
            if 10 * remains.vertices < LIVE_TENTHS * graph.len() {
                level += 1;
                graphs.resize_with(graphs.len().max(level + 1), Graph::default);
                let [whole, part] = &mut graphs[level - 1..=level] else {
                    unreachable!()
                };
                self.run.cpu.run(
                    #[inline(always)]
                    || sweep.drop_the_dead(whole, part),
                );
            }
            // Sweeping until nothing changes pays in a proof, but not on the way to a line.
            if *choices == before || self.checkpoint.restarts < PROOF_RESTARTS {
                let freedom = remains.freedom;
                return Ok(Some(Swept { level, freedom }));
            }
        }
    }
}
