//! Joins the stored shards of one run.

use std::collections::BTreeMap;

use crate::analysis::{Plan, Run, Shard};

/// Why a shard does not belong with the others.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("{0} and {1} have different settings: {2}")]
    Settings(String, String, String),
    #[error("{0} and {1} overlap: both are shard {2}")]
    Overlap(String, String, Shard),
}

/// The shards joined so far.
pub(crate) struct Merger {
    run: Run,
    first: String,
    /// By number, each shard's name and whether it is finished.
    seen: BTreeMap<usize, (String, bool)>,
}

impl Merger {
    pub(crate) fn new(name: &str, run: Run) -> Self {
        let seen = [(
            run.shard.number,
            (name.to_owned(), run.pending().is_empty()),
        )];
        Self {
            run,
            first: name.to_owned(),
            seen: seen.into(),
        }
    }

    pub(crate) fn add(&mut self, name: &str, other: Run) -> Result<(), MergeError> {
        let (first, name) = (self.first.clone(), name.to_owned());
        let (ours, theirs) = (self.run.shard, other.shard);
        if let Some(difference) = difference(&self.run.plan, &other.plan) {
            return Err(MergeError::Settings(first, name, difference));
        } else if ours.of != theirs.of {
            let cuts = format!(
                "shard {ours} and shard {theirs} cut the run differently, so they may overlap"
            );
            return Err(MergeError::Settings(first, name, cuts));
        } else if let Some((earlier, _)) = self.seen.get(&theirs.number) {
            return Err(MergeError::Overlap(earlier.clone(), name, theirs));
        }
        self.seen
            .insert(theirs.number, (name, other.pending().is_empty()));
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
                unfinished.map(|(&number, (name, _))| format!("{} in {}", shard(number), name)),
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

/// The first reason why the tallies of two plans must not be mixed.
pub(crate) fn difference(ours: &Plan, theirs: &Plan) -> Option<String> {
    let other_codes = ours.codes.differ(theirs.codes);
    let other_turns = !(ours.sides.iter().map(turn)).eq(theirs.sides.iter().map(turn));
    let options = |plan: &Plan| (plan.extras, plan.ranked.is_empty());
    // Each setting that has a say in these tallies, as it is shown.
    let settings = |plan: &Plan| {
        let (seed, deals) = plan.sample().map_or((0, 0), |it| (it.seed, it.deals));
        let checksum = plan.codes.in_format1.unwrap_or(0);
        [
            ("the command", true, plan.job.name().to_owned()),
            (
                "the convention",
                other_turns || other_codes,
                plan.sides.join(" and "),
            ),
            ("the rules", true, plan.rules.to_string()),
            ("the seed", true, seed.to_string()),
            ("the number of deals", true, deals.to_string()),
            ("the budget", ours.solves(), plan.budget.to_string()),
            (
                "the hat code",
                other_codes,
                format!("checksum {checksum:x}"),
            ),
            (
                "the options",
                options(ours) != options(theirs),
                plan.command.clone(),
            ),
        ]
    };
    let mut pairs = settings(ours).into_iter().zip(settings(theirs));
    if let Some(((name, _, ours), (.., theirs))) = pairs.find(|(a, b)| a.1 && a.2 != b.2) {
        return Some(format!("{name} ({ours} against {theirs})"));
    }
    if let Some((part, ours, theirs)) = ours.revisions.difference(&theirs.revisions) {
        let cause = "whose results changed between releases";
        return Some(format!(
            "the revision of {part} ({ours} against {theirs}), {cause}"
        ));
    }
    let (ours, theirs) = (ours.ranked.join(", "), theirs.ranked.join(", "));
    (ours != theirs).then(|| format!("the rules ranked ({ours} against {theirs})"))
}

/// A side's name without the path of a code file, which is known by its content.
fn turn(side: &impl AsRef<str>) -> &str {
    let side = side.as_ref();
    match side.to_ascii_lowercase().rfind(".toml") {
        Some(end) if !side.starts_with("bot:") => &side[end + ".toml".len()..],
        _ => side,
    }
}
