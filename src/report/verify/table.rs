//! One clue worked through one table, seat by seat.

use serde_json::{Value, json};

use crate::hat::Facts;
use crate::report::{Document, Grid, Hands, Report};
use crate::task::Decoded;
use crate::verify::Property;

/// Adds the hands, the sum and each seat's arithmetic.
pub(super) fn describe(decoded: &Decoded, document: &mut Document) {
    let (code, rules, setup) = &decoded.table;
    let position = &setup.position(rules).expect("the table that was decoded");
    let mut hands = Hands::new(position);
    if !decoded.discards.is_empty() {
        hands.row("Discards", position.discards(), "");
    }
    if code.reads_other_hands() {
        hands.row("Giver", position.hand(position.mover()).cards(), "");
    }
    let mut grid = Grid::new([
        "Seat", "Assigned", "Sees", "Decodes", "Told", "Then", "Fails",
    ]);
    for (steps, seat) in (1..).zip(&decoded.seats) {
        let marks: Vec<_> = seat.marked.iter().map(usize::to_string).collect();
        let case = seat.case.as_deref().unwrap_or("no case applies");
        let note = match marks.is_empty() {
            true => case.to_owned(),
            false => format!("{case}; marked slots: {}", marks.join(" ")),
        };
        let hand = position.hand(rules.after(position.mover(), steps));
        hands.row(&seat.seat, hand.cards(), &note).mark(seat.named);
        grid.row([
            seat.seat.clone(),
            seat.assigned.to_string(),
            seat.sees.to_string(),
            seat.decodes.to_string(),
            seat.told.clone(),
            seat.does.clone().unwrap_or_default(),
            seat.faults.join(", "),
        ]);
    }
    let (total, sum, modulus) = (decoded.total, decoded.sum, code.modulus());
    let mut text = format!("The sum is {total}, which is {sum} modulo {modulus}");
    text += &(decoded.clue.as_ref()).map_or(".".into(), |clue| format!(", so the clue is {clue}."));
    for fault in (decoded.failures & Property::Expressible.faults()).iter() {
        text += &format!(" {}", fault.about());
    }
    if code.reads_last_token() && Facts::on(position).last_token {
        text += " It spends the last token.";
    }
    if let Some(turns) = position.turns_left() {
        text += &format!(" The deck is empty; turns left: {turns}.");
    }
    document.hands(hands).text(text).grid(grid);
}

impl Report for Decoded {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("One clue of {}", self.table.0.name()));
        if self.failures.is_empty() {
            document.finding("Every receiver decodes this clue, and nothing goes wrong.");
        }
        for fault in self.failures.iter() {
            document.finding(format!("{} ({})", fault.about(), fault.name()));
        }
        document.fact("Rules", &self.rules);
        describe(self, &mut document);
        document
    }

    fn rows(&self) -> Vec<Value> {
        let row = |seat| {
            let mut row = json!(seat);
            (row["total"], row["sum"]) = (json!(self.total), json!(self.sum));
            row["clue"] = json!(self.clue);
            row
        };
        self.seats.iter().map(row).collect()
    }
}
