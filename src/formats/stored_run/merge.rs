//! Joins the stored shards of one run.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use crate::analysis::{BOT, Plan, Run, Shard};
use crate::formats::code_file;

/// The run that these named shards make, and a sentence on what it lacks, if anything.
pub(crate) fn merge(
    mut shards: impl Iterator<Item = Result<(String, Run)>>,
) -> Result<(Run, Option<String>)> {
    let (first, mut run) = shards.next().context("there is no run to merge")??;
    let ours = run.shard;
    // By number, each shard's name and whether it is finished.
    let mut seen = BTreeMap::from([(ours.number, (first.clone(), run.pending().is_empty()))]);
    for shard in shards {
        let (name, other) = shard?;
        let (theirs, finished) = (other.shard, other.pending().is_empty());
        let cuts =
            format!("shard {ours} and shard {theirs} cut the run differently, so they may overlap");
        let cuts = (ours.of != theirs.of).then_some(cuts);
        if let Some(difference) = difference(&run.plan, &other.plan).or(cuts) {
            bail!("{first} and {name} have different settings: {difference}");
        } else if let Some((earlier, _)) = seen.insert(theirs.number, (name.clone(), finished)) {
            bail!("{earlier} and {name} overlap: both are shard {theirs}");
        }
        for (ours, theirs) in run.plan.code_files.iter_mut().zip(other.plan.code_files) {
            *ours = ours.take().or(theirs);
        }
        run.plan.revisions.absorb(&other.plan.revisions);
        run.finished |= other.finished;
        run.tally.merge(other.tally);
    }
    run.shard = Shard::WHOLE;

    let shard = |number| Shard { number, ..ours };
    let absent = (1..=ours.of).filter(|number| !seen.contains_key(number));
    let absent = listed("missing", absent.map(|number| shard(number).to_string()));
    let unfinished = seen.iter().filter(|(_, (_, finished))| !finished);
    let unfinished = unfinished.map(|(&number, (name, _))| format!("{} in {name}", shard(number)));
    let lacks = absent.into_iter().chain(listed("unfinished", unfinished));
    Ok((
        run,
        lacks.reduce(|first, second| format!("{first}; {second}")),
    ))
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
    let other_options =
        (ours.extras, ours.ranked.is_empty()) != (theirs.extras, theirs.ranked.is_empty());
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
            ("the options", other_options, plan.command.clone()),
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
fn turn(side: &impl AsRef<str>) -> (bool, &str) {
    let side = side.as_ref();
    let file = code_file::split_name(side).filter(|_| !side.starts_with(BOT));
    file.map_or((false, side), |(_, options)| (true, options))
}
