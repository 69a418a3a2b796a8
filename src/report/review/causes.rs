//! A team's habits over many games, each figure with the games behind it.

use serde_json::{Value, json};

use super::game::{ASSUMES, game_address};
use crate::report::numbers::{count, counted, percent};
use crate::report::{Bar, Chart, Document, Grid, Tone};
use crate::task::habits::{Causes, Instance, Instances};

/// The longest table in text and HTML. JSON has every row.
pub(super) const SHOWN_ROWS: usize = 50;
/// The games that the terminal names for one figure.
const NAMED_GAMES: usize = 3;

/// Adds a table that holds the first of `rows` rows.
pub(super) fn add_grid(document: &mut Document, grid: Grid, rows: usize) {
    match rows {
        0 => document.text("None."),
        1..=SHOWN_ROWS => document.grid(grid),
        _ => document.grid(grid).text(format_args!(
            "And {} more, which --summary --format json lists.",
            count((rows - SHOWN_ROWS) as u64)
        )),
    };
}

impl Instances {
    /// How many, and their points.
    fn cell(&self) -> String {
        match self.count() {
            0 => "-".into(),
            times => format!("{} ({})", count(times), count(self.points())),
        }
    }

    fn has_a_cause(&self) -> bool {
        self.0.iter().any(|it| it.cause_turn.is_some())
    }

    fn costliest_first(&self) -> Vec<&Instance> {
        let mut all = Vec::from_iter(&self.0);
        all.sort_by_key(|it| std::cmp::Reverse(it.points));
        all
    }

    /// A line that names the costliest few.
    fn named(&self) -> String {
        let all = self.costliest_first();
        let named = all.iter().take(NAMED_GAMES);
        let named = Vec::from_iter(named.map(|it| format!("{} turn {}", it.game, it.turn)));
        match all.len() - named.len() {
            0 => named.join("; "),
            more => format!("{}; and {more} more", named.join("; ")),
        }
    }

    /// Adds a table of them, each leading to its turn.
    fn add_to(&self, page: &mut Document) {
        let mut grid = Grid::new([
            "Game",
            "Turn",
            "Points",
            "What happened",
            "Verdict",
            "Cause",
        ]);
        for it in self.costliest_first().into_iter().take(SHOWN_ROWS) {
            let cause = it.cause_player.as_ref().zip(it.cause_turn);
            grid.linked_row(
                game_address(it.number).map(|game| format!("{game}-turn-{}", it.turn)),
                [
                    format!("{}. {}", it.number, it.game),
                    it.turn.to_string(),
                    it.points.to_string(),
                    it.kind.words().into(),
                    it.verdict.name().into(),
                    cause.map_or(String::new(), |(who, turn)| format!("{who}, turn {turn}")),
                ],
            );
        }
        add_grid(page, grid, self.0.len());
    }
}

impl Causes {
    pub(super) fn finding(&self, document: &mut Document) {
        let (wins, games) = (self.wins(), self.games.len() as u64);
        let efficiency = Some(self.efficiency()).filter(|it| it.is_finite());
        let efficiency = efficiency.map(|it| format!(", with a clue efficiency of {it:.2}"));
        document.finding(format_args!(
            "The team won {} of {} ({}){}.",
            count(wins),
            counted(games, "game"),
            percent(wins as f64 / games as f64),
            efficiency.unwrap_or_default(),
        ));
        let mut habits = self.habits().into_iter();
        let worst = habits.find(|(_, all, _)| all.has_a_cause());
        if let Some((kind, all, first)) = worst {
            document.finding(format_args!(
                "The habit to work on is \"{}\": it came up {}, cost {}, and first lost the maximum in {}.",
                kind.words(),
                counted(all.count(), "time"),
                counted(all.points(), "point"),
                counted(first.count(), "game"),
            ));
        }
        document.fact("Assumes", ASSUMES);
    }

    pub(super) fn add_habits(&self, document: &mut Document, on_page: bool) {
        let habits = self.habits();
        let mut grid = Grid::new(["What happened", "Lost the maximum first", "Times", "Points"]);
        let (mut lists, mut bars) = (Document::default(), Vec::new());
        for (kind, all, first) in &habits {
            let address = format!("habit-{}", kind.name());
            let figures = [first.count(), all.count(), all.points()].map(count);
            grid.linked_row(
                Some(address.clone()),
                [kind.words().to_owned()].into_iter().chain(figures),
            );
            if first.count() > 0 {
                bars.push(Bar::new(
                    kind.words(),
                    first.count() as f64,
                    count(first.count()),
                    if all.has_a_cause() {
                        Tone::Bad
                    } else {
                        Tone::Plain
                    },
                ));
            }
            let mut inner = Document::default();
            all.add_to(inner.text(kind.about()));
            lists
                .details(format_args!("Games: {}", kind.words()), inner)
                .at(address);
        }
        document.section("Habits");
        if !bars.is_empty() {
            document.chart(Chart::bars("Games, by what first lost the maximum", &bars));
        }
        add_grid(document, grid, habits.len());
        if self.given_up.count() > 0 {
            document.text(format_args!(
                "This leaves out {} on which a team gave up a game that was already lost.",
                counted(self.given_up.count(), "turn")
            ));
            let mut inner = Document::default();
            self.given_up.add_to(&mut inner);
            lists.details("Games that were given up", inner);
        }
        match on_page {
            true => document.append(lists),
            false => document.terms(
                habits
                    .iter()
                    .map(|(kind, all, _)| (kind.words(), all.named())),
            ),
        };
    }

    /// `games_of` lists the games of a player that the page shows.
    pub(super) fn add_players(&self, document: &mut Document, games_of: impl Fn(&String) -> Grid) {
        let Some(first) = self.players.values().next() else {
            return;
        };
        let headings = first.lists().map(|it| it.1);
        let mut grid = Grid::new(["Player", "Games"].into_iter().chain(headings));
        let mut endings = Grid::new(["Player", "Wins lost by errors", "Wins added by luck"]);
        let mut lists = Document::default();
        for (number, (name, player)) in (1..=SHOWN_ROWS).zip(&self.players) {
            let (mut inner, address) = (Document::default(), format!("player-{number}"));
            inner.grid(games_of(name));
            for (_, heading, list) in player.lists().into_iter().filter(|it| it.2.count() > 0) {
                list.add_to(inner.section(heading));
            }
            lists
                .details(format_args!("Games of {name}"), inner)
                .at(address.clone());
            let cells = player.lists().map(|it| it.2.cell());
            grid.linked_row(
                Some(address),
                [name.clone(), count(player.games)].into_iter().chain(cells),
            );
            if player.ending_error > 0.0 || player.ending_luck != 0.0 {
                endings.row([
                    name.clone(),
                    format!("{:.2}", player.ending_error),
                    format!("{:+.2}", player.ending_luck),
                ]);
            }
        }
        document.section("By player");
        add_grid(document, grid, self.players.len());
        document.text(
            "Each cell has the times, and the points in brackets; those of a strikeout are shared among its \
             strikes. \"Team\" counts the dangers that the player saw and could have prevented. Missed saves \
             are some of those, with last tokens spent elsewhere. A bomb counts for the giver of the clue \
             before it, whoever was at fault. A risk that came off cannot be told from a convention.",
        );
        document.append(lists);
        if !endings.rows.is_empty() {
            document.section("Endings, with every hand in view").grid(endings).text(
                "These are sums of chances over the endings that could still be won: what each player's \
                 moves gave up, and what their draws added. The player may not have been able to tell.",
            );
        }
    }

    pub(super) fn add_games(&self, document: &mut Document) {
        let mut grid = Grid::new([
            "Game",
            "Score",
            "Efficiency",
            "The maximum was first lost on",
        ]);
        for (number, game) in (1..).zip(&self.games).take(SHOWN_ROWS) {
            let first = game.first_loss.as_ref();
            let efficiency = f64::from(game.cards_gotten) / f64::from(game.clues_spent);
            grid.linked_row(
                game_address(number),
                [
                    format!("{number}. {}", game.game),
                    format!("{} of {}", game.score, game.max),
                    if game.clues_spent > 0 {
                        format!("{efficiency:.2}")
                    } else {
                        "-".into()
                    },
                    first.map_or(String::new(), |it| {
                        format!("turn {}: {}", it.turn, it.kind.words())
                    }),
                ],
            );
        }
        document.section("By game");
        add_grid(document, grid, self.games.len());
    }

    /// A row of CSV for each habit, and for each of a player's lists.
    pub(super) fn rows(&self) -> Vec<Value> {
        let row = |name: &str, kind: &str, list: &Instances| json!({"name": name, "turns": list.count(), "points": list.points(), "kind": kind});
        let mut rows = Vec::new();
        for (kind, all, first) in self.habits() {
            rows.extend([
                row(kind.name(), "habit", all),
                row(kind.name(), "first_losses", &first),
            ]);
        }
        for (name, player) in &self.players {
            rows.extend(player.lists().map(|(key, _, list)| row(name, key, list)));
        }
        rows
    }
}
