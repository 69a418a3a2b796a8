//! How often clues failed in play.

use crate::analysis::Estimate;
use crate::report::numbers::{count, counted, percent};
use crate::report::{Document, Grid};
use crate::verify::Audit;

pub(super) fn rate_text(rate: Estimate) -> String {
    if rate.value.is_nan() {
        return "-".into();
    }
    let [value, low, high] = [rate.value, rate.low, rate.high].map(percent);
    format!("{value} ({low} to {high})")
}

pub(crate) fn audit_document(audit: &Audit) -> Document {
    let mut document = Document::new("Clues in play");
    let (clues, games) = (
        counted(audit.clues(), "clue"),
        counted(audit.games(), "game"),
    );
    if audit.seen().next().is_none() {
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
    for (fault, (deal, turn)) in audit.seen() {
        let failed = audit.occurrences(fault);
        grid.row([
            fault.property().name().to_owned(),
            fault.name().to_owned(),
            count(failed),
            rate_text(Estimate::share(failed, audit.clues())),
            format!("deal {deal}, turn {turn}"),
        ]);
    }
    document.finding(format!(
        "Every seat's decoding was checked on {clues} of {games}."
    ));
    document.grid(grid);
    document
}
