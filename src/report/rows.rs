//! JSON objects as rows of CSV.

use std::io::{self, Write};

use serde_json::Value;

use super::escape::spreadsheet;

/// A row for each item of an object's list: the object's other fields, then the item's.
pub(super) fn row_each(mut object: Value, list: &str) -> Vec<Value> {
    let items = object.as_object_mut().and_then(|it| it.shift_remove(list));
    let row = |item: &Value| {
        let fields = [&object, item].into_iter().filter_map(Value::as_object);
        Value::Object(fields.flat_map(Clone::clone).collect())
    };
    items
        .iter()
        .filter_map(Value::as_array)
        .flatten()
        .map(row)
        .collect()
}

/// Writes objects as CSV under one header: the keys of those that are written first.
#[derive(Default)]
pub(crate) struct CsvRows {
    columns: Vec<String>,
}

impl CsvRows {
    /// Writes rows. A missing or null value is an empty cell, and a nested one is its JSON.
    pub(crate) fn write_all(&mut self, mut out: impl Write, rows: &[Value]) -> io::Result<()> {
        let mut lines = csv::WriterBuilder::new()
            .buffer_capacity(256)
            .from_writer(Vec::new());
        if self.columns.is_empty() && !rows.is_empty() {
            for key in rows
                .iter()
                .filter_map(Value::as_object)
                .flat_map(|row| row.keys())
            {
                if !self.columns.contains(key) {
                    self.columns.push(key.clone());
                }
            }
            // Few runs have these columns, so they go last, where they move no other.
            let rare = ["_argued", "mean_best_upper", "winnable_upper"];
            (self.columns).sort_by_key(|key| rare.iter().any(|end| key.ends_with(end)));
            lines.write_record(self.columns.iter().map(|key| spreadsheet(key)))?;
        }
        for row in rows {
            lines.write_record(self.columns.iter().map(|key| match &row[key] {
                Value::Null => String::new(),
                Value::String(text) => spreadsheet(text),
                other => other.to_string(),
            }))?;
        }
        lines.flush()?;
        out.write_all(lines.get_ref())
    }
}
