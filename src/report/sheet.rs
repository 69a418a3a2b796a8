//! A convention file as a sheet to learn it from.

use serde_json::{Value, json};

use super::verify::table;
use super::{Document, Grid, Report};
use crate::formats::code_file::Wording;
use crate::hat::Gauge;
use crate::task::Sheet;
use crate::task::words::{in_site_letters, listed};

/// A table of cases or free rules, without the columns that none of them fills.
fn priorities(header: [&str; 5], all: &[Wording]) -> Grid {
    let cells = |it: &Wording| {
        [&it.name, &it.condition, &it.when, &it.prefer, &it.value].map(String::clone)
    };
    let says_more = |it: &Wording, column: usize| {
        !cells(it)[column].is_empty() && (column > 0 || it.name != it.when)
    };
    let columns = Vec::from_iter(
        (0..header.len()).filter(|&column| all.iter().any(|it| says_more(it, column))),
    );
    let mut grid = Grid::new(columns.iter().map(|&it| header[it]));
    all.iter()
        .map(cells)
        .for_each(|cells| grid.row(columns.iter().map(|&it| &cells[it])));
    grid
}

impl Sheet {
    /// The words of the file that a player may not know.
    fn terms(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let wordings = self.cases.iter().chain(&self.free);
        let cards = wordings
            .clone()
            .flat_map(|it| [&it.when, &it.prefer])
            .chain(self.table.iter().flat_map(|it| [&it.says, &it.is]));
        let conditions = self
            .turn
            .iter()
            .filter_map(|it| Some(it.about.split_once(", if ")?.1))
            .chain(self.free.iter().map(|it| &*it.condition));
        let uses = |texts: Vec<&str>| {
            let all = format!(" {} ", texts.join(" ").replace([',', '.'], " "));
            move |term: &(&str, &str)| all.contains(&format!(" {} ", term.0))
        };
        let gauges = Gauge::NUMBERS
            .into_iter()
            .chain(Gauge::FACTS)
            .map(|it| (it.0, it.2));
        let plain = [
            "tokens",
            "deck",
            "strikes",
            "players",
            "told play",
            "told discard",
            "told hold",
        ];
        let gauges = gauges
            .filter(move |it| !plain.contains(&it.0))
            .filter(uses(conditions.collect()));
        table::CARD_WORDS
            .into_iter()
            .filter(|it| it.0 != "highest")
            .filter(uses(cards.map(String::as_str).collect()))
            .chain(gauges)
    }

    /// `key` says how the hands of the worked clues are shown, where they do not say so themselves.
    fn with_key(&self, key: Option<&str>) -> Document {
        let mut document = Document::new(format!("How to play {}", self.name));
        document
            .sheet()
            .finding(format!(
                "A hat modulo {}, decoded {}.",
                self.modulus, self.decode
            ))
            .fact("Rules", &self.rules);
        if let Some(cause) = &self.unplayable {
            document.finding(format!("It cannot be played: {cause}."));
        }
        for step in &self.method {
            document.text(step);
        }
        let mut grid = Grid::new([
            "Number",
            "To",
            "Clue for that sum",
            "That value says",
            "Which is",
        ]);
        for it in &self.table {
            grid.row([&it.number.to_string(), &it.to, &it.clue, &it.says, &it.is]);
        }
        document.section("Clues and values").grid(grid);
        if !self.lacks.is_empty() {
            document.text(format!("No value says: {}.", listed(&self.lacks)));
        }
        document.section("Priorities").grid(priorities(
            ["Case", "If", "A card that is", "Prefer", "Value"],
            &self.cases,
        ));
        if !self.free.is_empty() {
            document
                .section("The first responder")
                .text("The first of these that has a legal clue replaces their value. Tokens are counted as on their turn.")
                .grid(priorities(["Rule", "If", "A card that is", "Prefer", "Move"], &self.free));
        }
        let mut turn = Grid::new(["Rule", "Follow the first that you can"]);
        self.turn
            .iter()
            .for_each(|it| turn.row([it.name, &it.about]));
        document.section("Your turn").grid(turn).terms(self.terms());
        document.text("In a condition, \"and\" binds tighter than \"or\". Below, each seat is assigned a value, sees the sum of the others, and decodes what is left.");
        key.iter().for_each(|it| _ = document.text(it));
        for (number, decoded) in (1..).zip(&self.examples) {
            table::describe(decoded, document.section(format!("Worked clue {number}")));
        }
        document
    }
}

impl Report for Sheet {
    fn document(&self) -> Document {
        self.with_key(Some(
            "Hands are written from the oldest card, with the named one in brackets.",
        ))
    }

    fn page(&self) -> Document {
        match self.examples.first() {
            Some(example) => self
                .with_key(None)
                .reworded(|text| in_site_letters(example.table.1.variant(), &[], text)),
            None => self.with_key(None),
        }
    }

    fn rows(&self) -> Vec<Value> {
        self.table.iter().map(|it| json!(it)).collect()
    }
}
