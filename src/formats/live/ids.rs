//! The site's numbers for its variants, which follow no rule.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Deserialize;

const PLAIN: [(usize, &str); 4] = [
    (0, "No Variant"),
    (1, "6 Suits"),
    (15, "4 Suits"),
    (18, "3 Suits"),
];

/// The variants with one special suit or rule, and their ids for 6 suits, 5 suits and so on down.
const COMMON: &[(&str, &[usize])] = &[
    ("Black", &[2, 21]),
    ("Rainbow", &[3, 16, 17, 19]),
    ("Pink", &[106, 107, 108, 109]),
    ("White", &[13, 22, 26, 27]),
    ("Brown", &[69, 70, 71, 72]),
    ("Omni", &[176, 177, 178, 179]),
    ("Null", &[180, 181, 182, 183]),
    ("Muddy Rainbow", &[160, 161, 162, 163]),
    ("Light Pink", &[164, 165, 166, 167]),
    ("Prism", &[1464, 1465, 1466, 1467]),
    ("Orange", &[2130, 2131, 2132, 2133]),
    ("Dark Rainbow", &[11, 23]),
    ("Dark Pink", &[137, 138]),
    ("Gray", &[59, 58]),
    ("Dark Brown", &[89, 90]),
    ("Dark Omni", &[242, 243]),
    ("Dark Null", &[255, 256]),
    ("Cocoa Rainbow", &[290, 291]),
    ("Gray Pink", &[292, 293]),
    ("Dark Prism", &[1468, 1469]),
    ("Reversed", &[1342, 1343, 1344, 1345]),
    ("Critical Fours", &[1821, 1822]),
    ("Scarce Ones", &[2393, 2394]),
    ("Clue Starved", &[51, 52]),
    ("Throw It in a Hole", &[279, 280, 281]),
    ("Up or Down", &[40, 24]),
];

/// Variant names by id: the common ones, and any from the user's copy of the site's list.
#[derive(Clone)]
pub(crate) struct VariantList(BTreeMap<usize, String>);

impl Default for VariantList {
    fn default() -> Self {
        let common = COMMON.iter().flat_map(|&(name, ids)| {
            (ids.iter().zip([6, 5, 4, 3]))
                .map(move |(&id, suits)| (id, format!("{name} ({suits} Suits)")))
        });
        Self(
            common
                .chain(PLAIN.map(|(id, name)| (id, name.to_owned())))
                .collect(),
        )
    }
}

impl VariantList {
    /// Reads the site's `variants.json`, its `variants.txt` with lines such as `6 Suits (#1)`, or a
    /// table whose first two columns are the id and the name.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Row {
            id: usize,
            name: String,
        }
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
            serde_json::from_str(text)?
        } else {
            text.split(['\n', '\r']).filter_map(row).collect()
        };
        ensure!(
            !rows.is_empty(),
            "no variant found: give the site's variants.json or variants.txt, or a table of id and name"
        );
        let mut list = Self::default();
        list.0
            .extend(rows.into_iter().map(|row| (row.id, row.name)));
        Ok(list)
    }

    pub(super) fn name(&self, id: usize) -> Option<&str> {
        self.0.get(&id).map(String::as_str)
    }

    pub(super) fn id(&self, name: &str) -> Option<usize> {
        (self.0.iter()).find_map(|(&id, known)| known.eq_ignore_ascii_case(name).then_some(id))
    }
}
