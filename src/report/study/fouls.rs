//! The illegal moves, time-outs and crashes that a run bore with.

use crate::analysis::{Estimate, Run, Tally};
use crate::conventions::Fouls;
use crate::game::Rules;
use crate::loss::Cause;
use crate::report::numbers::{Figure, count, counted};
use crate::report::{Document, Grid};

/// The points a game that the first side's forfeits lost.
pub(super) fn cost(tally: &Tally) -> Estimate {
    tally.per_game(tally.losses.by_cause.get(&Cause::Stopped).points)
}

pub(super) fn finding(Run { plan, tally, .. }: &Run, page: &mut Document) {
    for (team, name) in plan.sides.iter().enumerate() {
        if let forfeits @ 1.. = tally.fouls_of(team, u8::MAX).forfeits {
            let cost = (team == 0 && plan.job.charges()).then(|| {
                format!(
                    ", at a cost of {} points a game",
                    Figure::points(cost(tally)).value
                )
            });
            let games = counted(forfeits, "game");
            page.finding(format_args!(
                "{name} forfeited {games}{}.",
                cost.unwrap_or_default()
            ));
        }
    }
}

/// By agent where the first side has several, and otherwise by side.
pub(super) fn of_run(Run { plan, tally, .. }: &Run, page: &mut Document) {
    if !plan.counts_fouls() {
        return;
    }
    let agents = plan.seats_of_agents();
    let sides = (plan
        .sides
        .iter()
        .enumerate()
        .skip(usize::from(!agents.is_empty())))
    .map(|(team, name)| (name.clone(), tally.fouls_of(team, u8::MAX)));
    let agents = (agents.iter()).map(|&(name, places)| (name.into(), tally.fouls_of(0, places)));
    section(&plan.rules, agents.chain(sides), page);
}

pub(super) fn section(
    rules: &Rules,
    fouls: impl Iterator<Item = (String, Fouls)>,
    page: &mut Document,
) {
    let mut grid = Grid::new([
        "Who",
        "Illegal moves",
        "Time-outs",
        "Crashes",
        "Games forfeited",
    ]);
    for (name, it) in fouls {
        grid.row([
            name,
            count(it.illegal),
            count(it.timeouts),
            count(it.crashes),
            count(it.forfeits),
        ]);
    }
    let score = match rules.options().strikeout_zeroes {
        true => "scores zero",
        false => "keeps the cards that were played",
    };
    page.section("Fouls").grid(grid).text(format_args!(
        "A forfeited game {score}, and is in every figure. Its lost points have the reason \"stopped\" and the rule \"forfeit\"."
    ));
}
