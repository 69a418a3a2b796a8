//! What random deals allow, and why some allow less.

use super::{games, labelled, sampled_bar};
use crate::analysis::{Estimate, Run};
use crate::report::numbers::{Figure, count, counted};
use crate::report::{Chart, Document, Grid, Tone};
use crate::solver::ReasonKind;
use crate::task::study::Examples;

pub(super) fn finding(run: &Run, page: &mut Document) {
    let tally = &run.tally;
    page.finding(format_args!(
        "With every card known, {} of deals allow the maximum of {}, and the mean best score is {}.",
        Figure::share(tally.winnable()).value,
        tally.max,
        Figure::points(tally.mean_best()).value,
    ));
    if let Some(&(kind, deals)) = run.tally.bound.kinds().first() {
        page.finding(format_args!(
            "The commonest reason for less is \"{kind}\", in {} of the {} short of it.",
            count(deals),
            counted(tally.deals - tally.bound.best.count(tally.max), "deal"),
        ));
    }
    page.finding(match tally.unresolved_deals() {
        0 => "Every score is proven.".into(),
        open => format!(
            "The budget left {} open, which the intervals cover.",
            counted(open, "deal")
        ),
    });
}

pub(super) fn reasons(run: &Run, examples: &Examples, page: &mut Document) {
    let (kinds, tally) = (run.tally.bound.kinds(), &run.tally);
    if kinds.is_empty() {
        return;
    }
    let mut grid = Grid::new(["Reason", "Share", "95% interval", "Deals", "Meaning"]);
    let mut bars = Vec::new();
    for &(kind, deals) in &kinds {
        let share = Estimate::share(deals, tally.deals);
        grid.row(labelled(
            kind,
            Figure::share(share),
            [count(deals), kind.about().into()],
        ));
        let tone = if kind == ReasonKind::Budget {
            Tone::Open
        } else {
            Tone::Plain
        };
        bars.push(sampled_bar(
            kind.name(),
            share.times(100.0),
            Figure::share(share),
            tone,
        ));
    }
    page.section("Why deals fall short");
    page.chart(Chart::bars(
        "Percentage of deals, by the simplest reason",
        &bars,
    ))
    .grid(grid);
    let counting = kinds.iter().filter(|(kind, _)| kind.is_counting());
    if let deals @ 1.. = counting.map(|&(_, deals)| deals).sum::<u64>() {
        page.text(format_args!(
            "Counting reasons confirmed by a checker that shares no code with the search: {} of {}.",
            count(tally.bound.certified),
            count(deals),
        ));
    }
    for (kind, deals) in &examples.short {
        let mut inner = Document::default();
        deals
            .iter()
            .for_each(|deal| games::best_line(deal, &mut inner));
        page.details(format_args!("Example deals: {kind}"), inner);
    }
}
