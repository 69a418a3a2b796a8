//! One turn's moves, each with its share of the orders of the deck.

use serde_json::{Value, json};

use super::numbers::{Figure, count, counted, percent, range};
use super::rows::row_each;
use super::{Bar, Chart, Document, Grid, Hands, Report, Tone};
use crate::analysis::Estimate;
use crate::game::{Position, Slots};
use crate::task::{WeighedMove, WeighedTurn};

const ASSUMPTION: &str = "This assumes perfect information afterwards: every later move is the best \
    one with all hands and the order of the deck known.";

/// Past this many, the needed cards in the deck are counted rather than listed.
const LISTED_CARDS: usize = 12;

/// An exact share is a plain percentage.
fn share(weighed: &WeighedMove) -> String {
    match (weighed.share, weighed.share_interval) {
        (value, [low, high]) if low == high => percent(value),
        (value, [low, high]) => Figure::share(Estimate { value, low, high }).to_string(),
    }
}

fn findings(turn: &WeighedTurn, document: &mut Document) {
    let WeighedTurn {
        target,
        moves,
        player,
        ..
    } = turn;
    let best = &moves[0];
    if best.reachable == 0 {
        document.finding(format_args!(
                "No move of {player}'s was found to keep {target} in reach; to {} leaves a mean best score of {:.3}.",
                best.words, best.mean_best,
            ));
    } else {
        let ties = moves.iter().filter(|it| it.reachable == best.reachable);
        let ties = match ties.count() as u64 - 1 {
            0 => String::new(),
            others => format!(", level with {}", counted(others, "other move")),
        };
        document.finding(format_args!(
            "{player} does best to {}, which keeps {target} in reach in {} of orders{ties}.",
            best.words,
            share(best),
        ));
    }
    if let Some(made) = moves.iter().find(|it| it.made) {
        document.finding(format_args!(
            "The move made, to {}, keeps it in {}.",
            made.words,
            share(made),
        ));
    }
    document.finding(ASSUMPTION);
}

impl Report for WeighedTurn {
    fn document(&self) -> Document {
        let (target, position) = (self.target, self.subject.at_turn(self.turn));
        let position = position.expect("the turn that was weighed");
        let line = self
            .line
            .map(|line| format!(", line {line}"))
            .unwrap_or_default();
        let mut document = Document::new(format_args!("{}{line}, turn {}", self.file, self.turn));
        findings(self, &mut document);
        document
            .fact("Rules", &self.rules)
            .fact("Tokens", position.tokens());
        let (orders, cards) = (
            count(self.orders),
            counted(self.undrawn as u64, "undrawn card"),
        );
        document.fact(
            "Orders",
            match &self.seed {
                None => format!("all {orders} of {cards}, with trash counted as alike"),
                Some(seed) => {
                    format!("{orders} of {cards}, sampled with seed {seed}; 95% intervals")
                }
            },
        );
        let open = self.moves.iter().map(|it| it.unresolved).max();
        if let Some(open @ 1..) = open {
            let open = counted(open, "order");
            document.fact(
                "Budget",
                format_args!("ran out in up to {open} a move, which the intervals cover"),
            );
        }

        let keeps = format!("Keeps {target}");
        let mut grid = Grid::new(["Move", &keeps, "Orders", "Mean best", "Real deck"]);
        let mut bars = Vec::new();
        for weighed in &self.moves {
            let label = format!(
                "{}{}",
                weighed.words,
                if weighed.made { " (made)" } else { "" }
            );
            let mean = match (weighed.mean_best, weighed.mean_best_interval) {
                (value, [low, high]) if low == high => format!("{value:.3}"),
                (value, [low, high]) => Figure::points(Estimate { value, low, high }).to_string(),
            };
            let real = range(weighed.real_best, weighed.real_upper);
            let orders = count(weighed.reachable);
            grid.row([&label, &share(weighed), &orders, &mean, &real]);
            let is_best = weighed.reachable == self.moves[0].reachable;
            let tone = if is_best { Tone::Good } else { Tone::Plain };
            bars.push(Bar::new(label, 100.0 * weighed.share, share(weighed), tone));
        }
        let title = format!("Percentage of orders that keep {target} in reach");
        document
            .hands(table(&position, &self.subject.names()))
            .chart(Chart::bars(title, &bars))
            .grid(grid);
        document
    }

    fn rows(&self) -> Vec<Value> {
        row_each(json!(self), "moves")
    }
}

fn table(position: &Position, names: &[String]) -> Hands {
    let mut hands = Hands::of_all(position, names, Slots::EMPTY, "to move");
    let undrawn = position.deck().iter().copied();
    let needed = undrawn.filter(|&card| position.needed().contains(card));
    let mut needed: Vec<_> = needed.collect();
    needed.sort_by_key(|card| (card.suit(), card.rank()));
    let trash = format!("and {} trash", position.deck_left() - needed.len());
    let note = match needed.len() {
        1..=LISTED_CARDS => trash,
        count => {
            needed.clear();
            format!("{count} needed {trash}")
        }
    };
    hands.row("Undrawn", needed, &note);
    hands
}
