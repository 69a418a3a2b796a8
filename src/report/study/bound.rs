//! What random deals allow, and why some allow less.

use super::{games, scores};
use crate::analysis::{Estimate, Run};
use crate::report::numbers::{Figure, count, counted};
use crate::report::{Chart, Document, Grid, Tone};
use crate::solver::ReasonKind;
use crate::task::study::Examples;

pub(super) fn finding(run: &Run, page: &mut Document) {
    let tally = &run.tally;
    let [mean, winnable] = scores::allowed(tally).map(|it| it.words());
    page.finding(format_args!("With every card known, {winnable} of deals allow the maximum of {}, and the mean best score is {mean}.", tally.max));
    let mut kinds = tally.bound.kinds().into_iter();
    if let Some((kind, deals)) = kinds.find(|it| it.0 != ReasonKind::Budget) {
        page.finding(format_args!(
            "The commonest reason for less is \"{kind}\", in {} of the {} shown to fall short.",
            count(deals),
            counted(tally.deals - tally.bound.upper.count(tally.max), "deal"),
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
    let mut grid = Grid::of_figures("Reason", "Share", &["Deals", "Meaning"]);
    let mut bars = Vec::new();
    let open = kinds.iter().find(|it| it.0 == ReasonKind::Budget);
    let open = open.map_or(0, |it| it.1);
    for &(kind, deals) in &kinds {
        // Any open deal may turn out to have a proven reason.
        let (more, tone) = match kind {
            ReasonKind::Budget => (0, Tone::Open),
            _ => (open, Tone::Plain),
        };
        let [least, most] = [deals, deals + more].map(|it| Estimate::share(it, tally.deals));
        let high = most.high;
        let share = Figure::share(Estimate { high, ..least }).up_to(Figure::share(most));
        bars.push(share.bar(kind.name(), tone));
        grid.figure(kind, share, &[count(deals), kind.about().into()]);
    }
    let chart = Chart::bars("Percentage of deals, by the simplest reason", &bars);
    page.section("Why deals fall short").chart(chart).grid(grid);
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
        for deal in deals {
            games::best_line(deal, &mut inner);
        }
        page.details(format_args!("Example deals: {kind}"), inner);
    }
}
