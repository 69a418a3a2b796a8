//! One clue worked through one table, seat by seat.

use serde_json::{Value, json};

use crate::hat::Facts;
use crate::report::{Board, Document, Grid, Layout, Report};
use crate::task::Decoded;
use crate::task::words::in_site_letters;
use crate::verify::Property;

const COLUMNS: [(&str, &str); 5] = [
    (
        "LH1, LH2",
        "The first player after the giver of the clue, the second, and so on.",
    ),
    ("Slot", "A card's place in its hand, from 0 for the oldest."),
    (
        "Assigned",
        "The value that the giver adds for this hand. The note by the hand names the case of the code that gives it.",
    ),
    (
        "Sees",
        "What this player takes the other hands to add up to.",
    ),
    (
        "Decodes",
        "The value that they are left with, once they take that from the clue.",
    ),
];

/// Words in the names of cases.
const CASE_WORDS: [(&str, &str); 6] = [
    ("spare", "A card with another copy outside the discards."),
    (
        "worthless",
        "A card that is played already, or can never be.",
    ),
    ("dead", "A card that is played already."),
    ("critical", "The last copy of a needed card."),
    (
        "highest",
        "The card of highest rank, where no earlier case fits.",
    ),
    ("unmarked", "A card that no earlier clue has singled out."),
];

/// Explains the words that these tables use.
pub(super) fn legend<'a>(
    tables: impl Iterator<Item = &'a Decoded> + Clone,
    document: &mut Document,
) {
    let seats = tables.flat_map(|table| &table.seats);
    let words = seats
        .filter_map(|seat| seat.case.as_deref())
        .flat_map(|case| {
            case.split(' ')
                .filter(move |&it| it != "highest" || it == case)
        });
    let used = CASE_WORDS
        .into_iter()
        .filter(|it| words.clone().any(|word| word == it.0));
    document.terms(COLUMNS.into_iter().chain(used));
}

/// Adds the hands, the sum and each seat's arithmetic.
pub(super) fn describe(decoded: &Decoded, document: &mut Document) {
    let (code, rules, setup) = &decoded.table;
    let position = &setup.position(rules).expect("the table that was decoded");
    let mut board = Board::new(position, Layout::OldestFirst);
    if !decoded.discards.is_empty() {
        board.pile("Discards", position.discards(), "");
    }
    if code.reads_other_hands() {
        board.hand("Giver", position.hand(position.mover()).cards(), "");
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
        board
            .hand(&seat.seat, hand.cards(), &note)
            .ring(seat.named)
            .mark(&seat.marked);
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
    document.board(board).text(text).grid(grid);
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
        legend([self].into_iter(), &mut document);
        document
    }

    fn page(&self) -> Document {
        (self.document()).reworded(|text| in_site_letters(self.table.1.variant(), &[], text))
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
