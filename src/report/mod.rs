//! Results as text, JSON, CSV, Markdown and HTML.
//!
//! A result describes itself as a [`Document`] of plain strings. Each renderer escapes them for its
//! own format, so nothing else needs to.

mod chart;
pub(crate) mod conventions;
mod document;
pub(crate) mod endings;
mod escape;
pub(crate) mod exhaustive;
mod html;
mod markdown;
pub(crate) mod numbers;
mod replay;
pub(crate) mod review;
mod rows;
pub(crate) mod solve;
pub(crate) mod study;
mod terminal;
pub(crate) mod verify;

pub(crate) use chart::{Bar, Chart};
pub(crate) use document::{Document, Grid, Hands, Tone};
pub(crate) use escape::printable;
pub(crate) use replay::{Replay, describe_move};
pub(crate) use rows::CsvRows;

/// A result that can be shown in every format.
pub(crate) trait Report {
    /// The result for people: terminal text, Markdown and HTML.
    fn document(&self) -> Document;

    /// The result as one JSON object.
    fn json(&self) -> serde_json::Value;

    /// The result as CSV: objects with the same keys, one a row.
    fn rows(&self) -> Vec<serde_json::Value> {
        vec![self.json()]
    }
}
