//! Analysis files: TOML that lists the runs of a report.
//!
//! A setting may stand at the top, in a `[[section]]` or in one of its cells, and the innermost
//! wins. A list of values makes one cell of each. What the settings mean is left to the caller.

use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::de::{DeTable, DeValue};

use super::text::{excerpt, unfenced};

pub(crate) const MAX_BYTES: u64 = 1 << 18;
const MAX_CELLS: usize = 1000;

pub(crate) struct Analysis {
    pub(crate) title: Option<String>,
    pub(crate) about: Option<String>,
    pub(crate) sections: Vec<Section>,
}

pub(crate) struct Section {
    pub(crate) title: Option<String>,
    pub(crate) about: Option<String>,
    /// Whether a table of cells also holds each one's whole report.
    pub(crate) details: bool,
    pub(crate) cells: Vec<Cell>,
}

/// The settings of one run.
#[derive(Clone)]
pub(crate) struct Cell {
    /// Where the innermost table that made it starts.
    pub(crate) line: usize,
    pub(crate) settings: Vec<Setting>,
}

#[derive(Clone)]
pub(crate) struct Setting {
    pub(crate) key: String,
    pub(crate) value: String,
    pub(crate) line: usize,
}

/// One table of the file.
#[derive(Default)]
struct Level {
    line: usize,
    title: Option<String>,
    about: Option<String>,
    details: bool,
    /// Each key's values, in the order of the file.
    choices: Vec<Vec<Setting>>,
    inner: Vec<Self>,
}

/// The keys besides settings, at the top, in a section and in a cell.
const OWN_KEYS: [&[&str]; 3] = [
    &["title", "about", "details", "section", "cell"],
    &["title", "about", "details", "cell"],
    &[],
];

/// Reads a file whose settings have these keys. Errors name the line.
pub(crate) fn parse(text: &str, keys: &[&str]) -> Result<Analysis> {
    let text = unfenced(text);
    let starts = text
        .match_indices('\n')
        .map(|(place, _)| place + 1)
        .collect();
    let reader = Reader {
        text: &text,
        starts,
        keys,
    };
    let table = DeTable::parse(&text).map_err(|error| {
        anyhow!(
            "line {}: {}",
            reader.line(error.span().unwrap_or_default()),
            error.message()
        )
    })?;
    let has = |name| {
        table
            .get_ref()
            .keys()
            .any(|key| spelling(key.get_ref()) == name)
    };
    ensure!(
        !has("section") || !has("cell"),
        "in a file with sections, every cell must stand in one"
    );

    let mut top = reader.level(table.get_ref(), 1, 0)?;
    let (title, about) = (top.title.take(), top.about.take());
    let mut room = MAX_CELLS;
    let sections = if has("section") {
        let section = |level: &Level| level.section(&[&top], &mut room);
        top.inner.iter().map(section).collect::<Result<_>>()?
    } else {
        vec![top.section(&[], &mut room)?]
    };
    Ok(Analysis {
        title,
        about,
        sections,
    })
}

/// A key as the flags spell it.
fn spelling(key: &str) -> String {
    match key.to_lowercase().replace(['_', ' '], "-") {
        key if key == "deals" => "games".into(),
        key => key,
    }
}

struct Reader<'a> {
    text: &'a str,
    /// Where each line after the first starts.
    starts: Vec<usize>,
    keys: &'a [&'a str],
}

impl Reader<'_> {
    fn line(&self, span: Range<usize>) -> usize {
        self.starts.partition_point(|&start| start <= span.start) + 1
    }

    fn level(&self, table: &DeTable, line: usize, depth: usize) -> Result<Level> {
        let mut level = Level {
            line,
            ..Level::default()
        };
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut seen = Vec::new();
        for (typed, value) in entries {
            let (key, line) = (spelling(typed.get_ref()), self.line(typed.span()));
            self.check(&key, typed.get_ref(), depth)
                .with_context(|| format!("line {line}"))?;
            ensure!(!seen.contains(&key), "line {line}: {key} is set twice");
            seen.push(key.clone());
            match (key.as_str(), value.get_ref()) {
                ("title", DeValue::String(text)) if text.trim().is_empty() => {}
                ("title", DeValue::String(text)) => level.title = Some(text.to_string()),
                ("about", DeValue::String(text)) => level.about = Some(text.to_string()),
                ("title" | "about", _) => bail!("line {line}: {key} must be text in quotes"),
                ("details", &DeValue::Boolean(on)) => level.details = on,
                ("details", _) => bail!("line {line}: details must be true or false"),
                ("section" | "cell", tables) => {
                    let not_tables = || {
                        format!(
                            "line {line}: {key} must be a list of tables, such as [[{key}]] makes"
                        )
                    };
                    let tables = tables.as_array().filter(|tables| !tables.is_empty());
                    for table in tables.with_context(not_tables)?.iter() {
                        let (line, depth) =
                            (self.line(table.span()), if key == "cell" { 2 } else { 1 });
                        level.inner.push(self.level(
                            table.get_ref().as_table().with_context(not_tables)?,
                            line,
                            depth,
                        )?);
                    }
                }
                _ => {
                    let values = self
                        .values(&key, value)
                        .with_context(|| format!("line {line}"))?;
                    let setting = |value| Setting {
                        key: key.clone(),
                        value,
                        line,
                    };
                    level
                        .choices
                        .push(values.into_iter().map(setting).collect());
                }
            }
        }
        Ok(level)
    }

    fn check(&self, key: &str, typed: &str, depth: usize) -> Result<()> {
        let valid = || self.keys.iter().chain(OWN_KEYS[depth]).chain(&["deals"]);
        if valid().any(|valid| *valid == key) {
            return Ok(());
        }
        let place = ["at the top", "in a section", "in a cell"][depth];
        ensure!(!OWN_KEYS[0].contains(&key), "{key} cannot stand {place}");
        let key = excerpt(key);
        let likeness = |valid: &str| strsim::jaro_winkler(&key, valid);
        let nearest = valid().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        bail!(
            "unknown key {:?}; the nearest is {:?}",
            excerpt(typed),
            nearest.unwrap_or(&"")
        )
    }

    /// A setting's values, each as it would be typed after a flag.
    fn values(&self, key: &str, value: &toml::Spanned<DeValue>) -> Result<Vec<String>> {
        let word = |value: &toml::Spanned<DeValue>| match value.get_ref() {
            DeValue::String(text) => Ok(text.trim().to_owned()),
            DeValue::Array(_) | DeValue::Table(_) => {
                bail!("{key} must be a value or a list of values")
            }
            _ => Ok(self.text[value.span()].replace('_', "")),
        };
        let values = match value.get_ref() {
            DeValue::Array(values) => values.iter().map(word).collect::<Result<_>>()?,
            _ => vec![word(value)?],
        };
        ensure!(!values.is_empty(), "the list for {key} is empty");
        // This list is one deck, not a choice.
        let is_deck = key == "copies" && !values.iter().any(|value| value.contains(','));
        Ok(if is_deck {
            vec![values.join(",")]
        } else {
            values
        })
    }
}

impl Level {
    fn section(&self, outer: &[&Self], room: &mut usize) -> Result<Section> {
        let levels = [outer, &[self]].concat();
        let mut cells = Vec::new();
        if self.inner.is_empty() {
            cells = expand(&levels, room)?;
        }
        for cell in &self.inner {
            cells.extend(expand(&[&levels[..], &[cell]].concat(), room)?);
        }
        let details = levels.iter().any(|level| level.details);
        Ok(Section {
            title: self.title.clone(),
            about: self.about.clone(),
            details,
            cells,
        })
    }
}

/// Every combination of the values in force, with the first key changing slowest.
fn expand(levels: &[&Level], room: &mut usize) -> Result<Vec<Cell>> {
    let line = levels.last().map_or(1, |level| level.line);
    let mut choices: Vec<&Vec<Setting>> = Vec::new();
    for choice in levels.iter().flat_map(|level| &level.choices) {
        choices.retain(|outer| outer[0].key != choice[0].key);
        choices.push(choice);
    }
    let size = choices
        .iter()
        .fold(1, |size: usize, choice| size.saturating_mul(choice.len()));
    *room = room
        .checked_sub(size)
        .with_context(|| format!("line {line}: a file holds at most {MAX_CELLS} cells"))?;
    let mut cells = vec![Vec::new()];
    for choice in choices {
        let with_each = |settings: Vec<Setting>| {
            choice
                .iter()
                .map(move |more| [&settings[..], std::slice::from_ref(more)].concat())
        };
        cells = cells.into_iter().flat_map(with_each).collect();
    }
    Ok(cells
        .into_iter()
        .map(|settings| Cell { line, settings })
        .collect())
}
