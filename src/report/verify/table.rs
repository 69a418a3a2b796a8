//! One clue worked through one table, seat by seat.

use serde_json::{Value, json};

use crate::game::Slot;
use crate::hat::Facts;
use crate::report::{Board, Document, Grid, Layout, Report};
use crate::task::Decoded;
use crate::task::words::{counted, in_site_letters};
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

const FROM_NEWEST: &str =
    "A card's place in its hand, from 1 for the newest. As text, a hand runs from its oldest card.";

/// Words in the names of cases, and in their phrases.
pub(in crate::report) const CARD_WORDS: [(&str, &str); 18] = [
    ("trash", "A card that is played already, or can never be."),
    ("needed", "Any other card."),
    ("later", "A card that is needed, but not yet."),
    ("twin", "A card that its hand holds again."),
    ("repeat", "The newer of two twins."),
    ("sole", "A card whose every remaining copy is in this hand."),
    (
        "taken",
        "A card of which this clue tells a later responder to play a copy.",
    ),
    (
        "elsewhere",
        "A card of which another receiver keeps a copy.",
    ),
    (
        "to-discard",
        "A card that an earlier clue called for a discard.",
    ),
    ("to-hold", "A card that an earlier clue called to be held."),
    ("called", "A card that an earlier clue named."),
    (
        "open",
        "A card that is neither called nor known not to be critical. Open card 1 is the oldest such.",
    ),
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
    let from_newest = tables.clone().any(|it| it.table.0.from_newest);
    let columns = COLUMNS.map(|it| {
        if it.0 == "Slot" && from_newest {
            (it.0, FROM_NEWEST)
        } else {
            it
        }
    });
    let seats = tables.flat_map(|table| &table.seats);
    let words = seats
        .filter_map(|seat| seat.case.as_deref())
        .flat_map(|case| {
            case.split(' ')
                .filter(move |&it| it != "highest" || it == case)
        });
    let used = CARD_WORDS
        .into_iter()
        .filter(|it| words.clone().any(|word| word == it.0));
    document.terms(columns.into_iter().chain(used));
}

/// Adds the hands, the sum and each seat's arithmetic.
pub(in crate::report) fn describe(decoded: &Decoded, document: &mut Document) {
    let (code, rules, setup) = &decoded.table;
    let position = &setup.position(rules).expect("the table that was decoded");
    let mut board = Board::new(
        position,
        if code.from_newest {
            Layout::NewestFirst
        } else {
            Layout::OldestFirst
        },
    );
    if !decoded.discards.is_empty() {
        board.pile("Discards", position.discards(), "");
    }
    if code.reads_other_hands() {
        board.hand("Giver", position.hand(position.mover()).cards(), "");
    }
    let header = [
        "Seat", "Assigned", "Sees", "Decodes", "Told", "Then", "Fails",
    ];
    let mut grid = Grid::new(
        &header[..header.len() - usize::from(document.is_sheet && decoded.failures.is_empty())],
    );
    for (steps, seat) in (1..).zip(&decoded.seats) {
        let case = match (&code.in_turn, seat.responds) {
            (Some(_), None) => "gets no value",
            _ => seat.case.as_deref().unwrap_or("no case applies"),
        };
        let marked = Vec::from_iter(
            seat.marked
                .iter()
                .map(|&it| code.slot_number(Slot::new(it), rules)),
        );
        let slots = [
            ("marked slots:", &marked),
            ("queue:", &seat.queue),
            ("to discard:", &seat.to_discard),
            ("to hold:", &seat.to_hold),
            ("not critical:", &seat.not_critical),
        ];
        let note = slots.iter().filter(|it| !it.1.is_empty()).fold(
            case.to_owned(),
            |note, (words, slots)| {
                let (slot, between) = match (&code.in_turn, slots.len()) {
                    (None, _) => ("", " "),
                    (_, 1) => (" slot", ""),
                    _ => (" slots", ", "),
                };
                format!(
                    "{note}; {words}{slot} {}",
                    Vec::from_iter(slots.iter().map(usize::to_string)).join(between)
                )
            },
        );
        let hand = position.hand(rules.after(position.mover(), steps));
        board
            .hand(&seat.seat, hand.cards(), &note)
            .ring(seat.named)
            .mark(&seat.marked);
    }
    let mut seats = Vec::from_iter(
        decoded
            .seats
            .iter()
            .filter(|it| it.reads || it.responds.is_some()),
    );
    seats.sort_by_key(|it| it.responds);
    for seat in seats {
        let read = |number: &dyn ToString| {
            if seat.reads {
                number.to_string()
            } else {
                String::new()
            }
        };
        grid.row([
            seat.seat.clone(),
            seat.assigned.to_string(),
            read(&seat.sees),
            read(&seat.decodes),
            read(&seat.told),
            seat.does.clone().unwrap_or_default(),
            seat.faults.join(", "),
        ]);
    }
    let (total, sum, modulus) = (decoded.total, decoded.sum, code.modulus());
    let mut text = String::new();
    if let Some(rule) = decoded.free_rule {
        let blocked = decoded
            .blocked_sum
            .map(|sum| format!("The cases give the sum {sum}, which has no legal clue. "));
        text += &format!(
            "{}The clue leaves {}, and the free rule {rule} gives the first responder's value. ",
            blocked.unwrap_or_default(),
            counted(position.tokens() - 1, "token")
        );
    }
    text += &format!("The sum is {total}, which is {sum} modulo {modulus}");
    text += &(decoded.clue.as_ref()).map_or(".".into(), |clue| format!(", so the clue is {clue}."));
    for fault in (decoded.failures & Property::Expressible.faults())
        .iter()
        .filter(|_| decoded.free_rule.is_none())
    {
        text += &format!(" {}", fault.about());
    }
    if decoded.withheld {
        text += " It is not given, since the first responder would have to clue with no token.";
    }
    if !decoded
        .seats
        .iter()
        .filter_map(|it| it.responds)
        .is_sorted()
    {
        text += " The players respond in the order below.";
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
        if self.withheld {
            document.finding("No clue can be given here.");
        } else if self.failures.is_empty() {
            document.finding("Every receiver decodes this clue, and nothing goes wrong.");
        }
        for fault in self.failures.iter() {
            document.finding(format!("{} ({})", fault.about(), fault.name()));
        }
        if self.blocked_sum.is_some() && self.free_rule.is_some() {
            document.finding("A free rule finds another sum, whose clue is given.");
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
            // Every row needs the same columns.
            if let Some(row) = row
                .as_object_mut()
                .filter(|_| self.table.0.in_turn.is_some())
            {
                for key in ["responds", "queue", "to_discard", "to_hold", "not_critical"] {
                    let value = row.shift_remove(key).unwrap_or_default();
                    row.insert(key.into(), value);
                }
            }
            row
        };
        self.seats.iter().map(row).collect()
    }
}
