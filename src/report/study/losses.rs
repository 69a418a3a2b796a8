//! Where a convention's points go.

use super::{games, rules};
use crate::analysis::{Charge, Origin, Run, Tally};
use crate::loss::Cause;
use crate::report::numbers::{Figure, INTERVAL, at_least, count, counted, percent};
use crate::report::{Bar, Chart, Document, Grid, Tone};
use crate::task::study::{Examples, LostGame};

const DEAL: &str = "the deal allowed no more";
const UNDECIDED: &str = "undecided within the budget";

pub(super) fn finding(Run { tally, .. }: &Run, page: &mut Document) {
    let losses = &tally.losses;
    let ranked = losses.by_cause.ranked();
    let Some(&(&cause, charge)) = ranked.first() else {
        page.answer("Loss", "No move was shown to cost a point.");
        return;
    };
    let (rule, by_rule) = losses.rules_of(cause)[0];
    page.answer(
        "Loss",
        format_args!(
            "The largest{} is \"{cause}\": {}{} points a game, {} of it by the rule \"{rule}\".",
            if losses.undecided.games > 0 {
                " shown"
            } else {
                ""
            },
            at_least(losses.undecided.games > 0),
            per_game(tally, charge).value,
            part(by_rule, charge.points.sum),
        ),
    );
}

fn per_game(tally: &Tally, charge: Charge) -> Figure {
    Figure::points(tally.per_game(charge.points))
}

/// A charge as a whole percentage of some points.
fn part(charge: Charge, whole: i64) -> String {
    match 100.0 * charge.points.sum as f64 / whole as f64 {
        share if share < 0.5 => "<1%".into(),
        share => format!("{share:.0}%"),
    }
}

pub(super) fn reasons(run: &Run, examples: &Examples, page: &mut Document) {
    let (tally, losses) = (&run.tally, &run.tally.losses);
    let causes = losses.by_cause.ranked();
    let mut steps = vec![(DEAL, "", Tone::Plain, losses.unavoidable)];
    for &(cause, charge) in &causes {
        steps.push((cause.words(), cause.name(), Tone::Bad, charge));
    }
    if losses.undecided.games > 0 {
        steps.push((UNDECIDED, "", Tone::Open, losses.undecided));
    }

    let (max, mean) = (f64::from(tally.max), tally.mean(0).value);
    // The axis starts just below the mean, or the steps would be slivers.
    let foot = (mean - 0.2 * (max - mean).max(0.01)).max(0.0);
    let level = |label, value, figure| Bar {
        span: [foot, value],
        ..Bar::new(label, value, figure, Tone::Good)
    };
    let mut bars = vec![level("maximum", max, tally.max.to_string())];
    let mut grid = Grid::of_figures("Reason", "Points a game", &["Games", "Name"]);
    let mut top = max;
    for (words, name, tone, charge) in steps {
        let points = tally.per_game(charge.points);
        let figure = Figure::points(points);
        let minus = if charge.games > 0 { "-" } else { "" };
        bars.push(Bar {
            span: [top, top - points.value],
            interval: Some(points.taken_from(top).interval()),
            ..Bar::new(words, 0.0, format!("{minus}{}", figure.value), tone)
        });
        top -= points.value;
        grid.figure(words, figure, &[share_of_games(charge, tally), name.into()]);
    }
    let figure = Figure::points(tally.mean(0));
    bars.push(level("mean score", mean, figure.value));
    let lost = Figure::points(tally.mean(0).taken_from(max));
    grid.figure("all", lost, &[percent(1.0 - tally.perfect(0).value)]);
    page.section("Where the points go");
    page.chart(Chart::bars("From the maximum to the mean score", &bars))
        .grid(grid);
    if losses.undecided.games > 0 {
        page.text(format_args!(
            "In {} the solver's budget could not place every point, so each reason costs at least what is shown, and at most that and the undecided points.",
            counted(losses.undecided.games, "game"),
        ));
    }
    for (place, (&cause, charge)) in causes.into_iter().enumerate() {
        let games = examples.lost.get(place).map_or(&[][..], Vec::as_slice);
        let points = per_game(tally, charge).value;
        page.details(
            format_args!(
                "{cause}: {}{points} points a game",
                at_least(losses.undecided.games > 0)
            ),
            reason(run, cause, games),
        );
    }
}

fn share_of_games(charge: Charge, tally: &Tally) -> String {
    percent(charge.games as f64 / tally.deals as f64)
}

/// One reason: its meaning, the rules behind it, and games that show it.
fn reason(run @ Run { tally, .. }: &Run, cause: Cause, examples: &[LostGame]) -> Document {
    let mut grid = Grid::of_figures("Rule", "Points a game", &[]);
    for (rule, charge) in tally.losses.rules_of(cause) {
        grid.figure(rule, per_game(tally, charge), &[]);
    }
    let mut inner = Document::default();
    inner.text(cause.about()).grid(grid);
    for replay in examples
        .iter()
        .filter_map(|it| games::replay(run, it, cause))
    {
        inner.replay(replay);
    }
    inner
}

pub(super) fn luck(Run { plan, tally, .. }: &Run, page: &mut Document) {
    let Some(orders) = plan.extras.luck else {
        return;
    };
    let mut grid = Grid::of_figures("Reason", "Expected", &["Deck order", INTERVAL]);
    let causes = tally.reasons().into_iter().map(|(cause, _)| Some(cause));
    for cause in causes.chain([None]) {
        let [expected, order] = tally.losses.luck(cause).map(Figure::points);
        grid.figure(cause.map_or("all", Cause::words), expected, &order.cells());
    }
    page.section("Luck or error").text(format_args!(
        "Each losing move and its better alternative were solved again over up to {} of the undrawn cards, with every card known afterwards. \"Expected\" is the mean gap between the two, in points a game; the rest of the loss was the order of the deck.",
        counted(orders, "order"),
    ));
    page.grid(grid);
    if tally.losses.unweighed > 0 {
        page.text(format_args!(
            "For {} the budget left some order open, and the best lines found stand in.",
            counted(tally.losses.unweighed, "move"),
        ));
    }
}

pub(super) fn by_rule(run @ Run { tally, .. }: &Run, page: &mut Document) {
    let origins = tally.losses.by_origin.ranked();
    if origins.is_empty() {
        return;
    }
    let mut grid = Grid::of_figures("Rule", "Points a game", &["Games", "Largest reason"]);
    let mut bars = Vec::new();
    let mut terms = rules::legend(run, origins.iter().map(|(it, _)| &*it.rule));
    if origins.iter().any(|(origin, _)| origin.case.is_some()) {
        terms.push((
            "told",
            "What the clue behind the move had said of the card.".into(),
        ));
    }
    let pairs = tally.losses.by_cause_and_origin.ranked();
    for (origin, charge) in origins {
        let Origin { rule, case } = origin;
        let label = case
            .as_ref()
            .map_or(rule.to_string(), |case| format!("{rule} (told: {case})"));
        let points = per_game(tally, charge);
        let largest = pairs.iter().find(|((_, of), _)| of == origin);
        let largest = largest.map(|((cause, _), most)| {
            format!("{} ({})", cause.name(), part(*most, charge.points.sum))
        });
        let more = [share_of_games(charge, tally), largest.unwrap_or_default()];
        bars.push(points.bar(&label, Tone::Bad));
        grid.figure(label, points, &more);
    }
    let chart = Chart::bars("Points lost a game, by the rule that chose the move", &bars);
    page.section("Losses by rule")
        .chart(chart)
        .grid(grid)
        .terms(terms);
}

pub(super) fn by_seat(run @ Run { plan, tally, .. }: &Run, page: &mut Document) {
    if !run.has_seats() {
        return;
    }
    let of = |mask: u8| per_game(tally, tally.losses.by_seats.get(&mask));
    let mut seats = Grid::of_figures("Seat", "Points a game", &["Agent"]);
    for (seat, agent) in plan.agents().into_iter().enumerate() {
        seats.figure(seat, of(1 << seat), &[agent.into()]);
    }
    let mut agents = Grid::of_figures("Agent", "Points a game", &["Seats"]);
    for (agent, mask) in plan.seats_of_agents() {
        agents.figure(agent, of(mask), &[mask.count_ones().to_string()]);
    }
    page.section("Losses by seat and by agent")
        .grid(seats)
        .grid(agents);
    page.text(
        "A point goes to the seat that made the losing move, which may only have followed a clue.",
    );
}

pub(super) fn by_turn(Run { tally, .. }: &Run, page: &mut Document) {
    let turns = &tally.losses.by_turn;
    let Some((&last, _)) = turns.iter().next_back() else {
        return;
    };
    let points: Vec<_> = (1..=last).map(|turn| turns.get(&turn).points.sum).collect();
    let all: i64 = points.iter().sum();
    let gone = |turn: usize| points[..turn].iter().sum::<i64>();
    let quantile = |quarters| {
        (1..last)
            .find(|&turn| 4 * gone(turn) >= quarters * all)
            .unwrap_or(last)
    };
    let (&worst, charge) = turns.ranked()[0];
    let most = per_game(tally, charge);
    let shares = points.iter().map(|&lost| 100.0 * lost as f64 / all as f64);
    page.section("Losses by turn").text(format_args!(
        "Of the {} points that moves lost, a quarter were gone by turn {}, half by turn {} and three quarters by turn {}. Turn {worst} cost most: {most} points a game.",
        count(all as u64),
        quantile(1),
        quantile(2),
        quantile(3),
    ));
    let title = "Share of lost points on each turn";
    let series = [("points lost", Tone::Bad, shares.collect())];
    page.chart(Chart::columns(title, "turn", 1, "%", &series));
}
