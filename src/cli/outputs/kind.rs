//! The kinds of file that hanahat writes, and how to know one that any release wrote.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::formats::{log, stored_run};
use crate::task::Improved;

/// Far more than the largest page.
const MAX_BYTES: u64 = 256 << 20;

/// Every file of a kind opens with `start`, and has `mark` somewhere after that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind {
    pub(super) name: &'static str,
    start: &'static str,
    mark: &'static str,
}

impl Kind {
    pub const PAGE: Self = Self::new("an HTML report", "<!DOCTYPE html>", ">Made by hanahat ");
    pub const MARKDOWN: Self = Self::new(
        "a Markdown report",
        "# ",
        r#"which "hanahat run" turns into this report"#,
    );
    pub const JSON: Self = Self::new("a JSON report", r#"{"title":"#, r#""command":"hanahat "#);
    pub const CSV: Self = Self::new("a CSV report", "section,", "hanahat ");
    pub const CHART: Self = Self::new("a chart", "<svg xmlns=", r#"class="paper""#);
    pub const COUNTEREXAMPLE: Self = Self::new(
        "a counterexample",
        r#"{"playerNames":["Alice","Bob""#,
        r#""options":{"variantId":"#,
    );
    pub const CONVENTION: Self = Self::new("an improved convention file", Improved::HEADER, "");
    pub const LOG: Self = Self::new("a log of games", log::START, "");
    pub const RUN: Self = Self::new("a stored run", stored_run::RUN.magic, "");
    pub const COUNT: Self = Self::new("a stored count", stored_run::COUNT.magic, "");

    const fn new(name: &'static str, start: &'static str, mark: &'static str) -> Self {
        Self { name, start, mark }
    }

    /// Whether a regular file is of this kind, or is empty, as `mktemp` makes it.
    pub(super) fn may_replace(self, path: &Path) -> io::Result<bool> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file)
            .take(self.start.len() as u64)
            .read_to_end(&mut bytes)?;
        if bytes != self.start.as_bytes() || self.mark.is_empty() {
            return Ok(bytes.is_empty() || bytes == self.start.as_bytes());
        }
        file.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Ok(memchr::memmem::find(&bytes, self.mark.as_bytes()).is_some())
    }
}
