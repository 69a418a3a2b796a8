//! The tasks that work through many deals.

mod drive;
mod examples;
mod findings;
mod json;
mod request;
mod rows;

use std::sync::OnceLock;

pub(crate) use drive::Outcome;
pub(crate) use examples::{Examples, LostGame, SHOWN_CAUSES, ShortDeal, Story};
pub use findings::Findings;
pub(crate) use request::Prepared;
pub use request::StudyRequest;
pub(crate) use rows::{Row, Rows};

use super::request::Error;
use crate::analysis::{Job, Run, Shard};

/// Asks all three questions of one convention on the same deals: the bound, the decode check and
/// the losses.
pub fn analyze(request: StudyRequest) -> Result<Findings, Error> {
    study(Job::Analyze, request).map_err(Error::new)
}

/// Finds the best score of each deal.
pub fn bound(request: StudyRequest) -> Result<Findings, Error> {
    study(Job::Bound, request).map_err(Error::new)
}

/// Plays each deal and sums the scores.
pub fn simulate(request: StudyRequest) -> Result<Findings, Error> {
    study(Job::Simulate, request).map_err(Error::new)
}

/// Plays each deal and charges each lost point to the deal or to a move.
pub fn losses(request: StudyRequest) -> Result<Findings, Error> {
    study(Job::Losses, request).map_err(Error::new)
}

/// Plays two sides on the same deals.
pub fn compare(request: StudyRequest) -> Result<Findings, Error> {
    study(Job::Compare, request).map_err(Error::new)
}

fn study(job: Job, request: StudyRequest) -> anyhow::Result<Findings> {
    let (hook, prepared) = (request.work.hook.clone(), request.prepare(job)?);
    let mut run = Run::new(prepared.plan.clone(), Shard::WHOLE);
    let bad_line = OnceLock::new();
    let refuse = |error| _ = bad_line.set(error);
    match (
        prepared.play(&mut run, None, hook.clone(), |_, _| Ok(()), &refuse)?,
        bad_line.into_inner(),
    ) {
        (_, Some(error)) => Err(error.into()),
        ((Outcome::Failed(error), _), _) => Err(error),
        ((_, rest), _) => Ok(prepared.findings(run, rest, hook)),
    }
}
