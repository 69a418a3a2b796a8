//! One turn's moves from the mover's seat.

use serde_json::{Value, json};

use super::super::{Board, Chart, Clues, Document, Grid, Layout, Report};
use super::parts::{self, Row};
use crate::game::{Position, Slots};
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

/// A slot in words that hold whichever way a hand is laid out or numbered.
fn age(slot: usize, held: usize) -> String {
    match held - slot {
        1 => "newest".into(),
        _ if slot == 0 => "oldest".into(),
        2 => "2nd newest".into(),
        3 => "3rd newest".into(),
        place => format!("{place}th newest"),
    }
}

impl SeatTurn {
    /// Some moves that are alike, in words.
    fn label(&self, position: &Position, alike: &[&SeatChoice]) -> String {
        let (first, held) = (alike[0], position.hand_len(position.mover()));
        let ages = Vec::from_iter(
            alike
                .iter()
                .rev()
                .filter_map(|it| Some(age(it.slot?, held))),
        );
        let cards = match ages.len() {
            all @ 2.. if all == held => "any card".into(),
            _ => format!("the {} card", any_of(ages)),
        };
        let clues = any_of(alike.iter().filter_map(|it| it.clue.clone()).collect());
        match (first.action, first.to, &first.card) {
            (_, Some(to), _) => format!("clue {clues} to {}", self.subject.names()[to]),
            _ if first.slot.is_none() => first.words.clone(),
            (verb, _, Some(card)) => format!("{verb} {cards} ({card})"),
            (verb, ..) if first.candidates.is_subset(position.trash()) => {
                format!("{verb} {cards} (trash)")
            }
            (verb, ..) => format!("{verb} {cards}"),
        }
    }

    /// The moves that differ. A sure misplay is among them only if it was made, or may be the best.
    fn merged(&self, position: &Position) -> Vec<Row> {
        let misplays = |it: &SeatChoice| it.action == "misplay";
        let sound = self
            .moves
            .iter()
            .filter(|it| !misplays(it))
            .map(|it| it.chance_interval[1]);
        let (mut rows, sound) = (Vec::new(), sound.reduce(f64::max));
        for choice in &self.moves {
            let alike = Vec::from_iter(self.moves.iter().filter(|it| are_alike(it, choice)));
            let made = alike
                .iter()
                .find(|it| it.made)
                .map(|it| self.label(position, &[it]));
            let is_pointless = misplays(choice) && Some(choice.chance_interval[1]) <= sound;
            if alike[0].words == choice.words && (made.is_some() || !is_pointless) {
                rows.push(Row {
                    label: self.label(position, &alike),
                    made,
                    chance: choice.weighed,
                });
            }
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
        let (target, rows) = (self.chance_target, self.merged(&position));
        let clues = Clues::of(&self.subject, self.turn);
        let lacks = (!self.target_was_chosen).then_some(" by literal clues alone");
        parts::explain_target(&mut document, &position, target, lacks);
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
        parts::add_counters(document.fact("Rules", &self.rules), &position);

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
            .board(board)
            .chart(Chart::percentages(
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
