//! The scores of a run, beside the best that its deals allow.

use crate::analysis::{Histogram, Run, Tally};
use crate::report::numbers::{Figure, count, counted, percent};
use crate::report::{Chart, Document, Grid, Tone};

/// Scores below the highest few share one row and one column.
const SHOWN: u8 = 9;

/// A team's mean score and its share of perfect games.
pub(super) fn played(tally: &Tally, team: usize) -> [Figure; 2] {
    [
        Figure::points(tally.mean(team)),
        Figure::share(tally.perfect(team)),
    ]
}

/// The most that those two could be: ranges, if the solver left deals open.
pub(super) fn allowed(tally: &Tally) -> [Figure; 2] {
    let (upper, max) = (&tally.bound.upper, tally.max);
    [
        Figure::points(tally.mean_best()).up_to(Figure::points(upper.mean(max))),
        Figure::share(tally.winnable()).up_to(Figure::share(upper.share(max))),
    ]
}

pub(super) fn finding(Run { plan, tally, .. }: &Run, page: &mut Document) {
    let [mean, perfect] = played(tally, 0).map(|it| it.value);
    let (name, max) = (&plan.sides[0], tally.max);
    page.finding(format_args!(
        "{name} scores {mean} of {max} on average, and {perfect} of its games are perfect."
    ));
    if tally.bound.best.total() > 0 {
        let [mean, perfect] = allowed(tally).map(|it| it.words());
        let answer = format!(
            "With every card known, these deals allow {mean}, and {perfect} perfect games."
        );
        page.answer("Bound", answer);
    }
}

pub(super) fn section(Run { plan, tally, .. }: &Run, page: &mut Document) {
    let mut figures = Grid::of_figures("Figure", "Value", &[]);
    let mut series = Vec::new();
    for ((team, name), tone) in plan.sides.iter().enumerate().zip([Tone::Plain, Tone::Open]) {
        let whose = if plan.sides.len() > 1 {
            format!(", {name}")
        } else {
            String::new()
        };
        let [mean, perfect] = played(tally, team);
        let strikeouts = Figure::share(tally.strikeouts(team));
        figures.figure(format!("Mean score{whose}"), mean, &[]);
        figures.figure(format!("Perfect games{whose}"), perfect, &[]);
        figures.figure(format!("Strikeouts{whose}"), strikeouts, &[]);
        series.push((name.as_str(), tone, &tally.teams[team].scores));
    }
    if tally.bound.best.total() > 0 {
        let [mean, winnable] = allowed(tally);
        figures.figure("Mean best score", mean, &[]);
        figures.figure("Winnable deals", winnable, &[]);
        let name = if series.is_empty() {
            "Deals"
        } else if tally.unresolved_deals() > 0 {
            "best found"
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
            "The solver's budget left {} open. A range runs from the best lines found to the most that was not ruled out, and its interval covers both. Below, an open deal counts at the best line found.",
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
    let columns = Vec::from_iter(series.iter().map(|&(name, tone, scores)| {
        let shares = (floor..=max).map(|score| 100.0 * share(scores, score));
        (name, tone, shares.collect())
    }));
    let axis = if floor > lowest {
        format!("score ({floor} includes all lower)")
    } else {
        "score".into()
    };
    page.chart(Chart::scores(&axis, floor.into(), &columns));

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
