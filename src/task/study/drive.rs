//! Takes a run to its end, or as far as it gets.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow};

use super::request::Prepared;
use super::rows::{Row, Rows};
use crate::analysis::{Batch, Deals, GameError, Part, Plan, Played, Run, Stop, Watch};
use crate::formats::deal_file;
use crate::formats::entries::InputError;
use crate::solver::Solver;
use crate::task::input::Input;
use crate::task::request::Work;
use crate::task::words::counted;
use crate::work::Hook;

/// The deals of a file that a thread takes at a time.
const CHUNK: usize = 128;
/// Past this many bad lines the file is surely of another deck.
const MAX_BAD_LINES: u64 = 20;

pub(crate) enum Outcome {
    Finished,
    Interrupted,
    /// The tally holds what was finished all the same.
    Failed(anyhow::Error),
}

/// What a front end does with a run as it goes.
pub(crate) trait Sink: Send {
    /// Takes the rows of one part of the run, and says whether to go on.
    fn rows(&mut self, _rows: Vec<Row>) -> Result<bool> {
        Ok(true)
    }

    /// Sees the run after each part, and once more at the end. It holds whole blocks only.
    fn store(&mut self, _run: &Run, _at_end: bool) -> Result<()> {
        Ok(())
    }
}

impl Sink for () {}

impl Prepared {
    /// Plays what `run` has still to do, until `hook` cancels it. `refuse` hears of each bad line of
    /// a deal file.
    pub(crate) fn play(
        &self,
        run: &mut Run,
        rows: Option<&Rows>,
        hook: &Hook,
        sink: &mut impl Sink,
        refuse: &(dyn Fn(InputError) + Sync),
    ) -> Result<Outcome> {
        let (plan, pending, bad_lines) = (&self.plan, run.pending(), AtomicU64::new(0));
        let left = plan
            .sample()
            .map(|sample| sample.deals_in(pending.iter().copied()));
        let parts: Box<dyn Iterator<Item = Part> + Send> = match &self.request.deal_file {
            Some(file) => Box::new(listed(file, plan, &bad_lines, refuse)?),
            None => Box::new(
                pending
                    .into_iter()
                    .filter_map(|block| Some(Part::Block(plan.sample()?, block))),
            ),
        };
        let collect = rows.map(|rows| {
            |played: &Played, solver: &mut Solver, found: &mut Vec<Row>| {
                rows.collect(played, solver, found)
            }
        });

        let (mut outcome, mut cut_short, mut done) = (Outcome::Finished, None, 0);
        let unit = if plan.sides.is_empty() {
            "deals"
        } else {
            "games"
        };
        let mut commit = |batch: Batch<Row>| -> Result<bool> {
            done += batch.tally.deals;
            hook.report(unit, done, left);
            if let Some(stop) = batch.stop {
                cut_short = Some((stop, batch.tally));
            } else {
                run.tally.merge(batch.tally);
                batch
                    .block
                    .into_iter()
                    .for_each(|block| run.finished.set(block, true));
            }
            sink.store(run, false)?;
            sink.rows(batch.rows)
        };
        let watch = collect.as_ref().map(|collect| collect as Watch<Row>);
        let work = Work {
            hook: hook.clone(),
            ..self.request.work.clone()
        };
        let solver = || work.solver(Solver::DEFAULT_BUDGET);
        plan.study(&self.teams, self.verifier.as_ref()).stream(
            parts,
            watch,
            &solver,
            hook,
            |batch| match commit(batch) {
                Ok(true) => ControlFlow::Continue(()),
                Ok(false) => ControlFlow::Break(()),
                Err(error) => {
                    outcome = Outcome::Failed(error);
                    ControlFlow::Break(())
                }
            },
        );

        // What is stored holds whole blocks only. The result shown has the start of one more.
        let saved = sink.store(run, true);
        if let Some((stop, tally)) = cut_short {
            run.tally.merge(tally);
            outcome = match stop {
                // Ctrl-C may reach a bot first.
                Stop::Failed(error) if !hook.is_cancelled() => Outcome::Failed(blame(plan, error)),
                _ => Outcome::Interrupted,
            };
        }
        Ok(
            match (saved, outcome, &plan.deals, bad_lines.into_inner()) {
                (Err(error), ..) => Outcome::Failed(error),
                (_, Outcome::Finished, Deals::File(name), MAX_BAD_LINES..) => {
                    let variant = plan.rules.variant().name();
                    Outcome::Failed(anyhow!(
                        "{name}: gave up after {MAX_BAD_LINES} bad lines; are these deals of the variant {variant}?"
                    ))
                }
                (_, Outcome::Finished, Deals::File(name), bad @ 1..) => {
                    Outcome::Failed(anyhow!("{name}: left out {}", counted(bad, "bad line")))
                }
                (_, Outcome::Finished, Deals::File(name), _) if run.tally.deals == 0 => {
                    Outcome::Failed(anyhow!("{name}: there is no deal in it"))
                }
                (_, outcome, ..) => outcome,
            },
        )
    }
}

/// The deals of a file in chunks. A bad line is reported and counted, and keeps its number.
fn listed<'a>(
    file: &Input,
    plan: &'a Plan,
    bad_lines: &'a AtomicU64,
    refuse: &'a (dyn Fn(InputError) + Sync),
) -> Result<impl Iterator<Item = Part> + Send + use<'a>> {
    let lines = file.entries()?.map(|entry| {
        let entry = entry?;
        deal_file::parse(entry.text()?, plan.rules.variant())
            .map_err(|cause| entry.origin.error(cause))
    });
    let lines = (0..)
        .zip(lines)
        .take_while(|_| bad_lines.load(Relaxed) < MAX_BAD_LINES);
    let mut deals = lines.fuse().filter_map(|(index, deal)| {
        let deal = deal.map_err(|error| {
            bad_lines.fetch_add(1, Relaxed);
            refuse(error);
        });
        Some((index, deal.ok()?))
    });
    Ok(std::iter::from_fn(move || {
        let chunk: Vec<_> = deals.by_ref().take(CHUNK).collect();
        (!chunk.is_empty()).then_some(Part::Listed(chunk))
    }))
}

/// The error with its game and the name of its team.
fn blame(plan: &Plan, GameError { deal, team, cause }: GameError) -> anyhow::Error {
    let name = match team.checked_sub(plan.sides.len()) {
        Some(rule) => format!("{} without {}", plan.sides[0], plan.ranked[rule]),
        None => plan.sides[team].clone(),
    };
    anyhow!("{name}, game on deal {deal}: {cause}")
}
