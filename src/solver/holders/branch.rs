//! Gives one card after another a holder, with a sweep after each, and goes back where none is left.

use super::bends::Bends;
use super::graph::{Graph, TOPS};
use super::shares::Shares;
use super::task::Choices;
use super::{Holders, Progress, line};
use crate::game::Card;
use crate::solver::cpu::Cpu;
use crate::solver::search::{Search, Spent};

/// The failed sweeps before the first restart. Each restart doubles them.
const FIRST_FAILURES: u64 = 12;
/// How many vertices are swept forward, or both ways, in the time of a node.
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

struct Run<'a, C> {
    cpu: C,
    search: &'a mut Search,
    holders: &'a mut Holders,
    progress: &'a mut Progress,
    /// The failed sweeps left until the next restart.
    failures: u64,
}

/// Whether the goal can be reached. The first graph of `holders` must be its own.
pub(super) fn wins(
    cpu: impl Cpu,
    search: &mut Search,
    holders: &mut Holders,
    progress: &mut Progress,
) -> Result<bool, Spent> {
    Run {
        cpu,
        search,
        holders,
        progress,
        failures: 0,
    }
    .wins_any_case()
}

impl<C: Cpu> Run<'_, C> {
    fn wins_any_case(&mut self) -> Result<bool, Spent> {
        while let Some(last) = self.progress.cases.len().checked_sub(1) {
            let mut case = self.progress.cases[last];
            let wins = self.wins_case(&mut case);
            let cases = &mut self.progress.cases;
            cases[last] = case;
            match wins {
                // The case stays: if the engine rejects its line, the goal is asked again.
                Ok(true) => return Ok(true),
                Ok(false) => cases.truncate(last),
                Err(Stop::Spent) => return Err(Spent),
                Err(Stop::Restart) => self.progress.restarts += 1,
                Err(Stop::Unsettled(top)) => {
                    cases.splice(last.., case.settle(top));
                }
            }
        }
        Ok(false)
    }

    fn wins_case(&mut self, case: &mut Choices) -> Result<bool, Stop> {
        self.failures = FIRST_FAILURES << self.progress.restarts.min(40);
        self.holders.sweep.bends = Bends::new(&self.progress.task, case);
        match self.sweep(0, case)? {
            Some(swept) => self.wins(swept, case),
            None => Ok(false),
        }
    }

    /// Whether some holders among the choices just swept win. Those refuted are ruled out.
    fn wins(&mut self, swept: Swept, choices: &mut Choices) -> Result<bool, Stop> {
        let Progress {
            task, experience, ..
        } = &*self.progress;
        let (graph, states) = (
            &self.holders.graphs[swept.level],
            &self.holders.sweep.states,
        );
        let shares = self.cpu.run(
            #[inline(always)]
            || Shares::new(task, graph, states, choices),
        );
        let Some(card) = experience.card(task, choices, &shares) else {
            return self.line(swept, choices);
        };
        for (_, holder) in experience.holders(task, choices, &shares, card, &mut self.search.noise)
        {
            if self.failures == 0 {
                return Err(Stop::Restart);
            }
            let mut narrower = choices.with(&self.progress.task, card, holder);
            let child = self.sweep(swept.level, &mut narrower)?;
            let share = child.map_or(0.0, |child| child.freedom / swept.freedom);
            self.progress.experience.note(card, holder, share);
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
        let (Search { deck, line, .. }, holders) = (&mut *self.search, &*self.holders);
        line.clear();
        let graph = &holders.graphs[swept.level];
        let task = &self.progress.task;
        if line::find(deck, task, graph, &holders.sweep.states, choices, line) {
            return Ok(true);
        }
        // Every path bends too often, so the first top that may have excused a bend is settled.
        let tops = (0..task.draws).flat_map(|turn| graph.layer(turn).edges[TOPS]);
        let mut tops = tops.map(|edge| edge.card());
        let top = tops.find(|&top| !(choices.at_cap | choices.below_cap).contains(top));
        top.map_or(Ok(false), |top| Err(Stop::Unsettled(top)))
    }

    /// Narrows the choices to those on a path to the goal, if there is one.
    fn sweep(&mut self, mut level: usize, choices: &mut Choices) -> Result<Option<Swept>, Stop> {
        let Holders {
            graphs,
            sweep,
            places,
        } = &mut *self.holders;
        let task = &self.progress.task;
        loop {
            let (graph, before) = (&graphs[level], *choices);
            let overhead = LAYER * task.turns;
            if let Err(visited) = self.cpu.run(
                #[inline(always)]
                || sweep.forward(task, graph, choices),
            ) {
                self.search
                    .spend_many(((visited + overhead) / SWEPT_FORWARD) as u64)?;
                return Ok(None);
            }
            self.search
                .spend_many(((graph.len() + overhead) / SWEPT) as u64)?;
            let remains = self.cpu.run(
                #[inline(always)]
                || sweep.back(task, graph, choices),
            );
            if 10 * remains.vertices < 7 * graph.len() {
                level += 1;
                graphs.resize_with(graphs.len().max(level + 1), Graph::default);
                let [whole, part] = &mut graphs[level - 1..=level] else {
                    unreachable!()
                };
                self.cpu.run(
                    #[inline(always)]
                    || sweep.drop_the_dead(whole, part, places),
                );
            }
            // Sweeping until nothing changes pays in a proof, but not on the way to a line.
            if *choices == before || self.progress.restarts < 2 {
                return Ok(Some(Swept {
                    level,
                    freedom: remains.freedom,
                }));
            }
        }
    }
}
