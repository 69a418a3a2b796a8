//! Takes a run to its end, or as far as it gets.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow};

use super::request::Prepared;
use super::rows::{Row, Rows, Watching};
use crate::analysis::{Deals, Ended, GameError, Part, Plan, Run, Stop, Tally};
use crate::formats::entries::InputError;
use crate::formats::log::hle;
use crate::task::input::Input;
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

impl Prepared {
    /// Plays what `run` has still to do, until `hook` cancels it. `each` sees the run after each part,
    /// with that part's rows, and `refuse` hears of each bad line of a deal file. The run keeps to
    /// whole blocks, so that it can be stored: a block that was cut short is returned apart.
    pub(crate) fn play(
        &self,
        run: &mut Run,
        rows: Option<&Rows>,
        hook: Hook,
        mut each: impl FnMut(&Run, Vec<Row>) -> Result<()> + Send,
        refuse: &(dyn Fn(InputError) + Sync),
    ) -> Result<(Outcome, Option<Tally>)> {
        let (plan, pending, bad_lines) = (&self.plan, run.pending(), AtomicU64::new(0));
        let left = plan.sample().map(|it| it.deals_in(pending.iter().copied()));
        let block = |number| Some(Part::Block(plan.sample()?, number));
        let given = self.request.given.as_deref();
        let parts: Box<dyn Iterator<Item = Part> + Send> =
            match (given, &self.request.deal_file) {
                (Some(games), _) => Box::new(games.chunks(CHUNK).map(|games| {
                    Part::Listed(games.iter().map(|it| (it.index, it.deal)).collect())
                })),
                (_, Some(file)) => Box::new(listed(file, plan, &hook, &bad_lines, refuse)?),
                _ => Box::new(pending.into_iter().filter_map(block)),
            };
        let mut work = self.request.work.clone();
        work.hook = hook.clone();
        let code = self
            .request
            .sides
            .first()
            .and_then(|it| it.code(&plan.rules));
        let log = self.request.log.as_ref();
        let keep = log.map(|log| move |game: Ended| log.add(plan, game));
        let mut study = plan.study(&self.teams, self.verifier.as_ref(), code.as_ref(), work);
        study.given = given.unwrap_or_default();
        study.keep = keep.as_ref().map(|it| it as _);
        let watch = rows.map(|rows| Watching(plan, rows));

        let (mut outcome, mut cut_short, mut done) = (Outcome::Finished, None, 0);
        let mut wanted = rows.map_or(u64::MAX, Rows::most);
        let unit = if plan.sides.is_empty() {
            "deals"
        } else {
            "games"
        };
        study.stream(parts, watch.as_ref().map(|it| it as _), |mut batch| {
            done += batch.tally.deals;
            hook.report(unit, done, left);
            if let Some(stop) = batch.stop {
                cut_short = Some((stop, batch.tally));
            } else {
                run.tally.merge(batch.tally);
                (batch.block.into_iter()).for_each(|block| run.finished.set(block, true));
            }
            batch.rows.truncate(wanted.try_into().unwrap_or(usize::MAX));
            wanted -= batch.rows.len() as u64;
            match each(run, batch.rows) {
                Ok(()) if wanted > 0 => return ControlFlow::Continue(()),
                Ok(()) => {}
                Err(error) => outcome = Outcome::Failed(error),
            }
            ControlFlow::Break(())
        });

        // The wait for a file's next line may be what was cancelled.
        if self.request.deal_file.is_some() && hook.is_cancelled() {
            let none = || Run::new(plan.clone(), run.shard).tally;
            cut_short.get_or_insert_with(|| (Stop::Interrupted, none()));
        }
        let (stop, rest) = cut_short.unzip();
        let outcome = match (stop, outcome, &plan.deals) {
            // A bot that is cancelled gives no move.
            (Some(Stop::Failed(error)), ..) if !hook.is_cancelled() => {
                Outcome::Failed(blame(plan, error))
            }
            (Some(_), ..) => Outcome::Interrupted,
            (None, Outcome::Finished, Deals::File(name)) => {
                let fault = file_fault(run, bad_lines.into_inner());
                fault.map_or(Outcome::Finished, |it| {
                    Outcome::Failed(anyhow!("{name}: {it}"))
                })
            }
            (None, outcome, _) => outcome,
        };
        Ok((outcome, rest))
    }
}

/// What was wrong with a deal file that was read to its end.
fn file_fault(run: &Run, bad_lines: u64) -> Option<String> {
    let variant = run.plan.rules.variant().name();
    match bad_lines {
        0 => (run.tally.deals == 0).then(|| "there is no deal in it".into()),
        1..MAX_BAD_LINES => Some(format!("left out {}", counted(bad_lines, "bad line"))),
        _ => Some(format!(
            "gave up after {MAX_BAD_LINES} bad lines; are these deals of the variant {variant}?"
        )),
    }
}

/// The deals of a file in chunks. A bad line is reported and counted, and keeps its number.
fn listed<'a>(
    file: &Input,
    plan: &'a Plan,
    hook: &'a Hook,
    bad_lines: &'a AtomicU64,
    refuse: &'a (dyn Fn(InputError) + Sync),
) -> Result<impl Iterator<Item = Part> + Send + use<'a>> {
    let lines = file.entries()?.map(|entry| {
        let entry = entry?;
        let deal = hle::any_deal(entry.text()?, plan.rules.variant());
        Ok((deal.map_err(|it| entry.origin.error(it))?, entry.is_latest))
    });
    let mut lines = (0..)
        .zip(lines)
        .take_while(|_| bad_lines.load(Relaxed) < MAX_BAD_LINES && !hook.is_cancelled())
        .fuse();
    Ok(std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        for (index, line) in &mut lines {
            match line {
                Ok((deal, is_latest)) => {
                    chunk.push((index, deal));
                    // The deals that have come are played rather than wait for a pipe.
                    if is_latest || chunk.len() == CHUNK {
                        break;
                    }
                }
                Err(error) => {
                    bad_lines.fetch_add(1, Relaxed);
                    refuse(error);
                }
            }
        }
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
