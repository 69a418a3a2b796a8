//! What a report says, apart from how any format shows it.

use std::fmt::Display;

use super::{Chart, Replay, Tone};
use crate::game::{Card, Position, Slots, Table, Variant};

/// A title, a finding and a list of blocks. Every string is plain text.
#[derive(Clone, Default)]
pub(crate) struct Document {
    pub(super) title: String,
    pub(super) finding: String,
    pub(super) facts: Vec<(String, String)>,
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone)]
pub(super) enum Block {
    /// A heading and its depth, from 0.
    Heading(String, usize),
    Text(String),
    Facts(Vec<(String, String)>),
    Verdict(Tone, String, String),
    Link(String, String),
    Grid(Grid),
    Hands(Hands),
    Chart(Chart),
    Replay(Replay),
    Details(String, Vec<Block>),
}

impl Document {
    /// An empty document. An empty title is not shown.
    pub(crate) fn new(title: impl Display) -> Self {
        Self {
            title: title.to_string(),
            ..Self::default()
        }
    }

    /// Adds a sentence to the opening finding.
    pub(crate) fn finding(&mut self, sentence: impl Display) -> &mut Self {
        let space = if self.finding.is_empty() { "" } else { " " };
        self.finding += &format!("{space}{sentence}");
        self
    }

    /// Names a setting, such as the rules or the seed, under the finding.
    pub(crate) fn fact(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.facts.push((name.into(), value.to_string()));
        self
    }

    /// Starts a section.
    pub(crate) fn section(&mut self, title: impl Display) -> &mut Self {
        self.push(Block::Heading(title.to_string(), 0))
    }

    /// Adds a paragraph.
    pub(crate) fn text(&mut self, text: impl Display) -> &mut Self {
        self.push(Block::Text(text.to_string()))
    }

    /// Adds a sentence behind a coloured badge, such as "proved".
    pub(crate) fn verdict(&mut self, tone: Tone, badge: &str, text: impl Display) -> &mut Self {
        self.push(Block::Verdict(tone, badge.into(), text.to_string()))
    }

    /// Adds a link to an address of our own making.
    pub(crate) fn link(&mut self, label: impl Display, url: String) -> &mut Self {
        self.push(Block::Link(label.to_string(), url))
    }

    pub(crate) fn grid(&mut self, grid: Grid) -> &mut Self {
        self.push(Block::Grid(grid))
    }

    pub(crate) fn hands(&mut self, hands: Hands) -> &mut Self {
        self.push(Block::Hands(hands))
    }

    /// Adds a chart. The terminal leaves it out, so give its figures in a grid too.
    pub(crate) fn chart(&mut self, chart: Chart) -> &mut Self {
        self.push(Block::Chart(chart))
    }

    /// Adds a game to step through in HTML. Markdown names its losses; the terminal leaves it out.
    pub(crate) fn replay(&mut self, replay: Replay) -> &mut Self {
        self.push(Block::Replay(replay))
    }

    /// Adds another document, less its title, folded under a summary. The terminal leaves it out.
    pub(crate) fn details(&mut self, summary: impl Display, inner: Self) -> &mut Self {
        self.push(Block::Details(summary.to_string(), inner.into_blocks(1)))
    }

    /// Adds another document as a section, headed by its title if it has one.
    pub(crate) fn append(&mut self, inner: Self) -> &mut Self {
        let titled = !inner.title.is_empty();
        if titled {
            self.section(&inner.title);
        }
        self.blocks.extend(inner.into_blocks(titled.into()));
        self
    }

    /// Everything below the title, with the headings `deeper` levels down.
    pub(super) fn into_blocks(self, deeper: usize) -> Vec<Block> {
        let finding = (!self.finding.is_empty()).then_some(Block::Text(self.finding));
        let facts = (!self.facts.is_empty()).then_some(Block::Facts(self.facts));
        let body = self.blocks.into_iter().map(|block| match block {
            Block::Heading(title, depth) => Block::Heading(title, depth + deeper),
            other => other,
        });
        finding.into_iter().chain(facts).chain(body).collect()
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}

/// A table of text. A column of figures is set to the right.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Grid {
    pub(crate) fn new(header: impl IntoIterator<Item = impl Display>) -> Self {
        Self {
            header: header.into_iter().map(|cell| cell.to_string()).collect(),
            rows: Vec::new(),
        }
    }

    /// Adds a row, with empty cells for any that are missing at its end.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        let mut row: Vec<_> = cells.into_iter().map(|cell| cell.to_string()).collect();
        row.resize(self.header.len(), String::new());
        self.rows.push(row);
    }

    /// For each column, whether it holds figures alone.
    pub(super) fn numeric(&self) -> Vec<bool> {
        let figure = |cell: &str| {
            let mut rest = cell.split(" to ").flat_map(str::chars);
            rest.all(|c| c.is_ascii_digit() || " .,%+-±()<".contains(c))
        };
        (0..self.header.len())
            .map(|column| self.rows.iter().all(|row| figure(&row[column])))
            .collect()
    }
}

/// Rows of coloured cards, each with a label before it and a note after.
#[derive(Clone)]
pub(crate) struct Hands {
    variant: Box<Variant>,
    pub(super) rows: Vec<HandRow>,
}

#[derive(Clone)]
pub(super) struct HandRow {
    pub(super) label: String,
    pub(super) faces: Vec<Face>,
    pub(super) note: String,
}

#[derive(Clone)]
pub(super) struct Face {
    pub(super) name: String,
    pub(super) suit: usize,
    pub(super) marked: bool,
}

impl Hands {
    /// A first row with the top card of each stack.
    pub(crate) fn new(table: &Table) -> Self {
        let mut hands = Self {
            variant: table.rules().variant().clone().into(),
            rows: Vec::new(),
        };
        let note = table.played().is_empty().then_some("empty");
        hands.row("Stacks", table.tops(), note.unwrap_or_default());
        hands
    }

    /// The stacks and every hand, with a note beside the mover's.
    pub(crate) fn of_all(position: &Position, names: &[String], marked: Slots, note: &str) -> Self {
        let mut hands = Self::new(position);
        for (seat, name) in position.rules().seats().zip(names) {
            match position.hand(seat).cards() {
                cards if seat == position.mover() => hands.row(name, cards, note).mark(marked),
                cards => _ = hands.row(name, cards, ""),
            }
        }
        hands
    }

    pub(super) fn row(
        &mut self,
        label: &str,
        cards: impl IntoIterator<Item = Card>,
        note: &str,
    ) -> &mut HandRow {
        let faces = cards.into_iter().map(|card| Face {
            name: self.variant.card_name(card),
            suit: card.suit().index(),
            marked: false,
        });
        self.rows.push_mut(HandRow {
            label: label.into(),
            faces: faces.collect(),
            note: note.into(),
        })
    }
}

impl HandRow {
    /// Rings the cards in these slots.
    pub(super) fn mark(&mut self, slots: Slots) {
        slots
            .iter()
            .for_each(|slot| self.faces[slot.index()].marked = true);
    }
}
