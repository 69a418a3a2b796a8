//! One turn's moves, each with its share of the orders of the deck.

use serde_json::{Value, json};

use super::numbers::{Figure, count, counted, percent};
use super::{Bar, Chart, Document, Grid, Hands, Report, Tone};
use crate::analysis::{Estimate, Outlook, Prospect};
use crate::formats::entries::Origin;
use crate::formats::input::Subject;
use crate::game::{Move, Outcome, Position, Slots};

const ASSUMPTION: &str = "This assumes perfect information afterwards: every later move is the best \
    one with all hands and the order of the deck known.";

/// Past this many, the needed cards in the deck are counted rather than listed.
const LISTED_CARDS: usize = 12;

pub(crate) struct Turn {
    origin: Origin,
    number: usize,
    player: String,
    rules: String,
    max: u8,
    tokens: u8,
    undrawn: usize,
    table: Hands,
    outlook: Outlook,
    /// The moves in words, in the outlook's order, which is best first.
    labels: Vec<String>,
    /// Which of them was made, in a recorded game.
    made: Option<usize>,
    seed: u64,
}

impl Turn {
    pub(crate) fn new(
        origin: &Origin,
        subject: &Subject,
        position: &Position,
        mut outlook: Outlook,
        seed: u64,
    ) -> Self {
        let misplays = |it: &Prospect| {
            let event = position.preview(it.action);
            event.is_ok_and(|event| matches!(event.outcome, Outcome::Misplayed(_)))
        };
        // Among equals, a misplay is the last thing to recommend.
        outlook.moves.sort_by_key(misplays);
        outlook.moves.sort_by(|a, b| {
            let by_mean = b.mean_best.value.total_cmp(&a.mean_best.value);
            b.reachable.cmp(&a.reachable).then(by_mean)
        });
        let actions = || outlook.moves.iter().map(|it| it.action);
        let made = match subject {
            Subject::Game(game) => game.moves().get(position.turn() - 1),
            _ => None,
        };
        let made = made.and_then(|&made| {
            actions()
                .position(|it| it == made || matches!((it, made), (Move::Clue(..), Move::Clue(..))))
        });
        let (rules, names) = (position.rules(), subject.names());
        Self {
            origin: origin.clone(),
            number: position.turn(),
            player: names[position.mover().index()].clone(),
            rules: rules.to_string(),
            max: rules.variant().max_score(),
            tokens: position.tokens(),
            undrawn: position.deck_left(),
            table: table(position, &names),
            labels: actions().map(|action| label(position, action)).collect(),
            outlook,
            made,
            seed,
        }
    }

    fn moves(&self) -> impl Iterator<Item = (&String, &Prospect, bool)> {
        let moves = self.labels.iter().zip(&self.outlook.moves).enumerate();
        moves.map(|(index, (label, prospect))| (label, prospect, self.made == Some(index)))
    }

    /// An exact share is a plain percentage.
    fn share(share: Estimate) -> String {
        match share.low == share.high {
            true => percent(share.value),
            false => Figure::share(share).to_string(),
        }
    }

    fn findings(&self, document: &mut Document) {
        let (Outlook { target, moves, .. }, player) = (&self.outlook, &self.player);
        let best = &moves[0];
        if best.reachable == 0 {
            document.finding(format_args!(
                "No move of {player}'s was found to keep {target} in reach; to {} leaves a mean best score of {:.3}.",
                self.labels[0], best.mean_best.value,
            ));
        } else {
            let ties = moves.iter().filter(|it| it.reachable == best.reachable);
            let ties = match ties.count() as u64 - 1 {
                0 => String::new(),
                others => format!(", level with {}", counted(others, "other move")),
            };
            document.finding(format_args!(
                "{player} does best to {}, which keeps {target} in reach in {} of orders{ties}.",
                self.labels[0],
                Self::share(best.share),
            ));
        }
        if let Some(made) = self.made {
            document.finding(format_args!(
                "The move made, to {}, keeps it in {}.",
                self.labels[made],
                Self::share(moves[made].share),
            ));
        }
        document.finding(ASSUMPTION);
    }

    fn settings(&self) -> Value {
        json!({
            "file": &*self.origin.source,
            "line": self.origin.line,
            "turn": self.number,
            "player": self.player,
            "max": self.max,
            "target": self.outlook.target,
            "undrawn": self.undrawn,
            "orders": self.outlook.orders,
            "exact": self.outlook.exact,
            "seed": (!self.outlook.exact).then(|| self.seed.to_string()),
            "assumes": "perfect information afterwards",
            "rules": self.rules,
        })
    }

    /// Each move's fields, after those that `start` gives.
    fn records(&self, start: &Value) -> Vec<Value> {
        let record = |(label, prospect, made): (_, &Prospect, _)| {
            let (share, mean) = (prospect.share, prospect.mean_best);
            let mut record = start.clone();
            for (key, value) in [
                ("move", json!(label)),
                ("made", json!(made)),
                ("reachable", json!(prospect.reachable)),
                ("unresolved", json!(prospect.open)),
                ("share", json!(share.value)),
                ("share_interval", json!(share.interval())),
                ("mean_best", json!(mean.value)),
                ("mean_best_interval", json!(mean.interval())),
                ("real_best", json!(prospect.real.0)),
                ("real_upper", json!(prospect.real.1)),
            ] {
                record[key] = value;
            }
            record
        };
        self.moves().map(record).collect()
    }
}

impl Report for Turn {
    fn document(&self) -> Document {
        let Outlook {
            target,
            orders,
            exact,
            ..
        } = self.outlook;
        let mut document = Document::new(format_args!("{}, turn {}", self.origin, self.number));
        self.findings(&mut document);
        document
            .fact("Rules", &self.rules)
            .fact("Tokens", self.tokens);
        let (orders, cards) = (count(orders), counted(self.undrawn as u64, "undrawn card"));
        document.fact(
            "Orders",
            match exact {
                true => format!("all {orders} of {cards}, with trash counted as alike"),
                false => format!(
                    "{orders} of {cards}, sampled with seed {}; 95% intervals",
                    self.seed
                ),
            },
        );
        let open = self.outlook.moves.iter().map(|it| it.open).max();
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
        for (label, prospect, made) in self.moves() {
            let label = format!("{label}{}", if made { " (made)" } else { "" });
            let (share, mean) = (Self::share(prospect.share), prospect.mean_best);
            let mean = match mean.low == mean.high {
                true => format!("{:.3}", mean.value),
                false => Figure::points(mean).to_string(),
            };
            let real = match prospect.real {
                (best, upper) if best < upper => format!("{best} to {upper}"),
                (best, _) => best.to_string(),
            };
            grid.row([&label, &share, &count(prospect.reachable), &mean, &real]);
            let is_best = prospect.reachable == self.outlook.moves[0].reachable;
            let tone = if is_best { Tone::Good } else { Tone::Plain };
            bars.push(Bar::new(label, 100.0 * prospect.share.value, share, tone));
        }
        let title = format!("Percentage of orders that keep {target} in reach");
        document
            .hands(self.table.clone())
            .chart(Chart::bars(title, &bars))
            .grid(grid);
        document
    }

    fn json(&self) -> Value {
        let mut turn = self.settings();
        turn["moves"] = self.records(&json!({})).into();
        turn
    }

    fn rows(&self) -> Vec<Value> {
        self.records(&self.settings())
    }
}

fn table(position: &Position, names: &[String]) -> Hands {
    let (rules, mut hands) = (position.rules(), Hands::default());
    let variant = rules.variant();
    hands.stacks(position);
    for (seat, name) in rules.seats().zip(names) {
        let note = if seat == position.mover() {
            "to move"
        } else {
            ""
        };
        hands.row(
            variant,
            name,
            position.hand(seat).cards(),
            Slots::EMPTY,
            note,
        );
    }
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
    hands.row(variant, "Undrawn", needed, Slots::EMPTY, note);
    hands
}

/// A legal move in words. Slot 0 holds the oldest card.
fn label(position: &Position, action: Move) -> String {
    let event = position.preview(action).expect("a legal move");
    let (Some(slot), Some(card)) = (event.slot(), event.card()) else {
        return match action {
            Move::PlayDeck => "play the last card from the deck".into(),
            _ => "give any clue".into(),
        };
    };
    let verb = match event.outcome {
        Outcome::Played(_) => "play",
        Outcome::Misplayed(_) => "misplay",
        _ => "discard",
    };
    let name = position.rules().variant().card_name(card);
    let hand = position.hand(event.seat);
    match hand.cards().filter(|&it| it == card).count() {
        1 => format!("{verb} {name}"),
        _ => format!("{verb} {name} in slot {}", slot.index()),
    }
}
