//! One turn's moves, each with its share of the orders of the deck.

use serde_json::{Value, json};

use super::numbers::{Figure, at_least, count, counted, percent, range};
use super::rows::row_each;
use super::{Bar, Board, Chart, Clues, Document, Grid, Layout, Report, Tone};
use crate::analysis::Estimate;
use crate::formats::input::Subject;
use crate::game::Position;
use crate::task::words::{in_site_letters, listed, tokens, variant_title};
use crate::task::{WeighedMove, WeighedTurn};

const ASSUMPTION: &str = "This assumes perfect information afterwards: every later move is the best \
    one with all hands and the order of the deck known.";

/// Past this many, the needed cards in the deck are counted rather than listed.
const LISTED_CARDS: usize = 12;

/// A share, as a range if orders were left open, and with its interval if they were sampled.
fn share(turn: &WeighedTurn, weighed: &WeighedMove) -> String {
    let (value, [low, high]) = (weighed.share, weighed.share_interval);
    match (turn.exact, weighed.unresolved > 0) {
        (true, false) => percent(value),
        (true, true) => format!("at least {} (up to {})", percent(value), percent(high)),
        (false, is_open) => {
            format!(
                "{}{}",
                at_least(is_open),
                Figure::share(Estimate { value, low, high })
            )
        }
    }
}

/// The same for the mean best score.
fn mean(turn: &WeighedTurn, weighed: &WeighedMove) -> String {
    let (value, [low, high]) = (weighed.mean_best, weighed.mean_best_interval);
    match turn.exact {
        true if low == high => format!("{value:.3}"),
        true => format!("at least {value:.3} (up to {high:.3})"),
        false => {
            let least = at_least(weighed.unresolved > 0);
            format!("{least}{}", Figure::points(Estimate { value, low, high }))
        }
    }
}

/// Which orders of the deck were weighed.
fn orders(turn: &WeighedTurn) -> String {
    let cards = counted(turn.undrawn as u64, "undrawn card");
    match (&turn.seed, turn.orders, turn.undrawn) {
        (Some(seed), orders, _) => {
            format!(
                "{} of the {cards}, sampled with seed {seed}; 95% intervals",
                counted(orders, "order")
            )
        }
        (None, _, 0) => "only one, since the deck is empty".into(),
        (None, _, 1) => "only one, since one card is left to draw".into(),
        (None, 1, _) => format!("only one, since the {cards} count as alike"),
        (None, orders, _) => {
            format!(
                "all {} orders of the {cards}, with trash counted as alike",
                count(orders)
            )
        }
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
                "No move of {player}'s was found to keep {target} in reach; to {} leaves a mean best score of {}.",
                best.words, mean(turn, best),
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
            share(turn, best),
        ));
    }
    if let Some(made) = moves.iter().find(|it| it.made) {
        document.finding(format_args!(
            "The move made, to {}, keeps it in {}.",
            made.words,
            share(turn, made),
        ));
    }
    document.finding(ASSUMPTION);
}

/// One page of those of some turns, with the message for each entry that was refused.
pub(crate) fn gathered(mut pages: Vec<Document>, refused: &[String]) -> Document {
    let mut page = match pages.len() {
        1 => pages.remove(0),
        turns => Document::new(format_args!("Endings of {turns} games")),
    };
    pages.into_iter().for_each(|it| _ = page.append(it));
    if !refused.is_empty() {
        page.section("Games that were refused");
        refused.iter().for_each(|it| _ = page.text(it));
    }
    page
}

impl WeighedTurn {
    fn laid_out(&self, layout: Layout) -> Document {
        let (target, position) = (self.target, self.subject.at_turn(self.turn));
        let position = position.expect("the turn that was weighed");
        let line = self
            .line
            .map(|line| format!(", line {line}"))
            .unwrap_or_default();
        let mut document = Document::new(format_args!("{}{line}, turn {}", self.file, self.turn));
        let variant = position.rules().variant();
        let lost = variant.faces() - position.played() - position.needed();
        if !lost.is_empty() {
            let gone = variant
                .card_names((lost - lost.successors()).iter())
                .join(" and every ");
            let most = usize::from(self.max) - lost.len();
            document.finding(format_args!(
                "Every {gone} is discarded, which leaves {most} of {}.",
                self.max
            ));
        }
        findings(self, &mut document);
        document
            .fact("Rules", &self.rules)
            .fact("Tokens", tokens(&position))
            .fact("Orders", orders(self));
        let open = self.moves.iter().map(|it| it.unresolved).max();
        if let Some(open @ 1..) = open {
            let open = counted(open, "order");
            document.fact(
                "Budget",
                format_args!("ran out in up to {open} a move, which the ranges cover"),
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
            let mean = mean(self, weighed);
            let real = range(weighed.real_best, weighed.real_upper);
            let orders = count(weighed.reachable);
            grid.row([&label, &share(self, weighed), &orders, &mean, &real]);
            let is_best = weighed.reachable == self.moves[0].reachable;
            let tone = if is_best { Tone::Good } else { Tone::Plain };
            bars.push(Bar::new(
                label,
                100.0 * weighed.share,
                share(self, weighed),
                tone,
            ));
        }
        let title = format!("Percentage of orders that keep {target} in reach");
        document
            .board(board(&self.subject, &position, layout))
            .chart(Chart::bars(title, &bars))
            .grid(grid);
        document
    }
}

impl Report for WeighedTurn {
    fn document(&self) -> Document {
        self.laid_out(Layout::OldestFirst)
    }

    fn page(&self) -> Document {
        let (names, variant) = (self.subject.names(), self.subject.rules().variant());
        let mut page = match &self.subject {
            Subject::Game(game) => {
                let position = game.at_turn(self.turn).expect("the turn that was weighed");
                let held = position.hand_len(position.mover());
                let mut turn = self.clone();
                for weighed in &mut turn.moves {
                    if let Some((card, slot)) = weighed.words.split_once(" in slot ")
                        && let Ok(slot) = slot.parse::<usize>()
                    {
                        weighed.words = format!("{card} in slot {}", held - slot);
                    }
                }
                turn.laid_out(Layout::NewestFirst)
            }
            _ => self.document(),
        };
        let title = format!(
            "{}: {}, turn {}",
            listed(&names),
            variant_title(variant),
            self.turn
        );
        let source = std::mem::replace(&mut page.title, title);
        page.fact("Source", source);
        page.reworded(|text| in_site_letters(variant, &names, text))
    }

    fn rows(&self) -> Vec<Value> {
        row_each(json!(self), "moves")
    }
}

fn board(subject: &Subject, position: &Position, layout: Layout) -> Board {
    let clues = match subject {
        Subject::Game(game) => Some(Clues::before(game, position.turn())),
        _ => None,
    };
    let note = match layout {
        Layout::NewestFirst => "to move",
        Layout::OldestFirst => "to move; oldest card first, from slot 0",
    };
    let mut board = Board::new(position, layout);
    board.hands(position, &subject.names(), clues.as_ref(), note);
    let undrawn = position.deck().iter().copied();
    let needed = undrawn.filter(|&card| position.needed().contains(card));
    let mut needed: Vec<_> = needed.collect();
    needed.sort_by_key(|card| (card.suit(), card.rank()));
    let note = match (needed.len(), position.deck_left() - needed.len()) {
        (0, 0) => "none".into(),
        (0, trash) => format!("{trash} trash"),
        (..=LISTED_CARDS, 0) => String::new(),
        (..=LISTED_CARDS, trash) => format!("and {trash} trash"),
        (count, trash) => {
            needed.clear();
            format!("{count} needed and {trash} trash")
        }
    };
    board.pile("Undrawn", needed, &note);
    board
}
