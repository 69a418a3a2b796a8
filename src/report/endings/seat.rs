//! One turn's moves from the mover's seat.

use serde_json::{Value, json};

use super::super::{Board, Chart, Clues, Document, Grid, Layout, Report};
use super::parts::{self, Row};
use crate::game::{Position, Slots};
use crate::task::words::tokens;
use crate::task::{SeatChoice, SeatTurn};

/// Whether one row can stand for both: clues to one player with the same chance, or the same move
/// with cards that the mover knows the same of.
fn are_alike(a: &SeatChoice, b: &SeatChoice) -> bool {
    let row = |it: &SeatChoice| {
        (
            it.action,
            it.to,
            it.slot.is_some(),
            it.candidates,
            it.weighed,
        )
    };
    row(a) == row(b)
}

/// A list such as `1, 2 or 3`.
fn any_of(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} or {last}", items.join(", "))
    }
}

impl SeatTurn {
    /// The moves that differ. A sure misplay is among them only if it was made, or is the best.
    fn merged(&self, position: &Position, layout: Layout) -> Vec<Row> {
        let number = |slot| match layout {
            Layout::NewestFirst => position.hand_len(position.mover()) - slot,
            Layout::OldestFirst => slot,
        };
        let (mut rows, names) = (Vec::new(), self.subject.names());
        for choice in &self.moves {
            let alike = Vec::from_iter(self.moves.iter().filter(|it| are_alike(it, choice)));
            let made = alike.iter().any(|it| it.made);
            if alike[0].words != choice.words
                || choice.action == "misplay" && !rows.is_empty() && !made
            {
                continue;
            }
            let mut slots = Vec::from_iter(alike.iter().filter_map(|it| it.slot.map(number)));
            slots.sort_unstable();
            let slots = any_of(slots.iter().map(usize::to_string).collect());
            let clues = any_of(alike.iter().filter_map(|it| it.clue.clone()).collect());
            let label = match (choice.action, choice.to, &choice.card) {
                (_, Some(to), _) => format!("clue {clues} to {}", names[to]),
                _ if choice.slot.is_none() => choice.words.clone(),
                (verb, _, Some(card)) => format!("{verb} slot {slots} ({card})"),
                (verb, ..) if choice.candidates.is_subset(position.trash()) => {
                    format!("{verb} slot {slots} (trash)")
                }
                (verb, ..) => format!("{verb} slot {slots}"),
            };
            rows.push(Row {
                label,
                made,
                chance: choice.weighed,
            });
        }
        rows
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
        let (target, rows) = (self.chance_target, self.merged(&position, layout));
        let clues = Clues::of(&self.subject, self.turn);
        parts::explain_target(&mut document, &position, target, self.target_was_chosen);
        parts::advise(&mut document, &self.player, target, &rows);
        if clues.is_none() {
            document.finding(
                "No card bears a clue, so no player knows their own: mark one as in r4/4 or r4/r4.",
            );
        }
        document.fact(
            "View",
            format_args!(
                "{}'s seat: neither their own hand nor the deck is seen",
                self.player
            ),
        );
        parts::note_budget(&mut document, &rows);
        document
            .fact("Rules", &self.rules)
            .fact("Tokens", tokens(&position));

        let mut board = Board::new(&position, layout).with_marks_in_text();
        let hand = board.hands(
            &position,
            &self.subject.names(),
            clues.as_ref(),
            parts::mover_note(layout),
        );
        hand.hide(Slots::below(position.hand_len(position.mover())));
        let unseen = Vec::from_iter(position.unseen(position.mover()).cards());
        parts::add_pile(&mut board, "Unseen", &position, &unseen);
        let mut grid = Grid::new(["Move", &format!("Chance of {target}")]);
        rows.iter()
            .for_each(|it| grid.row([it.caption(), parts::chance(it.chance.interval())]));
        let bars = Vec::from_iter(rows.iter().map(|it| it.bar(&rows[0])));
        document
            .fact("Undrawn", self.undrawn)
            .board(board)
            .chart(Chart::bars(
                format!("Chance of {target}, in percent"),
                &bars,
            ))
            .grid(grid)
            .text(format_args!("{} {}", self.model, self.leaves_out));
        document
    }
}

impl Report for SeatTurn {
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
