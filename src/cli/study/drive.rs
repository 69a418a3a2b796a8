//! Takes a run to its end, or as far as it gets.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow};

use super::Prepared;
use super::rows::{Item, Stream};
use super::saver::Saver;
use crate::analysis::{Batch, Deals, GameError, Part, Plan, Played, Run, Shard, Stop, Watch};
use crate::cli::options::{progress_bar, report_error};
use crate::formats::deal_file;
use crate::report::numbers::counted;
use crate::report::study::Findings;
use crate::solver::Solver;

/// The deals of a file that a thread takes at a time.
const CHUNK: usize = 128;
/// Past this many bad lines the file is surely of another deck.
const MAX_BAD_LINES: u64 = 20;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub enum Outcome {
    Finished,
    Interrupted,
    /// The tally holds what was finished all the same.
    Failed(anyhow::Error),
}

/// Makes the first Ctrl-C stop the work, and the second the process.
fn catch_interrupts() {
    static ONCE: Once = Once::new();
    // Where no handler can be set, Ctrl-C simply ends the process.
    ONCE.call_once(|| {
        drop(ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(super::INTERRUPTED.into());
            }
        }))
    });
}

impl Prepared {
    /// Does a shard of the plan, from where the stored run, if there is one, left off.
    pub fn carry_out(
        self,
        shard: Shard,
        save: Option<&Path>,
        stream: Option<&mut Stream>,
    ) -> Result<(Findings, Outcome)> {
        let mut run = Run::new(self.plan.clone(), shard);
        let saver = save.map(|path| Saver::resume(path, &mut run)).transpose()?;
        let outcome = drive(&mut run, &self, saver, stream)?;
        Ok((Findings::new(run, self.verifier.as_ref()), outcome))
    }
}

fn drive(
    run: &mut Run,
    Prepared {
        plan,
        teams,
        verifier,
    }: &Prepared,
    mut saver: Option<Saver>,
    mut stream: Option<&mut Stream>,
) -> Result<Outcome> {
    catch_interrupts();
    let (pending, bad_lines) = (run.pending(), AtomicU64::new(0));
    let left = plan
        .sample()
        .map(|sample| sample.deals_in(pending.iter().copied()));
    let bar = progress_bar(left, &format!("{}s", plan.job.unit()));
    if stream.is_some() && std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    let parts: Box<dyn Iterator<Item = Part> + Send> = match &plan.deals {
        &Deals::Random(sample) => Box::new(
            pending
                .into_iter()
                .map(move |block| Part::Block(sample, block)),
        ),
        Deals::File(name) => Box::new(listed(name, plan, &bad_lines)?),
    };
    let collect = stream.as_ref().map(|stream| {
        let (rows, format) = (stream.rows.clone(), stream.format);
        move |played: &Played, solver: &mut Solver, items: &mut Vec<Item>| {
            rows.collect(format, played, solver, items)
        }
    });

    let (mut outcome, mut cut_short) = (Outcome::Finished, None);
    let mut commit = |batch: Batch<Item>| -> Result<bool> {
        bar.inc(batch.tally.deals);
        if let Some(stop) = batch.stop {
            cut_short = Some((stop, batch.tally));
        } else {
            run.tally.merge(batch.tally);
            batch
                .block
                .into_iter()
                .for_each(|block| run.finished.set(block, true));
        }
        if let Some(saver) = saver.as_mut().filter(|saver| saver.is_due()) {
            saver.save(run)?;
        }
        let Some(stream) = &mut stream else {
            return Ok(true);
        };
        stream.print(batch.rows)?;
        Ok(!stream.is_full())
    };
    let watch = collect.as_ref().map(|collect| collect as Watch<Item>);
    plan.study(teams, verifier.as_ref())
        .stream(parts, watch, &INTERRUPTED, |batch| match commit(batch) {
            Ok(true) => ControlFlow::Continue(()),
            Ok(false) => ControlFlow::Break(()),
            Err(error) => {
                outcome = Outcome::Failed(error);
                ControlFlow::Break(())
            }
        });

    // The file holds whole blocks only. The result shown has the start of one more.
    let saved = saver.map_or(Ok(()), |mut saver| saver.save(run));
    if let Some((stop, tally)) = cut_short {
        run.tally.merge(tally);
        outcome = match stop {
            // Ctrl-C may reach a bot first.
            Stop::Failed(error) if !INTERRUPTED.load(Relaxed) => {
                Outcome::Failed(blame(plan, error))
            }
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

/// The deals of a file in chunks. A bad line is reported and counted, and keeps its number.
fn listed<'a>(
    name: &str,
    plan: &'a Plan,
    bad_lines: &'a AtomicU64,
) -> Result<impl Iterator<Item = Part> + Send + use<'a>> {
    let lines = deal_file::read(Path::new(name), plan.rules.variant())?;
    let lines = (0..)
        .zip(lines)
        .take_while(|_| bad_lines.load(Relaxed) < MAX_BAD_LINES);
    let mut deals = lines.fuse().filter_map(|(index, deal)| {
        let deal = deal.map_err(|error| {
            bad_lines.fetch_add(1, Relaxed);
            report_error(&error.into());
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
