//! One turn's moves in the table's view, each beside its share of the orders of the deck.

use serde_json::{Value, json};

use super::super::numbers::{Figure, at_least, count, counted, percent, range};
use super::super::{Bar, Board, Chart, Clues, Document, Grid, Layout, Report, Tone};
use super::parts::{self, Row};
use crate::analysis::Estimate;
use crate::game::Position;
use crate::odds::{Odds, are_alike};
use crate::task::{PlanBranch, WeighedMove, WeighedTurn};

const BOUND: &str = "The figures for a seen deck, and the real one, assume perfect information afterwards: once the \
    move is made, the team knows the order of the deck. They are upper bounds.";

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

/// The moves that differ, each with the first of those that it stands for. A misplay is among them
/// only if it was made, or does better than every other move.
fn merged<'t>(turn: &'t WeighedTurn, position: &Position) -> Vec<(Row, &'t WeighedMove)> {
    let (mut rows, mut any_sound) = (Vec::new(), false);
    for weighed in &turn.moves {
        let alike = Vec::from_iter(
            turn.moves
                .iter()
                .filter(|it| are_alike(position, it.of, weighed.of)),
        );
        let (made, misplays) = (alike.iter().find(|it| it.made), weighed.action == "misplay");
        any_sound |= !misplays;
        if alike[0].of != weighed.of || misplays && any_sound && made.is_none() {
            continue;
        }
        let mut cards = Vec::from_iter(alike.iter().filter_map(|it| it.card.as_deref()));
        cards.sort_unstable();
        cards.dedup();
        let held = weighed
            .of
            .slot()
            .map(|slot| position.hand(position.mover()).card(slot));
        let label = match (held, weighed.action, cards.join(" ")) {
            (Some(card), verb, cards) if position.trash().contains(card) => {
                format!("{verb} trash ({cards})")
            }
            (Some(_), verb, card) => format!("{verb} {card}"),
            (None, ..) => weighed.words.clone(),
        };
        let words = |it: &&WeighedMove| match (&it.card, it.slot) {
            (Some(card), Some(_)) => format!("{} {card}", it.action),
            _ => it.words.replace(" any ", " a "),
        };
        rows.push((
            Row {
                label,
                made: made.map(words),
                chance: weighed.weighed,
            },
            weighed,
        ));
    }
    rows
}

fn add_plan(document: &mut Document, plan: &[PlanBranch], target: u8) {
    document.section("The plan");
    if plan.is_empty() {
        document.text("The search stopped before it had a plan, which takes exact chances: give a larger --budget.");
        return;
    }
    let mut grid = Grid::new(["After drawing", &format!("Chance of {target}"), "Do"]);
    for branch in plan {
        let after = if branch.after.is_empty() {
            "now".into()
        } else {
            branch.after.join(", ")
        };
        let moves = match (branch.moves.join(", "), branch.goes_on) {
            _ if branch.chance == 0.0 => format!("{target} is out of reach"),
            _ if branch.moves.is_empty() => format!("{target} is reached"),
            (moves, true) => moves + ", …",
            (moves, false) => moves,
        };
        grid.row([after, percent(branch.chance), moves]);
    }
    document.grid(grid);
    if plan.iter().any(|it| it.goes_on) {
        document.text("The plan goes on after each …. A larger --branches gives more of it.");
    }
}

impl WeighedTurn {
    /// What can be said while there are too many cards for a chance.
    fn advise_early(&self, document: &mut Document, rows: &[(Row, &WeighedMove)]) {
        let (
            Self {
                target, undrawn, ..
            },
            most,
        ) = (self, Odds::MAX_UNDRAWN);
        document.finding(format_args!(
            "With {undrawn} cards undrawn it is too early for the chance, which takes at most {most}: choose a later --turn, or --story."
        ));
        for (row, weighed) in rows
            .iter()
            .take(1)
            .chain(rows.iter().skip(1).filter(|it| it.0.made.is_some()))
        {
            let (caption, share) = (row.caption(), share(self, weighed));
            document.finding(format_args!(
                "With the deck seen, to {caption} keeps {target} in reach in {share} of orders."
            ));
        }
    }

    fn laid_out(&self, layout: Layout) -> Document {
        let position = self
            .subject
            .placed_at_turn(self.turn)
            .expect("the turn that was weighed");
        let mut document = Document::new(format_args!(
            "{}, turn {}",
            parts::source(&self.file, self.line),
            self.turn
        ));
        let (target, merged) = (self.chance_target, merged(self, &position));
        let is_early = self.undrawn > Odds::MAX_UNDRAWN;
        parts::explain_target(
            &mut document,
            &position,
            target,
            (target != self.target).then_some(""),
        );
        if is_early {
            self.advise_early(&mut document, &merged);
        }
        let (rows, weighed): (Vec<_>, Vec<_>) = merged.into_iter().unzip();
        if !is_early {
            parts::advise(&mut document, &self.player, target, &rows);
            parts::note_budget(document.fact("View", parts::TABLE_VIEW), &rows);
        }
        parts::add_counters(document.fact("Rules", &self.rules), &position);
        document.fact("Orders", orders(self));
        if let Some(open @ 1..) = self.moves.iter().map(|it| it.unresolved).max() {
            let open = counted(open, "order");
            document.fact(
                "Budget",
                format_args!("ran out in up to {open} a move, which the ranges cover"),
            );
        }

        let header = [
            format!("Chance of {target}"),
            format!("{target}, deck seen"),
            "Mean, deck seen".into(),
            "Real deck".into(),
        ];
        let shown = [
            !is_early,
            target == self.target,
            true,
            !self.subject.hidden().deck,
        ];
        let cells = |first: String, rest: [String; 4]| {
            [first]
                .into_iter()
                .chain(rest.into_iter().zip(shown).filter(|it| it.1).map(|it| it.0))
        };
        let (mut grid, mut bars) = (Grid::new(cells("Move".into(), header)), Vec::new());
        for (row, weighed) in rows.iter().zip(weighed) {
            let real = range(weighed.real_best, weighed.real_upper);
            grid.row(cells(
                row.caption(),
                [
                    parts::chance(row.chance.interval()),
                    share(self, weighed),
                    mean(self, weighed),
                    real,
                ],
            ));
            bars.push(match is_early {
                true => Bar::new(
                    row.caption(),
                    100.0 * weighed.share,
                    share(self, weighed),
                    Tone::Plain,
                ),
                false => row.bar(&rows[0]),
            });
        }
        let title = match is_early {
            true => format!("Percentage of orders that keep {target} in reach, with the deck seen"),
            false => format!("Chance of {target}, in percent"),
        };
        let (mut board, clues) = (
            Board::new(&position, layout),
            Clues::of(&self.subject, self.turn),
        );
        board.hands(
            &position,
            &self.subject.names(),
            clues.as_ref(),
            parts::mover_note(layout),
        );
        parts::add_pile(&mut board, "Undrawn", &position, position.deck());
        document
            .board(board)
            .chart(Chart::percentages(title, &bars))
            .grid(grid)
            .text(BOUND);
        if let Some(plan) = &self.plan {
            add_plan(&mut document, plan, target);
        }
        document
    }
}

impl Report for WeighedTurn {
    fn document(&self) -> Document {
        self.laid_out(Layout::OldestFirst)
    }

    fn page(&self) -> Document {
        let page = self.laid_out(parts::page_layout(&self.subject));
        parts::as_page(page, &self.subject, format_args!("turn {}", self.turn))
    }

    fn rows(&self) -> Vec<Value> {
        parts::move_rows(json!(self))
    }
}
