//! How often clues failed in play.

use serde_json::{Map, Value, json};

use crate::analysis::Estimate;
use crate::report::numbers::{count, counted, percent};
use crate::report::{Document, Grid};
use crate::verify::{Audit, Fault, Faults};

pub(super) fn rate_json(audit: &Audit, failed: u64) -> Value {
    let rate = Estimate::share(failed, audit.clues());
    json!({"clues": failed, "rate": rate.value, "interval": rate.interval()})
}

pub(super) fn rate_text(audit: &Audit, failed: u64) -> String {
    let rate = Estimate::share(failed, audit.clues());
    let [value, low, high] = [rate.value, rate.low, rate.high].map(percent);
    format!("{value} ({low} to {high})")
}

/// Each kind of failure that was seen, with the deal and turn of the first.
fn seen(audit: &Audit) -> impl Iterator<Item = (Fault, (u64, usize))> {
    (Faults::ALL.iter()).filter_map(|fault| Some((fault, audit.first(fault)?)))
}

pub(crate) fn audit_json(audit: &Audit) -> Value {
    let kind = |(fault, (deal, turn)): (Fault, _)| {
        let mut kind = rate_json(audit, audit.occurrences(fault));
        kind["property"] = json!(fault.property().name());
        kind["first"] = json!({"deal_index": deal, "turn": turn});
        (fault.name().to_owned(), kind)
    };
    let failures: Map<_, _> = seen(audit).map(kind).collect();
    json!({"games": audit.games(), "clues": audit.clues(), "failures": failures})
}

pub(crate) fn audit_document(audit: &Audit) -> Document {
    let mut document = Document::new("Clues in play");
    let (clues, games) = (
        counted(audit.clues(), "clue"),
        counted(audit.games(), "game"),
    );
    if seen(audit).next().is_none() {
        document.finding(format!("No failure was seen in {clues} of {games}."));
        return document;
    }
    let mut grid = Grid::new([
        "Property",
        "Failure",
        "Clues",
        "Share (95% interval)",
        "First",
    ]);
    for (fault, (deal, turn)) in seen(audit) {
        let failed = audit.occurrences(fault);
        grid.row([
            fault.property().name().to_owned(),
            fault.name().to_owned(),
            count(failed),
            rate_text(audit, failed),
            format!("deal {deal}, turn {turn}"),
        ]);
    }
    document.finding(format!(
        "Every seat's decoding was checked on {clues} of {games}."
    ));
    document.grid(grid);
    document
}
