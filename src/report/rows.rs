//! JSON objects as rows of CSV.

use std::io::{self, Write};

use serde_json::Value;

use super::escape::spreadsheet;

/// Writes objects as CSV under one header: the keys of the first.
#[derive(Default)]
pub(crate) struct CsvRows {
    columns: Vec<String>,
}

impl CsvRows {
    /// Writes a row. A missing or null value is an empty cell, and a nested one is its JSON.
    pub(crate) fn write(&mut self, out: impl Write, row: &Value) -> io::Result<()> {
        let mut line = csv::WriterBuilder::new()
            .buffer_capacity(256)
            .from_writer(Vec::new());
        if self.columns.is_empty() {
            let keys = row.as_object().into_iter().flat_map(|row| row.keys());
            self.columns = keys.cloned().collect();
            line.write_record(self.columns.iter().map(|key| spreadsheet(key)))?;
        }
        line.write_record(self.columns.iter().map(|key| match &row[key] {
            Value::Null => String::new(),
            Value::String(text) => spreadsheet(text),
            other => other.to_string(),
        }))?;
        line.flush()?;
        { out }.write_all(line.get_ref())
    }
}
