//! The scores of a run, beside the best that its deals allow.

use super::{figure_grid, labelled};
use crate::analysis::{Histogram, Run};
use crate::report::numbers::{Figure, count, counted, percent};
use crate::report::{Chart, Document, Grid, Tone};

/// Scores below the highest few share one row and one column.
const SHOWN: u8 = 9;

pub(super) fn finding(Run { plan, tally, .. }: &Run, page: &mut Document) {
    let mut sentence = format!(
        "{} scores {} of {} on average, and {} of its games are perfect",
        plan.sides[0],
        Figure::points(tally.mean(0)).value,
        tally.max,
        Figure::share(tally.perfect(0)).value,
    );
    if tally.bound.best.total() > 0 {
        sentence += &format!(
            "; with every card known, the same deals allow {} and {}",
            Figure::points(tally.mean_best()).value,
            Figure::share(tally.winnable()).value,
        );
    }
    page.finding(sentence + ".");
}

pub(super) fn section(Run { plan, tally, .. }: &Run, page: &mut Document) {
    let mut figures = figure_grid();
    let mut series = Vec::new();
    for ((team, name), tone) in plan.sides.iter().enumerate().zip([Tone::Plain, Tone::Open]) {
        let whose = if plan.sides.len() > 1 {
            format!(", {name}")
        } else {
            String::new()
        };
        figures.row(labelled(
            format!("Mean score{whose}"),
            Figure::points(tally.mean(team)),
            [],
        ));
        figures.row(labelled(
            format!("Perfect games{whose}"),
            Figure::share(tally.perfect(team)),
            [],
        ));
        figures.row(labelled(
            format!("Strikeouts{whose}"),
            Figure::share(tally.strikeouts(team)),
            [],
        ));
        series.push((name.as_str(), tone, &tally.teams[team].scores));
    }
    if tally.bound.best.total() > 0 {
        figures.row(labelled(
            "Mean best score",
            Figure::points(tally.mean_best()),
            [],
        ));
        figures.row(labelled(
            "Winnable deals",
            Figure::share(tally.winnable()),
            [],
        ));
        let name = if series.is_empty() {
            "Deals"
        } else {
            "best possible"
        };
        series.push((name, Tone::Good, &tally.bound.best));
    }
    page.section(match (plan.sides.len(), series.len()) {
        (0, _) => "Best scores",
        (sides, all) if sides < all => "Scores beside the bound",
        _ => "Scores",
    });
    page.grid(figures);
    if tally.unresolved_deals() > 0 {
        page.text(format_args!(
            "The solver's budget left {} open. The figures count the best line found, and their intervals reach to the most that was not ruled out.",
            counted(tally.unresolved_deals(), "deal"),
        ));
    }
    distribution(&series, tally.max, page);
}

fn distribution(series: &[(&str, Tone, &Histogram)], max: u8, page: &mut Document) {
    let lowest = series
        .iter()
        .filter_map(|(.., scores)| scores.iter().next());
    let lowest = lowest.map(|(score, _)| score).min().unwrap_or(max);
    let floor = lowest.max(max.saturating_sub(SHOWN));
    let deals = |scores: &Histogram, score| {
        let from = if score == floor { 0 } else { score };
        (from..=score).map(|score| scores.count(score)).sum::<u64>()
    };
    let share = |scores: &Histogram, score| deals(scores, score) as f64 / scores.total() as f64;
    let columns = series.iter().map(|&(name, tone, scores)| {
        (
            name,
            tone,
            (floor..=max)
                .map(|score| 100.0 * share(scores, score))
                .collect(),
        )
    });
    let axis = if floor > lowest {
        format!("score ({floor} includes all lower)")
    } else {
        "score".into()
    };
    let columns: Vec<_> = columns.collect();
    page.chart(Chart::columns(
        "Share of deals at each score",
        &axis,
        floor.into(),
        "%",
        &columns,
    ));

    let names = series.iter().flat_map(|&(name, ..)| [name, "Share"]);
    let mut grid = Grid::new(["Score"].into_iter().chain(names));
    for score in (floor..=max).rev() {
        let label = if score == floor && floor > lowest {
            format!("{lowest} to {floor}")
        } else {
            score.to_string()
        };
        let cells = series
            .iter()
            .flat_map(|&(.., scores)| [count(deals(scores, score)), percent(share(scores, score))]);
        grid.row([label].into_iter().chain(cells));
    }
    page.grid(grid);
}
