//! The results of [`task`](crate::task) as text, CSV and HTML. Nothing here solves, plays or proves.
//!
//! Each function takes any of those results and gives what the command prints. An
//! [`Answer`](crate::task::Answer) is the exception: it has only its `Display` and its JSON.
//!
//! ```
//! use hanahat::{report, task};
//!
//! let findings = task::bound(task::StudyRequest::new([], 100))?;
//! assert!(report::text(&findings).starts_with("Best scores: 4 players"));
//! assert!(report::html(&findings).contains("<svg"));
//! assert_eq!(report::csv(&findings).lines().count(), 2);
//! # Ok::<(), task::Error>(())
//! ```

// `Report` stays private, so that it can grow.
#![allow(private_bounds)]

mod board;
mod chart;
pub(crate) mod conventions;
mod document;
pub(crate) mod endings;
mod escape;
mod exhaustive;
mod html;
mod improve;
mod markdown;
pub(crate) mod numbers;
mod render;
mod replay;
mod review;
mod rows;
mod sheet;
pub(crate) mod solve;
pub(crate) mod study;
mod terminal;
mod verify;

pub(crate) use board::{Board, Clues, Layout};
pub(crate) use chart::{Bar, Chart, Tone};
pub(crate) use document::{Document, Grid, PARTIAL};
pub(crate) use escape::printable;
pub(crate) use render::Report;
pub(crate) use replay::Replay;
pub(crate) use rows::CsvRows;

/// A result as text for a terminal, without colour.
pub fn text(result: &impl Report) -> String {
    result.document().terminal(false)
}

/// A result as one self-contained HTML page.
pub fn html(result: &impl Report) -> String {
    result.page().html()
}

/// A result as CSV, with a header.
pub fn csv(result: &impl Report) -> String {
    let mut bytes = Vec::new();
    (CsvRows::default().write_all(&mut bytes, &result.rows()))
        .expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("rows of text")
}
