//! Several runs of one command, side by side.

use super::{causes, compare, scores};
use crate::analysis::{Estimate, Job, Plan, Run};
use crate::formats::analysis_file::{Cell, Section};
use crate::report::numbers::{Figure, INTERVAL, at_least, count};
use crate::report::{Bar, Chart, Document, Grid, Report, Tone};
use crate::task::Findings;

/// The settings that have a column whether or not they vary.
const ALWAYS_SHOWN: [&str; 5] = ["convention", "against", "variant", "players", "games"];

/// A column's heading, and its text in one row.
type Entry<'a> = (&'a str, String);

pub(super) fn document(section: &Section, results: &[Findings]) -> Document {
    let job = results[0].run.plan.job;
    let varying = varying_keys(&section.cells);
    let settings: Vec<_> = (section.cells.iter().zip(results))
        .map(|(cell, result)| settings(&result.run.plan, cell, &varying))
        .collect();
    let labels: Vec<_> = settings.iter().map(|row| label(row, &settings)).collect();
    let runs = || results.iter().map(|result| &result.run);

    let with_causes = runs().any(|run| run.plan.cause_deals() > 0);
    let rows: Vec<_> = settings
        .into_iter()
        .zip(runs())
        .map(|(row, run)| [row, figures(run, with_causes)].concat())
        .collect();
    let mut grid = Grid::new(rows[0].iter().map(|(heading, _)| heading));
    rows.iter()
        .for_each(|row| grid.row(row.iter().map(|(_, text)| text)));

    let (title, measure, caption) = match job {
        Job::Bound => (
            "Best scores",
            "share of deals short of the maximum",
            "Percentage of deals short of the maximum",
        ),
        Job::Compare => (
            "Comparisons",
            "difference in points a game",
            "Points a game, first less second",
        ),
        _ => (
            "Scores",
            "share of perfect games",
            "Percentage of perfect games",
        ),
    };
    let bars: Vec<_> = labels.iter().zip(runs()).map(headline).collect();
    let mut order: Vec<_> = bars.iter().collect();
    order.sort_by(|a, b| a.span[1].total_cmp(&b.span[1]));
    let (least, most) = (order[0], order[order.len() - 1]);

    let mut page = Document::new(title);
    page.finding(format_args!(
        "The {measure} runs from {} ({}) to {} ({}).",
        least.figure, least.label, most.figure, most.label,
    ));
    if job == Job::Bound {
        let total = |part: fn(&Run) -> u64| count(runs().map(part).sum::<u64>());
        let (deals, open) = (
            total(|run| run.tally.deals),
            total(|run| run.tally.unresolved_deals()),
        );
        page.finding(format_args!(
            "Of {deals} deals, the solver left {open} open."
        ));
    }
    page.chart(Chart::bars(caption, &bars)).grid(grid);

    let mut commands = Grid::new(["Rules", "Command"]);
    runs().for_each(|run| commands.row([run.plan.rules.to_string(), run.plan.command.clone()]));
    let mut inner = Document::default();
    inner.grid(commands);
    page.details("The rules, seed and command of each row", inner);
    for (label, result) in labels.iter().zip(results).filter(|_| section.details) {
        page.details(label, result.page());
    }
    page
}

fn typed<'a>(cell: &'a Cell, key: &str) -> &'a str {
    let setting = cell.settings.iter().find(|setting| setting.key == key);
    setting.map_or("default", |setting| &setting.value)
}

fn varying_keys(cells: &[Cell]) -> Vec<&str> {
    let mut keys = Vec::new();
    for setting in cells.iter().flat_map(|cell| &cell.settings) {
        let key = setting.key.as_str();
        if !ALWAYS_SHOWN.contains(&key)
            && !keys.contains(&key)
            && cells.iter().any(|cell| typed(cell, key) != setting.value)
        {
            keys.push(key);
        }
    }
    keys
}

fn settings<'a>(plan: &Plan, cell: &Cell, varying: &[&'a str]) -> Vec<Entry<'a>> {
    let sides = ["Convention", "Against"]
        .into_iter()
        .zip(plan.sides.clone());
    let table = [
        ("Variant", plan.rules.variant().name().into()),
        ("Players", plan.rules.players().to_string()),
    ];
    let others = varying.iter().map(|&key| (key, typed(cell, key).into()));
    sides.chain(table).chain(others).collect()
}

/// What tells a row from the others.
fn label(row: &[Entry], rows: &[Vec<Entry>]) -> String {
    let differing = row
        .iter()
        .enumerate()
        .filter(|&(column, entry)| rows.iter().any(|other| other[column] != *entry));
    let words = differing.map(|(_, (heading, text))| match *heading {
        "Convention" | "Variant" => text.clone(),
        "Players" => format!("{text} players"),
        other => format!("{} {text}", other.to_lowercase()),
    });
    let words: Vec<_> = words.collect();
    if words.is_empty() {
        row[0].1.clone()
    } else {
        words.join(", ")
    }
}

/// The one figure that the chart shows.
fn headline((label, Run { plan, tally, .. }): (&String, &Run)) -> Bar {
    match plan.job {
        Job::Bound => {
            let most = tally.winnable().taken_from(1.0);
            let value = 1.0 - tally.bound.upper.share(tally.max).value;
            let least = Figure::share(Estimate { value, ..most });
            least.up_to(Figure::share(most)).bar(label, Tone::Plain)
        }
        Job::Compare => {
            let gain = tally.difference(1);
            Figure::gain(gain).bar(label, compare::tone(gain))
        }
        _ => Figure::share(tally.perfect(0)).bar(label, Tone::Good),
    }
}

fn figures(Run { plan, tally, .. }: &Run, with_causes: bool) -> Vec<Entry<'static>> {
    let headed = |[a, b]: [&'static str; 2], [mean, share]: [Figure; 2]| [(a, mean), (b, share)];
    let (unit, sampled) = match plan.job {
        Job::Bound => (
            "Deals",
            headed(["Mean best", "Winnable"], scores::allowed(tally)),
        ),
        Job::Compare => ("Games", compare::gains(tally, 1)),
        _ => (
            "Games",
            headed(["Mean", "Perfect"], scores::played(tally, 0)),
        ),
    };
    let mut entries = vec![(unit, count(tally.deals))];
    for (heading, figure) in sampled {
        entries.extend([(heading, figure.cell()), (INTERVAL, figure.interval)]);
    }
    if plan.job == Job::Bound {
        entries.push(("Open", count(tally.unresolved_deals())));
    } else if plan.job.charges() {
        let largest = tally.reasons().first().map(|&(cause, points)| {
            format!(
                "{} ({}{})",
                cause.name(),
                at_least(tally.unresolved_games() > 0),
                Figure::points(points).value
            )
        });
        if with_causes {
            let ranked = tally.causes.ranked();
            let cause = causes::leading(&ranked).map(|(it, gain)| {
                format!(
                    "{} ({}, {})",
                    causes::what(it.source),
                    it.source.rule,
                    Figure::gain(gain).value
                )
            });
            entries.push(("Largest cause", cause.unwrap_or_default()));
        }
        entries.extend([
            ("Largest loss shown", largest.unwrap_or_default()),
            ("Unresolved", count(tally.unresolved_games())),
        ]);
    }
    entries
}
