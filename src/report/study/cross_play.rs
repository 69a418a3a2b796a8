//! The matrix of sides beside each other.

use serde_json::{Value, json};

use super::{fouls, rows};
use crate::conventions::Fouls;
use crate::report::numbers::{Figure, INTERVAL, at_least, counted};
use crate::report::rows::row_each;
use crate::report::{Chart, Document, Grid, Report, Tone};
use crate::task::CrossPlay;
use crate::task::study::Pairing;

impl CrossPlay {
    fn matrix(&self, figure: impl Fn(&Pairing) -> Figure) -> Grid {
        let mut grid = Grid::new(
            ["Agent"]
                .into_iter()
                .chain(self.agents.iter().map(|it| &**it)),
        );
        for (agent, name) in self.agents.iter().enumerate() {
            let cells = (0..self.agents.len()).map(|partner| self.pairing(agent, partner));
            let cells = cells.map(|it| it.map(|it| figure(&it).to_string()).unwrap_or_default());
            grid.row([name.clone()].into_iter().chain(cells));
        }
        grid
    }

    /// Each table of two different sides once.
    fn mixed(&self) -> Vec<Pairing<'_>> {
        let (count, is_pair) = (self.agents.len(), self.first().rules().players() == 2);
        let cells = (0..count * count).map(|cell| (cell / count, cell % count));
        let cells = cells.filter(|(agent, partner)| agent < partner || agent > partner && !is_pair);
        cells
            .filter_map(|(agent, partner)| self.pairing(agent, partner))
            .collect()
    }
}

impl Report for CrossPlay {
    fn rows(&self) -> Vec<Value> {
        let cells = row_each(json!(self), "cells");
        cells.iter().flat_map(rows::rows).collect()
    }

    fn document(&self) -> Document {
        let rules = self.first().rules();
        let (players, variant) = (rules.players(), rules.variant().name());
        let mut page = Document::new(format_args!("Cross-play: {players} players, {variant}"));
        let state = if self.is_complete {
            ""
        } else {
            " (unfinished)"
        };
        page.fact("Rules", rules)
            .fact(
                "Sample",
                format_args!("for each table, {}{state}", self.first().sample()),
            )
            .fact("Command", &self.command);

        let mean = |it: &Pairing| Figure::points(it.tally.mean(0));
        let label = |it: &Pairing| format!("{} with {}", it.names[0], it.names[1]);
        let (alone, mixed) = (
            (0..self.agents.len()).filter_map(|it| self.pairing(it, it)),
            self.mixed(),
        );
        let order =
            |a: &Pairing, b: &Pairing| a.tally.mean(0).value.total_cmp(&b.tally.mean(0).value);
        if let Some(best) = alone.max_by(order) {
            let (name, mean) = (best.names[0], mean(&best).value);
            page.finding(format_args!(
                "Among its own kind, {name} scores most: {mean}."
            ));
        }
        if let Some(best) = mixed.iter().max_by(|a, b| order(a, b)) {
            let (name, mean) = (label(best), mean(best).value);
            page.finding(format_args!("The best mixed table is {name}: {mean}."));
        }

        let others = counted(players as u64 - 1, "seat").replace("1 seat", "seat");
        page.section("Mean score").text(format_args!(
            "The agent of a row has one seat, which moves on with each deal, and the partner of a column has the other {others}. In brackets is the 95% interval."
        ));
        page.grid(self.matrix(mean));
        if !mixed.is_empty() {
            let bars = Vec::from_iter(mixed.iter().map(|it| mean(it).bar(label(it), Tone::Plain)));
            page.chart(Chart::bars("Mean score of each mixed table", &bars));
        }
        page.section("Perfect games")
            .grid(self.matrix(|it| Figure::share(it.tally.perfect(0))));
        if mixed.is_empty() {
            return page;
        }

        let header = [
            "Agent",
            "Partner",
            "By the agent",
            INTERVAL,
            "By the partner",
            INTERVAL,
            "By the deal",
        ];
        let mut grid = Grid::new(header);
        for it in &mixed {
            let lost = it.lost().into_iter().flatten().map(Figure::points);
            let deal = Figure::points(it.tally.unavoidable()).value;
            let cells = it.names.map(String::from).into_iter();
            grid.row(cells.chain(lost.flat_map(Figure::cells)).chain([deal]));
        }
        let is_open = mixed.iter().any(|it| it.tally.unresolved_games() > 0);
        page.section("Whose moves lost the points")
            .grid(grid)
            .text(format_args!(
                "The figures are {}the points lost a game. A point goes to the seat that made the losing move, which may only have misread the other's clue.",
                at_least(is_open)
            ));
        if self.counts_fouls() {
            let mut all = vec![Fouls::default(); self.agents.len()];
            let alone = (0..self.agents.len()).filter_map(|it| self.pairing(it, it));
            for table in alone.chain(mixed) {
                (table.sides.into_iter().zip(table.fouls()))
                    .for_each(|(side, its)| all[side] += its);
            }
            fouls::section(rules, self.agents.iter().cloned().zip(all), &mut page);
        }
        page
    }
}
