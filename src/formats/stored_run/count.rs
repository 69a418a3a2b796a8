//! An exhaustive count, as far as it has come.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::envelope::{COUNT, take};
use super::format2::{self, Deck};
use crate::analysis::{Counted, Revisions};

/// Format 1. Its `starts` follow the order in which `analysis::exhaustive` takes the deals, so
/// another order needs another format.
#[derive(Serialize, Deserialize)]
struct Count {
    deck: Deck,
    players: u32,
    options: Vec<(String, u8)>,
    revisions: Vec<(String, u32)>,
    histogram: Vec<u64>,
    starts: Vec<u64>,
}

/// Every score is proven, so the solver's revision has no say.
fn revisions() -> Revisions {
    Revisions::of(["game"])
}

pub(crate) fn encode_count(counted: &Counted) -> Vec<u8> {
    COUNT.seal(Count {
        deck: format2::deck(counted.rules.variant()),
        players: counted.rules.players() as u32,
        options: format2::named_options(*counted.rules.options()),
        revisions: revisions().0.into_iter().collect(),
        histogram: counted.histogram.clone(),
        starts: counted.starts.clone(),
    })
}

/// Gives a new count the progress of the stored one, which must be of the same deals and rules.
pub(crate) fn resume_count(bytes: &[u8], new: &mut Counted) -> Result<()> {
    let (rules, stored) = COUNT.open(bytes, |_, body| {
        let stored: Count = take(body)?;
        let rules = format2::rules(stored.deck.clone(), stored.players, stored.options.clone());
        Ok((rules?.to_string(), stored))
    })?;
    let other = "it holds another count, which differs in";
    ensure!(
        rules == new.rules.to_string(),
        "{other} the rules ({rules} against {}); remove it or save elsewhere",
        new.rules
    );
    ensure!(
        (Revisions(stored.revisions.into_iter().collect()).difference(&revisions())).is_none(),
        "{other} the revision of game; remove it or save elsewhere"
    );
    COUNT.check_fit(
        (stored.histogram.len(), stored.starts.len()) == (new.histogram.len(), new.starts.len()),
    )?;
    (new.histogram, new.starts) = (stored.histogram, stored.starts);
    Ok(())
}
