//! The summary of many games: points lost by reason and by player, and the unwinnable deals.

use serde_json::{Value, json};

use super::game::{LUCK_METHOD, replay, waterfall};
use crate::report::numbers::{count, counted};
use crate::report::{Chart, Document, Grid, Report, Tone};
use crate::task::habits::{Cost, Habits, SHOWN_GAMES, ranked};

/// The longest table in text and HTML. JSON and CSV have every row.
const SHOWN_ROWS: usize = 50;

impl Habits {
    fn per_game(&self, points: u64) -> f64 {
        points as f64 / self.games.max(1) as f64
    }

    fn summary(&self, on_page: bool) -> Document {
        let mut document =
            Document::new(format_args!("Summary of {}", counted(self.games, "game")));
        let reasons = ranked(&self.reasons);
        let by_moves: u64 = reasons.iter().map(|(_, cost)| cost.points).sum();
        document.finding(format_args!(
            "The team played {:.2} of {:.2} cards a game. Moves and stops cost {} in all, and the deals {}.",
            self.per_game(self.score),
            self.per_game(self.max),
            counted(by_moves, "point"),
            count(self.unavoidable),
        ));
        if let Some((reason, cost)) = reasons.first() {
            let points = counted(cost.points, "point");
            document.finding(format_args!("The costliest reason: {reason}, {points}."));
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
        if !reasons.is_empty() {
            self.add_reasons(&mut document, on_page);
            self.add_players(&mut document);
        }
        document.section("Deals that were never winnable");
        let mut grid = Grid::new(["Game", "At most", "Why"]);
        for deal in self.unwinnable.iter().take(SHOWN_ROWS) {
            grid.row([&deal.game, &deal.upper.to_string(), &deal.reason]);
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

    fn add_players(&self, document: &mut Document) {
        let header = [
            "Player",
            "Games",
            "Turns",
            "Points",
            "Per game",
            "Costliest reason",
        ];
        let mut grid = Grid::new(header);
        for (name, player) in self.ranked_players().into_iter().take(SHOWN_ROWS) {
            let worst = ranked(&player.reasons).first().map(|it| it.0.to_string());
            grid.row([
                name.clone(),
                count(player.games),
                count(player.total.moves),
                count(player.total.points),
                format!("{:.2}", player.total.points as f64 / player.games as f64),
                worst.unwrap_or_default(),
            ]);
        }
        document.section("Points lost by player");
        add_grid(document, grid, self.players.len());
        document.text(
            "A loss goes to the player who made the last move that could have avoided it, who may \
             only have followed a clue.",
        );
    }
}

impl Report for Habits {
    /// The one game, or the summary with games to open.
    fn page(&self) -> Document {
        if let [only] = &self.shown[..] {
            return only.page();
        }
        let mut page = self.summary(true);
        page.section("Games");
        if self.games > SHOWN_GAMES as u64 {
            page.text(format_args!("These are the first {SHOWN_GAMES}."));
        }
        for review in &self.shown {
            let summary = format!("{}: {} of {}", review.name(), review.score, review.max);
            page.details(summary, review.page());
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
            .collect()
    }
}

/// Adds a table that holds the first of `rows` rows.
fn add_grid(document: &mut Document, grid: Grid, rows: usize) {
    match rows {
        0 => document.text("None."),
        1..=SHOWN_ROWS => document.grid(grid),
        _ => document.grid(grid).text(format_args!(
            "And {} more, which --summary --format json lists.",
            count((rows - SHOWN_ROWS) as u64)
        )),
    };
}
