//! A file as a document to change, and one change of it.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::formats::text::unfenced;

const ORPHANS: &str = "# Comments on parts that were removed:";

/// What an edit changes, from the most sweeping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Decoding,
    Duplicates,
    Cases,
    /// The cards that a free rule can name, and so perhaps what is proved.
    Free,
    /// Only when a move is made.
    Timing,
}

pub(crate) struct Edit {
    /// What it does, as a sentence that no other edit of the draft has.
    pub(crate) words: String,
    pub(crate) part: Part,
    /// Whether it only takes something away.
    pub(crate) shortens: bool,
    change: Box<dyn Fn(&mut Draft) + Send + Sync>,
}

impl Edit {
    pub(super) fn new(
        part: Part,
        words: String,
        change: impl Fn(&mut Draft) + Send + Sync + 'static,
    ) -> Self {
        Self {
            words,
            part,
            shortens: false,
            change: Box::new(change),
        }
    }

    pub(super) fn shortening(self) -> Self {
        Self {
            shortens: true,
            ..self
        }
    }
}

#[derive(Clone)]
pub(crate) struct Draft {
    pub(super) document: DocumentMut,
    text: String,
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text)
        .lex()
        .filter(|it| it.kind() == TokenKind::Comment);
    tokens.map(|it| text[it.span().start()..it.span().end()].trim_end())
}

impl Draft {
    /// `None` unless the text is TOML.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let text = unfenced(text);
        let mut draft = Self {
            document: text.parse().ok()?,
            text,
        };
        for key in ["meaning", "case", "free", "turn"] {
            if draft.document.get(key).is_some_and(Item::is_array) {
                let tables = draft
                    .document
                    .remove(key)?
                    .into_array_of_tables()
                    .unwrap_or_default();
                draft.append(key, tables.into_iter());
            }
        }
        Some(draft)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The text after an edit. A comment whose place is gone moves to the end.
    pub(crate) fn edited(&self, edit: &Edit) -> String {
        let mut draft = self.clone();
        (edit.change)(&mut draft);
        let mut text = draft.document.to_string();
        let mut lost = Vec::from_iter(comments(&self.text));
        for kept in comments(&text) {
            lost.iter()
                .position(|&it| it == kept)
                .map(|place| lost.remove(place));
        }
        if !lost.is_empty() && !text.contains(ORPHANS) {
            text = format!("{}\n\n{ORPHANS}\n", text.trim_end());
        }
        lost.iter().fold(text, |text, comment| {
            format!("{}\n{comment}\n", text.trim_end())
        })
    }

    pub(super) fn tables(&self, key: &str) -> Vec<Table> {
        let tables = self.document.get(key).and_then(Item::as_array_of_tables);
        tables.into_iter().flatten().cloned().collect()
    }

    /// Changes the list of tables under a key. They stay where the list was in the file.
    pub(super) fn change(&mut self, key: &str, change: impl FnOnce(&mut Vec<Table>)) {
        let mut tables = self.tables(key);
        let places = Vec::from_iter(tables.iter().map(Table::position));
        change(&mut tables);
        for (index, table) in tables.iter_mut().enumerate() {
            table.set_position(
                *places
                    .get(index)
                    .or(places.last())
                    .unwrap_or(&Some(isize::MAX)),
            );
            // One that came first in its text has no blank line before it.
            let prefix = table.decor().prefix().and_then(|it| it.as_str());
            if prefix == Some("") {
                table.decor_mut().clear();
            }
        }
        match tables.is_empty() {
            true => _ = self.document.remove(key),
            false => self.document[key] = Item::ArrayOfTables(ArrayOfTables::from_iter(tables)),
        }
    }

    pub(super) fn append(&mut self, key: &str, more: impl Iterator<Item = Table>) {
        self.change(key, |tables| tables.extend(more));
    }

    /// Adds the tables that a text has under the key.
    pub(super) fn append_text(&mut self, key: &str, text: &str) {
        self.append(
            key,
            Self::new(text).into_iter().flat_map(|it| it.tables(key)),
        );
    }
}

/// A key's value as the parser reads it, or nothing.
pub(super) fn get(table: &Table, key: &str) -> String {
    fn words(value: &Value) -> String {
        match value {
            Value::String(text) => text.value().trim().to_lowercase(),
            Value::Array(items) => Vec::from_iter(items.iter().map(words)).join(", "),
            other => other.clone().decorated("", "").to_string(),
        }
    }
    table
        .get(key)
        .and_then(Item::as_value)
        .map(words)
        .unwrap_or_default()
}

/// Sets a key, with the comments that it had, or removes it for an empty text.
pub(super) fn set(table: &mut Table, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        _ if value.as_str() == Some("") => _ = table.remove(key),
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => table[key] = Item::Value(value),
    }
}

pub(super) fn table(entries: &[(&str, &str)]) -> Table {
    let mut table = Table::new();
    entries
        .iter()
        .for_each(|(key, text)| set(&mut table, key, *text));
    table
}

/// Each way to remove or move one of the tables under a key. `names` call them so in a sentence.
pub(super) fn rearrange(key: &'static str, names: &[String], part: Part, edits: &mut Vec<Edit>) {
    for (from, name) in names.iter().enumerate() {
        let remove = move |it: &mut Draft| it.change(key, |tables| _ = tables.remove(from));
        // With no free rule left, the first responder need no longer obey.
        let removal = if names.len() > 1 {
            part
        } else {
            Part::Decoding
        };
        edits.extend(
            (names.len() > 1 || key == "free")
                .then(|| Edit::new(removal, format!("Remove {name}."), remove).shortening()),
        );
        for (to, other) in names
            .iter()
            .enumerate()
            .filter(|it| it.0 != from && it.0 + 1 != from)
        {
            let words = format!(
                "Move {name} {} {other}.",
                if to < from { "before" } else { "after" }
            );
            edits.push(Edit::new(part, words, move |it| {
                it.change(key, |tables| {
                    let table = tables.remove(from);
                    tables.insert(to, table);
                });
            }));
        }
    }
}

/// Each other way in which a case or a free rule could choose among its cards.
pub(super) fn retarget(
    key: &'static str,
    (index, name): (usize, &str),
    old: &Table,
    edits: &mut Vec<Edit>,
) {
    let part = if key == "free" {
        Part::Free
    } else {
        Part::Cases
    };
    let mut add = |words: String, field: &'static str, text: String| {
        let shortens = text.is_empty();
        let mut edit = Edit::new(part, words, move |it| {
            it.change(key, |tables| set(&mut tables[index], field, &*text))
        });
        edit.shortens = shortens;
        edits.push(edit);
    };
    let orders = [
        "lowest rank",
        "highest rank",
        "lowest rank, critical",
        "critical, lowest rank",
        "critical not 5, lowest rank",
        "elsewhere, highest rank",
        "not called",
        "called",
        "not critical, lowest rank",
    ];
    for order in orders
        .into_iter()
        .filter(|&it| it != get(old, "prefer") && (key == "free" || !it.contains("elsewhere")))
    {
        add(
            format!("Have {name} prefer {}.", order.replace(", ", ", then ")),
            "prefer",
            order.into(),
        );
    }
    if old.contains_key("prefer") {
        add(
            format!("Drop the preference of {name}."),
            "prefer",
            String::new(),
        );
    }
    match &*get(old, "age") {
        "newest" => add(
            format!("Have {name} take the oldest card."),
            "age",
            String::new(),
        ),
        _ => add(
            format!("Have {name} take the newest card."),
            "age",
            "newest".into(),
        ),
    }
    let when = get(old, "when");
    for word in [
        "not 1",
        "not 2",
        "not 5",
        "not playable",
        "not called",
        "not trash",
        "elsewhere",
    ] {
        if !when.contains(word) && (key == "free" || word != "elsewhere") {
            add(
                format!("Limit {name} to cards that are {word}."),
                "when",
                narrowed(&when, word),
            );
        }
    }
    if old.contains_key("unless") {
        add(
            format!("Drop the `unless` of {name}."),
            "unless",
            String::new(),
        );
    }
}

/// A phrase with these words added to each of its choices.
pub(super) fn narrowed(phrase: &str, words: &str) -> String {
    Vec::from_iter(
        phrase
            .split(" or ")
            .map(|choice| format!("{choice} {words}")),
    )
    .join(" or ")
}

/// The end of a sentence on cards that are chosen in this order, if there is one.
pub(super) fn preferring(order: &str) -> String {
    match order {
        "" => String::new(),
        _ => format!(", preferring {}", order.replace(", ", ", then ")),
    }
}
