//! The summary of many games: points lost by reason and by player, and the unwinnable deals.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{LUCK_METHOD, Lapse, Review, waterfall};
use crate::loss::Cause;
use crate::report::numbers::{count, counted};
use crate::report::{Chart, Document, Grid, Report, Tone};

/// The games that a page shows in full, which bounds its size and the memory.
const SHOWN_GAMES: usize = 100;
/// The example games of each reason.
const EXAMPLES: usize = 2;
/// The longest table in text and HTML. JSON and CSV have every row.
const SHOWN_ROWS: usize = 50;

/// Losing moves and their points.
#[derive(Clone, Copy, Default)]
struct Tally {
    moves: u64,
    points: u64,
    /// The points that were down to the order of the deck.
    deck_order: f64,
}

impl Tally {
    fn add(&mut self, lapse: &Lapse) {
        self.moves += 1;
        self.points += u64::from(lapse.loss.points());
        self.deck_order += lapse.luck.map_or(0.0, |luck| luck.deck_order);
    }
}

#[derive(Default)]
struct Player {
    games: u64,
    total: Tally,
    reasons: BTreeMap<Cause, Tally>,
}

/// A deal that no line wins.
struct Unwinnable {
    name: String,
    upper: u8,
    reason: String,
}

/// Sums over reviewed games.
#[derive(Default)]
pub(crate) struct Habits {
    games: u64,
    max: u64,
    score: u64,
    unavoidable: u64,
    undecided: u64,
    with_luck: bool,
    rules: BTreeSet<String>,
    reasons: BTreeMap<Cause, Tally>,
    players: BTreeMap<String, Player>,
    /// By turn, from 1. Stops are left out.
    points_by_turn: Vec<f64>,
    unwinnable: Vec<Unwinnable>,
    /// Games, each with the turn that shows the reason.
    examples: BTreeMap<Cause, Vec<(Review, usize)>>,
    shown: Vec<Review>,
}

impl Habits {
    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    pub(crate) fn add(&mut self, review: Review) {
        let (game, ledger) = (&review.game, &review.ledger);
        self.games += 1;
        self.max += u64::from(ledger.max);
        self.score += u64::from(ledger.score);
        self.unavoidable += u64::from(ledger.unavoidable);
        self.undecided += u64::from(ledger.undecided);
        self.with_luck = review.with_luck;
        self.rules.insert(game.rules().to_string());
        for name in BTreeSet::from_iter(game.names()) {
            self.players.entry(name.clone()).or_default().games += 1;
        }
        for lapse in &review.lapses {
            let (reason, turn) = (lapse.loss.reason, lapse.loss.turn);
            self.reasons.entry(reason).or_default().add(lapse);
            if let Some(player) = lapse.player(game).and_then(|it| self.players.get_mut(it)) {
                player.total.add(lapse);
                player.reasons.entry(reason).or_default().add(lapse);
                (self.points_by_turn).resize(turn.max(self.points_by_turn.len()), 0.0);
                self.points_by_turn[turn - 1] += f64::from(lapse.loss.points());
            }
            let examples = self.examples.entry(reason).or_default();
            if examples.len() < EXAMPLES {
                examples.push((review.clone(), turn));
            }
        }
        if ledger.unavoidable > 0 {
            self.unwinnable.push(Unwinnable {
                name: review.name(),
                upper: review.upper(),
                reason: review.reason.clone().unwrap_or_default(),
            });
        }
        if self.shown.len() < SHOWN_GAMES {
            self.shown.push(review);
        }
    }

    /// The HTML report: the one game, or the summary with games to open.
    pub(crate) fn page(&self) -> Document {
        if let [only] = &self.shown[..] {
            return only.page();
        }
        let mut page = self.summary(true);
        page.section("Games");
        if self.games > SHOWN_GAMES as u64 {
            page.text(format_args!("These are the first {SHOWN_GAMES}."));
        }
        for review in &self.shown {
            let (name, ledger) = (review.name(), &review.ledger);
            let summary = format!("{name}: {} of {}", ledger.score, ledger.max);
            page.details(summary, review.page());
        }
        page
    }

    fn per_game(&self, points: u64) -> f64 {
        points as f64 / self.games as f64
    }

    fn ranked_players(&self) -> Vec<(&String, &Player)> {
        let mut players = Vec::from_iter(&self.players);
        players.sort_by_key(|(_, player)| Reverse(player.total.points));
        players
    }

    fn summary(&self, on_page: bool) -> Document {
        let mut document =
            Document::new(format_args!("Summary of {}", counted(self.games, "game")));
        let reasons = ranked(&self.reasons);
        let by_moves: u64 = reasons.iter().map(|(_, tally)| tally.points).sum();
        document.finding(format_args!(
            "The team played {:.2} of {:.2} cards a game. Moves and stops cost {} in all, and the deals {}.",
            self.per_game(self.score),
            self.per_game(self.max),
            counted(by_moves, "point"),
            count(self.unavoidable),
        ));
        if let Some((reason, tally)) = reasons.first() {
            let points = counted(tally.points, "point");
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
            grid.row([&deal.name, &deal.upper.to_string(), &deal.reason]);
        }
        add_grid(&mut document, grid, self.unwinnable.len());
        document
    }

    fn add_reasons(&self, document: &mut Document, on_page: bool) {
        let reasons = ranked(&self.reasons);
        let steps =
            (reasons.iter()).map(|(it, tally)| (it.to_string(), self.per_game(tally.points)));
        let unplaced = [self.unavoidable, self.undecided].map(|points| self.per_game(points));
        document.section("Points lost by reason");
        document.chart(waterfall(self.per_game(self.max), unplaced, steps, 2));
        let header = ["Reason", "Turns", "Points", "Per game", "Deck's order"];
        let mut grid = Grid::new(&header[..header.len() - usize::from(!self.with_luck)]);
        for (reason, tally) in &reasons {
            grid.row([
                reason.to_string(),
                count(tally.moves),
                count(tally.points),
                format!("{:.2}", self.per_game(tally.points)),
                format!("{:.2}", tally.deck_order),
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
                inner.replay(review.replay(Some(*turn)));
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

    fn tally_json(&self, key: &str, name: &str, tally: &Tally) -> Value {
        let mut fields = json!({key: name, "turns": tally.moves, "points": tally.points});
        if self.with_luck {
            fields["deck_order"] = json!(tally.deck_order);
        }
        fields
    }

    fn reasons_json(&self, reasons: &BTreeMap<Cause, Tally>) -> Value {
        let json =
            |(reason, tally): (Cause, Tally)| self.tally_json("reason", reason.name(), &tally);
        ranked(reasons).into_iter().map(json).collect()
    }
}

impl Report for Habits {
    fn document(&self) -> Document {
        self.summary(false)
    }

    fn json(&self) -> Value {
        let players = self.ranked_players().into_iter().map(|(name, player)| {
            let mut fields = self.tally_json("player", name, &player.total);
            fields["games"] = json!(player.games);
            fields["reasons"] = self.reasons_json(&player.reasons);
            fields
        });
        let unwinnable = (self.unwinnable.iter())
            .map(|deal| json!({"game": deal.name, "upper": deal.upper, "reason": deal.reason}));
        json!({
            "games": self.games,
            "max": self.max,
            "score": self.score,
            "unavoidable": self.unavoidable,
            "undecided": self.undecided,
            "rules": self.rules,
            "reasons": self.reasons_json(&self.reasons),
            "players": players.collect::<Value>(),
            "unwinnable": unwinnable.collect::<Value>(),
        })
    }

    fn rows(&self) -> Vec<Value> {
        let row = |kind: &str, name: &str, tally: &Tally| {
            let mut fields = self.tally_json("name", name, tally);
            fields["kind"] = json!(kind);
            fields
        };
        let reasons = ranked(&self.reasons).into_iter();
        let players = self.ranked_players().into_iter();
        let lump = |kind, points| {
            row(
                kind,
                "",
                &Tally {
                    points,
                    ..Tally::default()
                },
            )
        };
        (reasons.map(|(reason, tally)| row("reason", reason.name(), &tally)))
            .chain(players.map(|(name, player)| row("player", name, &player.total)))
            .chain([
                lump("unavoidable", self.unavoidable),
                lump("undecided", self.undecided),
            ])
            .collect()
    }
}

/// The reasons, costliest first.
fn ranked(reasons: &BTreeMap<Cause, Tally>) -> Vec<(Cause, Tally)> {
    let mut reasons = Vec::from_iter(reasons.clone());
    reasons.sort_by_key(|(_, tally)| Reverse(tally.points));
    reasons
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
