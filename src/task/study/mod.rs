//! The tasks that work through many deals.

mod drive;
mod examples;
mod findings;
mod json;
mod log;
pub(crate) mod matrix;
mod request;
mod rows;

pub(crate) use drive::Outcome;
pub(crate) use examples::{Examples, LostGame, SHOWN_CAUSES, ShortDeal, Story};
pub use findings::Findings;
pub(crate) use findings::carry_out;
pub(crate) use log::LogSink;
pub(crate) use matrix::Pairing;
pub use matrix::{CrossPlay, cross_play};
pub(crate) use request::Prepared;
pub use request::StudyRequest;
pub(crate) use rows::{Row, Rows};

use super::request::Error;
use crate::analysis::Job;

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
    match carry_out(request.prepare(job)?, None, |_| Ok(()))? {
        (_, Outcome::Failed(error)) => Err(error),
        (findings, _) => Ok(findings),
    }
}
