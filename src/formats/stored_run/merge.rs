//! Joins the stored shards of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::analysis::{Plan, Run, Shard};

/// Why a shard does not belong with the others.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("{0} and {1} have different settings: {2}")]
    Settings(PathBuf, PathBuf, String),
    #[error("{0} and {1} overlap: both are shard {2}")]
    Overlap(PathBuf, PathBuf, Shard),
}

/// The shards joined so far.
pub(crate) struct Merger {
    run: Run,
    first: PathBuf,
    /// By number, each shard's file and whether it is finished.
    seen: BTreeMap<usize, (PathBuf, bool)>,
}

impl Merger {
    pub(crate) fn new(path: &Path, run: Run) -> Self {
        let seen = [(
            run.shard.number,
            (path.to_owned(), run.pending().is_empty()),
        )];
        Self {
            run,
            first: path.to_owned(),
            seen: seen.into(),
        }
    }

    pub(crate) fn add(&mut self, path: &Path, other: Run) -> Result<(), MergeError> {
        let (first, path) = (self.first.clone(), path.to_owned());
        let (ours, theirs) = (self.run.shard, other.shard);
        if let Some(difference) = difference(&self.run.plan, &other.plan) {
            return Err(MergeError::Settings(first, path, difference));
        } else if ours.of != theirs.of {
            let cuts = format!(
                "shard {ours} and shard {theirs} cut the run differently, so they may overlap"
            );
            return Err(MergeError::Settings(first, path, cuts));
        } else if let Some((earlier, _)) = self.seen.get(&theirs.number) {
            return Err(MergeError::Overlap(earlier.clone(), path, theirs));
        }
        self.seen
            .insert(theirs.number, (path, other.pending().is_empty()));
        self.run.finished |= other.finished;
        self.run.tally.merge(other.tally);
        Ok(())
    }

    /// The joined run, and a sentence on what it lacks, if anything.
    pub(crate) fn finish(self) -> (Run, Option<String>) {
        let of = self.run.shard.of;
        let shard = |number| Shard { number, of };
        let absent = (1..=of).filter(|number| !self.seen.contains_key(number));
        let unfinished = self.seen.iter().filter(|(_, (_, finished))| !finished);
        let lacks: Vec<_> = [
            listed("missing", absent.map(|number| shard(number).to_string())),
            listed(
                "unfinished",
                unfinished
                    .map(|(&number, (path, _))| format!("{} in {}", shard(number), path.display())),
            ),
        ]
        .into_iter()
        .flatten()
        .collect();
        (
            Run {
                shard: Shard::WHOLE,
                ..self.run
            },
            (!lacks.is_empty()).then(|| lacks.join("; ")),
        )
    }
}

fn listed(state: &str, shards: impl Iterator<Item = String>) -> Option<String> {
    let shards: Vec<_> = shards.collect();
    let plural = if shards.len() == 1 { "" } else { "s" };
    (!shards.is_empty()).then(|| format!("{state} shard{plural} {}", shards.join(", ")))
}

/// The first setting in which two plans differ.
pub(crate) fn difference(ours: &Plan, theirs: &Plan) -> Option<String> {
    let settings = |plan: &Plan| {
        let sample = plan.sample();
        [
            ("the command", plan.job.name().to_owned()),
            ("the convention", plan.sides.join(" and ")),
            ("the rules", plan.rules.to_string()),
            (
                "the seed",
                sample.map_or(0, |sample| sample.seed).to_string(),
            ),
            (
                "the number of deals",
                sample.map_or(0, |sample| sample.deals).to_string(),
            ),
            ("the budget", plan.budget.to_string()),
            ("the hat code", format!("checksum {:x}", plan.codes)),
            ("the options", plan.command.clone()),
        ]
    };
    let mut pairs = settings(ours).into_iter().zip(settings(theirs));
    let ((name, ours), (_, theirs)) = pairs.find(|(ours, theirs)| ours != theirs)?;
    Some(format!("{name} ({ours} against {theirs})"))
}
