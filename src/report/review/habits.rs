//! The summary of many games: their causes, then the points lost by reason and by player, and the unwinnable deals.

use serde_json::{Value, json};

use super::causes::{SHOWN_ROWS, add_grid};
use super::game::{self, LUCK_METHOD, game_address, replay, waterfall};
use crate::report::numbers::{at_least, count, counted};
use crate::report::{Chart, Document, Grid, Report, Tone};
use crate::task::habits::{Cost, Habits, SHOWN_GAMES, ranked};
use crate::task::words::listed;

/// The most players that a title names.
const NAMED_PLAYERS: usize = 5;

impl Habits {
    /// Who played most, and what.
    fn title(&self) -> String {
        let mut players = Vec::from_iter(&self.players);
        players.sort_by_key(|(_, player)| std::cmp::Reverse(player.games));
        let mut names = Vec::from_iter(players.into_iter().map(|(name, _)| name.clone()));
        if names.len() > NAMED_PLAYERS {
            let others = names.drain(NAMED_PLAYERS - 2..).count();
            names.push(counted(others as u64, "other"));
        }
        let variants = match Vec::from_iter(&self.variants)[..] {
            [only] => only.clone(),
            _ => counted(self.variants.len() as u64, "variant"),
        };
        let games = counted(self.games, "game");
        format!("{games} of {}: {variants}", listed(&names))
    }

    /// A player's games among those shown, each leading to its replay.
    fn games_of(&self, name: &String) -> Grid {
        let header = ["Game", "Score", "Lost on their turns"];
        let mut grid = Grid::new(&header[..2 + usize::from(self.causes.games.is_empty())]);
        let games = (1..).zip(&self.shown);
        for (number, review) in games.filter(|(_, it)| it.players.contains(name)) {
            let own = review
                .losses
                .iter()
                .filter(|it| it.player.as_ref() == Some(name));
            let cells = [
                format!("{number}. {}", review.title()),
                format!("{} of {}", review.score, review.max),
                own.map(|lost| lost.points).sum::<u8>().to_string(),
            ];
            grid.linked_row(game_address(number), cells);
        }
        grid
    }

    fn add_refused(&self, page: &mut Document) {
        if self.refusals == 0 {
            return;
        }
        // Each line of a stray file is refused, so the count may not be one of games.
        let refusals = counted(self.refusals, "game");
        page.finding(match self.refusals {
            1 => format!("{refusals} could not be reviewed."),
            _ => format!("{refusals} or other lines could not be reviewed."),
        });
        let mut grid = Grid::new(["Game", "Why"]);
        self.refused.iter().for_each(|cells| grid.row(cells));
        page.section("Games that were refused").grid(grid);
        if let more @ 1.. = self.refusals - self.refused.len() as u64 {
            page.text(format_args!("And {} more.", count(more)));
        }
    }

    fn per_game(&self, points: u64) -> f64 {
        points as f64 / self.games.max(1) as f64
    }

    fn summary(&self, on_page: bool) -> Document {
        let mut document = Document::new(match on_page {
            true => self.title(),
            false => format!("Summary of {}", counted(self.games, "game")),
        });
        let reasons = ranked(&self.reasons);
        let least = at_least(self.undecided > 0);
        let by_moves: u64 = reasons.iter().map(|(_, cost)| cost.points).sum();
        let causes = Some(&self.causes).filter(|it| !it.games.is_empty());
        causes.inspect(|it| it.finding(&mut document));
        document.finding(format_args!(
            "The team played {:.2} of {:.2} cards a game. Moves and stops cost {least}{} in all, and the deals {least}{}.",
            self.per_game(self.score),
            self.per_game(self.max),
            counted(by_moves, "point"),
            counted(self.unavoidable, "point"),
        ));
        if let Some((reason, cost)) = reasons.first().filter(|_| causes.is_none()) {
            let points = counted(cost.points, "point");
            document.finding(format_args!(
                "The costliest reason{}: {reason}, {least}{points}.",
                if self.undecided > 0 { " shown" } else { "" },
            ));
        }
        if self.undecided > 0 {
            let points = counted(self.undecided, "point");
            document.finding(format_args!("The budget ran out with {points} undecided."));
        }
        match Vec::from_iter(&self.rules)[..] {
            [only] => document.fact("Rules", only),
            _ => document.fact(
                "Rules",
                format_args!("each game's own ({} sets)", self.rules.len()),
            ),
        };
        if let Some(causes) = causes {
            causes.add_habits(&mut document, on_page);
            causes.add_players(&mut document, |name| self.games_of(name));
            causes.add_games(&mut document);
        }
        if !reasons.is_empty() {
            self.add_reasons(&mut document, on_page);
        }
        // Beside the verdicts it would blame the wrong players.
        if causes.is_none() && (on_page || !reasons.is_empty()) {
            self.add_players(&mut document, on_page);
        }
        document.section("Deals that were never winnable");
        let mut grid = Grid::new(["Game", "At most", "Why"]);
        for deal in self.unwinnable.iter().take(SHOWN_ROWS) {
            let reason = if on_page {
                &deal.reason_on_page
            } else {
                &deal.reason
            };
            grid.linked_row(
                game_address(deal.number),
                [&deal.game, &deal.upper.to_string(), reason],
            );
        }
        add_grid(&mut document, grid, self.unwinnable.len());
        document
    }

    fn add_reasons(&self, document: &mut Document, on_page: bool) {
        let reasons = ranked(&self.reasons);
        let steps = (reasons.iter()).map(|(it, cost)| (it.to_string(), self.per_game(cost.points)));
        let unplaced = [self.unavoidable, self.undecided].map(|points| self.per_game(points));
        document.section("Points lost by reason");
        document.chart(waterfall(self.per_game(self.max), unplaced, steps, 2));
        let header = ["Reason", "Turns", "Points", "Per game", "Deck's order"];
        let mut grid = Grid::new(&header[..header.len() - usize::from(!self.with_luck)]);
        for (reason, cost) in &reasons {
            grid.row([
                reason.to_string(),
                count(cost.moves),
                count(cost.points),
                format!("{:.2}", self.per_game(cost.points)),
                format!("{:.2}", cost.deck_order),
            ]);
        }
        document.grid(grid);
        if self.with_luck {
            document.text(LUCK_METHOD);
        }
        for (reason, _) in reasons.iter().filter(|_| on_page) {
            let mut inner = Document::default();
            inner.text(reason.about());
            for (review, turn) in &self.examples[reason] {
                inner.replay(replay(review, Some(*turn)));
            }
            document.details(format_args!("Examples: {reason}"), inner);
        }
        if !self.points_by_turn.is_empty() {
            let series = [("points lost", Tone::Bad, self.points_by_turn.clone())];
            document.chart(Chart::columns(
                "Points lost by turn",
                "turn",
                1,
                "",
                &series,
            ));
        }
    }

    fn add_players(&self, document: &mut Document, on_page: bool) {
        let header = [
            "Player",
            "Games",
            "Turns",
            "Points",
            "Per game",
            "Costliest reason",
        ];
        let mut grid = Grid::new(header);
        let mut lists = Document::default();
        for (number, (name, player)) in (1..=SHOWN_ROWS).zip(self.ranked_players()) {
            let games = on_page.then(|| self.games_of(name));
            let address = games.filter(|it| !it.rows.is_empty()).map(|games| {
                let (mut inner, address) = (Document::default(), format!("player-{number}"));
                inner.grid(games);
                lists
                    .details(format_args!("Games of {name}"), inner)
                    .at(address.clone());
                address
            });
            let worst = ranked(&player.reasons).first().map(|it| it.0.to_string());
            grid.linked_row(
                address,
                [
                    name.clone(),
                    count(player.games),
                    count(player.total.moves),
                    count(player.total.points),
                    format!("{:.2}", player.total.points as f64 / player.games as f64),
                    worst.unwrap_or_default(),
                ],
            );
        }
        document.section("Points lost by player");
        add_grid(document, grid, self.players.len());
        document.text(
            "A loss goes to the player who made the last move that could have avoided it, who may \
             only have followed a clue.",
        );
        document.append(lists);
    }
}

impl Report for Habits {
    /// The one game, or the summary with games to open.
    fn page(&self) -> Document {
        if let [only] = &self.shown[..] {
            let mut page = only.page();
            self.add_refused(&mut page);
            return page;
        }
        let mut page = self.summary(true);
        self.add_refused(&mut page);
        page.section("Games");
        if self.games > SHOWN_GAMES as u64 {
            page.text(format_args!("These are the first {SHOWN_GAMES}."));
        }
        for (number, review) in (1..).zip(&self.shown) {
            let address = game_address(number).expect("a game that is shown");
            let summary = format!(
                "{number}. {}, {} of {} ({})",
                review.title(),
                review.score,
                review.max,
                review.name()
            );
            page.details(summary, game::page(review, Some(&address)))
                .at(address);
        }
        page
    }

    fn document(&self) -> Document {
        self.summary(false)
    }

    fn rows(&self) -> Vec<Value> {
        let row = |kind: &str, name: &str, cost: &Cost| {
            let mut fields = self.cost_json("name", name, cost);
            fields["kind"] = json!(kind);
            fields
        };
        let reasons = ranked(&self.reasons).into_iter();
        let players = self.ranked_players().into_iter();
        let lumps = [
            ("unavoidable", self.unavoidable),
            ("undecided", self.undecided),
        ];
        let lump = |points| Cost {
            points,
            ..Cost::default()
        };
        (reasons.map(|(reason, cost)| row("reason", reason.name(), &cost)))
            .chain(players.map(|(name, player)| row("player", name, &player.total)))
            .chain(lumps.map(|(kind, points)| row(kind, "", &lump(points))))
            .chain(self.causes.rows())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_are_listed_up_to_a_limit_and_then_counted() {
        let mut habits = Habits::default();
        for game in 0..SHOWN_GAMES + 7 {
            habits.refuse(format!("<{game}>.json"), "no deck".into());
        }
        let page = habits.page().html();
        assert_eq!(page.matches("no deck").count(), SHOWN_GAMES);
        assert!(page.contains("And 7 more.") && page.contains("&#60;0&#62;.json"));
    }
}
