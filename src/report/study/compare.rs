//! Teams on the same deals: two conventions, or one with each rule off in turn.

use super::rules;
use crate::analysis::{Estimate, Run, Tally};
use crate::report::numbers::{Figure, INTERVAL, count, counted};
use crate::report::{Chart, Document, Grid, Tone};

/// Good or bad only where the interval leaves out zero.
pub(super) fn tone(gain: Estimate) -> Tone {
    match gain {
        Estimate { low, .. } if low > 0.0 => Tone::Good,
        Estimate { high, .. } if high < 0.0 => Tone::Bad,
        _ => Tone::Open,
    }
}

/// How far the first team is ahead of another.
pub(super) fn gains(tally: &Tally, team: usize) -> [(&'static str, Figure); 2] {
    let perfect = Figure::share_gain(tally.perfect_difference(team));
    [
        ("Points a game", Figure::gain(tally.difference(team))),
        ("Perfect games", perfect),
    ]
}

pub(super) fn finding(Run { plan, tally, .. }: &Run, page: &mut Document) {
    let (first, second) = (&plan.sides[0], &plan.sides[1]);
    let gain = tally.difference(1);
    let verdict = match tone(gain) {
        Tone::Good => format!("{first} scores more than {second}"),
        Tone::Bad => format!("{first} scores less than {second}"),
        _ => format!("This sample cannot tell the scores of {first} and {second} apart"),
    };
    page.finding(format_args!(
        "{verdict}: the difference on the same deals is {} points a game.",
        Figure::gain(gain)
    ));
    page.finding(format_args!(
        "Their shares of perfect games are {} and {}, a difference of {}.",
        Figure::share(tally.perfect(0)).value,
        Figure::share(tally.perfect(1)).value,
        Figure::share_gain(tally.perfect_difference(1)),
    ));
}

pub(super) fn difference(Run { plan, tally, .. }: &Run, page: &mut Document) {
    let (first, second, scores) = (&plan.sides[0], &plan.sides[1], &tally.teams[1]);
    let mut grid = Grid::of_figures("Figure", "Value", &[]);
    for (label, gain) in gains(tally, 1) {
        grid.figure(label, gain, &[]);
    }
    let (wins, losses) = (scores.behind.total(), scores.ahead.total());
    page.section("First less second, deal by deal")
        .grid(grid)
        .text(format_args!(
            "{first} scores more on {}, {second} on {}, and they tie on {}.",
            counted(wins, "deal"),
            count(losses),
            count(tally.deals - wins - losses),
        ));
    let margins = scores.behind.iter().chain(scores.ahead.iter());
    if let Some(widest) = margins.map(|(margin, _)| margin).max() {
        let sides = [
            (first, Tone::Plain, &scores.behind),
            (second, Tone::Open, &scores.ahead),
        ];
        let series = sides.map(|(name, tone, margins)| {
            let share = |margin| 100.0 * margins.count(margin) as f64 / tally.deals as f64;
            (name.as_str(), tone, (1..=widest).map(share).collect())
        });
        let title = "Share of deals that each side wins";
        page.chart(Chart::columns(title, "margin in points", 1, "%", &series));
    }
}

pub(super) fn ranking(run: &Run, page: &mut Document) {
    if run.plan.ranked.is_empty() {
        return;
    }
    let mut grid = Grid::of_figures("Rule", "Points a game", &["Perfect games", INTERVAL]);
    let mut bars = Vec::new();
    for (rule, team) in run.ranked_rules() {
        let [(_, points), (_, perfect)] = gains(&run.tally, team);
        bars.push(points.bar(rule, tone(run.tally.difference(team))));
        grid.figure(rule, points, &perfect.cells());
    }
    page.section("What each rule is worth");
    page.text("Each rule was switched off in turn, on the same deals. A figure is the result with the rule less the result without it, so a rule below zero does harm.");
    page.chart(Chart::bars("Points a game that each rule adds", &bars))
        .grid(grid)
        .terms(rules::legend(
            run,
            run.ranked_rules().into_iter().map(|it| it.0),
        ));
}
