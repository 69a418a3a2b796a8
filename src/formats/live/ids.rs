//! The site's numbers for its variants.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::id_blocks;
use crate::formats::text::unfenced;

/// Variant names by id: those that hanahat knows, and any from the user's copy of the site's list.
#[derive(Clone)]
pub(crate) struct VariantList(Arc<Both>);

struct Both {
    names: BTreeMap<usize, String>,
    /// By the name in lower case.
    ids: BTreeMap<String, usize>,
}

/// Built on first use, so that a command which meets only deals does without.
static KNOWN: LazyLock<Both> = LazyLock::new(|| Both::new(id_blocks::variants()));

impl Both {
    fn new(variants: impl IntoIterator<Item = (usize, String)>) -> Self {
        let names = BTreeMap::from_iter(variants);
        let ids = names.iter().map(|(&id, name)| (name.to_lowercase(), id));
        Self {
            ids: ids.collect(),
            names,
        }
    }
}

impl Default for VariantList {
    fn default() -> Self {
        Self(Arc::new(Both::new([])))
    }
}

impl VariantList {
    /// Reads the site's `variants.json`, what its `/api/v1/variants` serves, its `variants.txt` with
    /// lines such as `6 Suits (#1)`, or a table whose first two columns are the id and the name.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Row {
            id: usize,
            name: String,
        }
        let text = &unfenced(text);
        let row = |line: &str| {
            let (id, name) = match line
                .trim()
                .strip_suffix(')')
                .and_then(|s| s.rsplit_once("(#"))
            {
                Some((name, id)) => (id, name),
                None => {
                    let mut cells = line.split(['\t', ',', ';']);
                    (cells.next()?, cells.next()?)
                }
            };
            let bare = |cell: &str| cell.trim().trim_matches('"').to_owned();
            Some(Row {
                id: bare(id).parse().ok()?,
                name: bare(name),
            })
        };
        let rows: Vec<Row> = if text.trim_start().starts_with('[') {
            serde_json_lenient::from_str(text)?
        } else if text.trim_start().starts_with('{') {
            let names: BTreeMap<usize, String> = serde_json_lenient::from_str(text)?;
            Vec::from_iter(names.into_iter().map(|(id, name)| Row { id, name }))
        } else {
            text.lines().filter_map(row).collect()
        };
        ensure!(
            !rows.is_empty(),
            "no variant found: give the site's variants.json or variants.txt, or a table of id and name"
        );
        let rows = rows.into_iter().map(|row| (row.id, row.name));
        Ok(Self(Arc::new(Both::new(rows))))
    }

    pub(super) fn name(&self, id: usize) -> Option<&str> {
        let name = self.0.names.get(&id).or_else(|| KNOWN.names.get(&id));
        name.map(String::as_str)
    }

    pub(super) fn id(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.0
            .ids
            .get(&name)
            .or_else(|| KNOWN.ids.get(&name))
            .copied()
    }
}
