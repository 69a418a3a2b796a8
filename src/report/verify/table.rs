//! One clue worked through one table, seat by seat.

use serde_json::{Value, json};

use crate::formats::position;
use crate::game::{Card, Clue, Hand, Move, Position, Rules, Seat, Slots, Suit};
use crate::hat::{Action, Code, Facts, Kinds};
use crate::report::{Document, Grid, Hands, Report};
use crate::verify::{ClueCheck, Fault, Faults, MarkedSetup, Property, Receiver};

/// A table with its check.
pub(crate) struct Worked<'a> {
    code: &'a Code,
    table: &'a MarkedSetup,
    position: Position<'a>,
    check: ClueCheck,
}

fn fault_names(faults: Faults) -> Vec<&'static str> {
    faults.iter().map(Fault::name).collect()
}

impl<'a> Worked<'a> {
    pub(crate) fn new(code: &'a Code, rules: &'a Rules, table: &'a MarkedSetup) -> Self {
        Self {
            code,
            table,
            position: table.position(rules),
            check: table.check_clue(code, rules),
        }
    }

    fn seat(&self, steps: usize) -> Seat {
        self.position.rules().after(self.position.mover(), steps)
    }

    fn receivers(&self) -> impl Iterator<Item = (usize, Hand, &Receiver)> {
        let receivers = (1..).zip(self.check.receivers());
        receivers.map(|(steps, it)| (steps, self.position.hand(self.seat(steps)), it))
    }

    fn names(&self, cards: impl Iterator<Item = Card>) -> Vec<String> {
        let variant = self.position.rules().variant();
        cards.map(|card| variant.card_name(card)).collect()
    }

    fn discards(&self) -> impl Iterator<Item = Card> {
        let copies = |card| std::iter::repeat_n(card, self.position.discarded(card).into());
        self.position
            .rules()
            .variant()
            .faces()
            .iter()
            .flat_map(copies)
    }

    fn sum(&self) -> u8 {
        self.code.clues.reduce(self.check.total)
    }

    /// Such as `rank 3 to LH1`.
    fn clue(&self) -> Option<String> {
        let (rules, Move::Clue(to, clue)) = (self.position.rules(), self.check.clue?) else {
            return None;
        };
        let kind = if let Clue::Rank(_) = clue {
            "rank "
        } else {
            ""
        };
        let steps = rules.distance(self.position.mover(), to);
        Some(format!(
            "{kind}{} to LH{steps}",
            rules.variant().clue_name(clue)
        ))
    }

    fn case(&self, receiver: &Receiver) -> Option<&str> {
        let (case, _) = receiver.pick.named?;
        Some(&self.code.cases()[usize::from(case)].name)
    }

    /// What the decoded value tells its holder.
    fn told(&self, receiver: &Receiver) -> String {
        let advice = receiver.reading.advice;
        let Some((meaning, slot)) = self.code.meaning(advice.value).zip(advice.slot) else {
            return "nothing".into();
        };
        let slot = slot.index();
        match advice.action {
            Action::Duplicate => format!("slot {slot} is a duplicate"),
            Action::Nothing => {
                let faces = meaning.faces(&Kinds::on(&self.position));
                let names = self.names((faces & self.position.rules().variant().faces()).iter());
                match names.len() {
                    1..=6 => format!("slot {slot} is {}", names.join("/")),
                    count => format!("slot {slot} is one of {count} cards"),
                }
            }
            action => format!("{} slot {slot}", action.name()),
        }
    }

    /// The move that the receiver makes, such as `plays r1`.
    fn does(&self, hand: Hand, receiver: &Receiver) -> Option<String> {
        let (verb, slot) = match receiver.action? {
            Move::Play(slot) => ("plays", slot),
            Move::Discard(slot) => ("discards", slot),
            _ => return None,
        };
        let card = self.position.rules().variant().card_name(hand.card(slot));
        Some(format!("{verb} {card}"))
    }

    /// Adds the hands, the sum and each seat's arithmetic.
    pub(super) fn describe(&self, document: &mut Document) {
        let (position, variant) = (&self.position, self.position.rules().variant());
        let mut hands = Hands::default();
        hands.stacks(position);
        if self.discards().next().is_some() {
            hands.row(variant, "Discards", self.discards(), Slots::EMPTY, "");
        }
        if self.code.reads_other_hands() {
            let own = position.hand(position.mover()).cards();
            hands.row(variant, "Giver", own, Slots::EMPTY, "");
        }
        let mut grid = Grid::new([
            "Seat", "Assigned", "Sees", "Decodes", "Told", "Then", "Fails",
        ]);
        for (steps, hand, receiver) in self.receivers() {
            let named = receiver
                .pick
                .named
                .map_or(Slots::EMPTY, |it| Slots::of(it.1));
            let marks = self.table.marks.of(self.seat(steps)).iter();
            let marks: Vec<_> = marks.map(|slot| slot.index().to_string()).collect();
            let case = self.case(receiver).unwrap_or("no case applies");
            let note = match marks.is_empty() {
                true => case.to_owned(),
                false => format!("{case}; marked slots: {}", marks.join(" ")),
            };
            hands.row(variant, format!("LH{steps}"), hand.cards(), named, note);
            grid.row([
                format!("LH{steps}"),
                receiver.assigned.to_string(),
                receiver.reading.seen.to_string(),
                receiver.reading.advice.value.to_string(),
                self.told(receiver),
                self.does(hand, receiver).unwrap_or_default(),
                fault_names(receiver.faults).join(", "),
            ]);
        }
        let (total, sum, modulus) = (self.check.total, self.sum(), self.code.modulus());
        let mut text = format!("The sum is {total}, which is {sum} modulo {modulus}");
        text += &(self.clue()).map_or(".".into(), |clue| format!(", so the clue is {clue}."));
        for fault in (self.check.faults & Property::Expressible.faults()).iter() {
            text += &format!(" {}", fault.about());
        }
        if self.code.reads_last_token() && Facts::on(position).last_token {
            text += " It spends the last token.";
        }
        if let Some(turns) = position.turns_left() {
            text += &format!(" The deck is empty; turns left: {turns}.");
        }
        document.hands(hands).text(text).grid(grid);
    }

    fn seats(&self) -> Vec<Value> {
        let seat = |(steps, hand, receiver): (usize, Hand, &Receiver)| {
            let marks = self.table.marks.of(self.seat(steps)).iter();
            json!({
                "seat": format!("LH{steps}"),
                "hand": self.names(hand.cards()).join(" "),
                "marked": marks.map(|slot| slot.index()).collect::<Vec<_>>(),
                "case": self.case(receiver),
                "assigned": receiver.assigned,
                "sees": receiver.reading.seen,
                "decodes": receiver.reading.advice.value,
                "told": self.told(receiver),
                "move": self.does(hand, receiver),
                "faults": fault_names(receiver.faults),
            })
        };
        self.receivers().map(seat).collect()
    }
}

impl Report for Worked<'_> {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("One clue of {}", self.code.name()));
        if self.check.faults.is_empty() {
            document.finding("Every receiver decodes this clue, and nothing goes wrong.");
        }
        for fault in self.check.faults.iter() {
            document.finding(format!("{} ({})", fault.about(), fault.name()));
        }
        document.fact("Rules", self.position.rules());
        self.describe(&mut document);
        document
    }

    fn json(&self) -> Value {
        let suits = (0..self.position.rules().variant().suits()).map(Suit::new);
        json!({
            "rules": self.position.rules().to_string(),
            "position": position::write(&self.position),
            "stacks": suits.map(|suit| self.position.stack(suit)).collect::<Vec<_>>(),
            "discards": self.names(self.discards()),
            "total": self.check.total,
            "sum": self.sum(),
            "clue": self.clue(),
            "seats": self.seats(),
            "faults": fault_names(self.check.faults),
        })
    }

    fn rows(&self) -> Vec<Value> {
        let mut rows = self.seats();
        for row in &mut rows {
            (row["total"], row["sum"]) = (json!(self.check.total), json!(self.sum()));
            row["clue"] = json!(self.clue());
        }
        rows
    }
}
