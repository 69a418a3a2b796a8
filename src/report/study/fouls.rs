//! The illegal moves and time-outs that a run bore with.

use crate::analysis::Run;
use crate::conventions::Fouls;
use crate::game::Rules;
use crate::report::numbers::{count, counted};
use crate::report::{Document, Grid};

pub(super) fn finding(Run { plan, tally, .. }: &Run, page: &mut Document) {
    for (team, name) in plan.sides.iter().enumerate() {
        if let forfeits @ 1.. = tally.fouls_of(team, u8::MAX).forfeits {
            page.finding(format_args!(
                "{name} forfeited {}.",
                counted(forfeits, "game")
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
    let mut grid = Grid::new(["Who", "Illegal moves", "Time-outs", "Games forfeited"]);
    for (name, it) in fouls {
        grid.row([
            name,
            count(it.illegal),
            count(it.timeouts),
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
