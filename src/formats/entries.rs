//! Cuts a stream into entries: deals, seeds, links, typed positions and JSON games.
//!
//! Cutting is cheap and sequential. Parsing an entry is left to the caller, which can do it on
//! any thread.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::text::{Lines, NOT_UTF8, excerpt};
use super::{deal_file, live, position};

/// The largest entry, in bytes. A game with long notes on every card is a tenth of this.
pub(super) const MAX_ENTRY: usize = 1 << 20;
/// The deepest JSON. A game nests four deep.
const MAX_DEPTH: usize = 32;
/// The most lines of prose above the first entry.
const MAX_TITLE_LINES: usize = 3;

/// Where an entry stands.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// A path, or the start of an entry that was typed as an argument.
    pub(crate) source: Arc<str>,
    /// From 1; `None` for an argument or a whole file.
    pub(crate) line: Option<u64>,
}

impl Origin {
    pub(crate) fn whole(source: impl fmt::Display) -> Self {
        Self {
            source: source.to_string().into(),
            line: None,
        }
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> InputError {
        InputError {
            origin: self.clone(),
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

/// Bad input: the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{origin}: {cause}")]
pub(crate) struct InputError {
    pub(crate) origin: Origin,
    pub(crate) cause: String,
}

/// The text of one deal, game or position, not yet parsed.
pub(crate) struct Entry {
    pub(crate) origin: Origin,
    pub(crate) bytes: Vec<u8>,
    /// Whether the next entry may have to wait for a writer.
    pub(crate) is_latest: bool,
}

impl Entry {
    /// One entry that was typed in place of a file, and goes by its own start.
    pub(crate) fn typed(text: &str) -> Feed {
        Box::new(std::iter::once(Ok(Self {
            origin: Origin::whole(excerpt(text)),
            bytes: text.trim().into(),
            is_latest: false,
        })))
    }

    pub(crate) fn text(&self) -> Result<&str, InputError> {
        str::from_utf8(&self.bytes).map_err(|_| self.origin.error(NOT_UTF8))
    }
}

/// Entries that may still be arriving.
pub(crate) type Feed = Box<dyn Iterator<Item = Result<Entry, InputError>> + Send>;

/// The entries of one file. It ends after an error that leaves no sure way on.
pub(crate) struct Entries {
    source: Arc<str>,
    lines: Lines,
    line: Vec<u8>,
    /// How much of `line` has been used.
    used: usize,
    in_list: bool,
    titles: usize,
    /// Given back if nothing follows it, so that parsing can say what is wrong with it.
    first_title: Option<Entry>,
    started: bool,
    ended: bool,
}

impl Entries {
    pub(crate) fn new(source: &str, input: impl Read + Send + 'static) -> Self {
        Self {
            source: source.into(),
            lines: Lines::new(input),
            line: Vec::new(),
            used: 0,
            in_list: false,
            titles: 0,
            first_title: None,
            started: false,
            ended: false,
        }
    }

    fn entry(&self, origin: Origin, bytes: Vec<u8>) -> Entry {
        let is_latest = self.used >= self.line.len() && !self.lines.is_ready();
        Entry {
            origin,
            bytes,
            is_latest,
        }
    }

    fn here(&self) -> Origin {
        Origin {
            source: self.source.clone(),
            line: Some(self.lines.number),
        }
    }

    fn next_line(&mut self) -> Result<bool, InputError> {
        self.used = 0;
        (self.lines.read(&mut self.line)).map_err(|error| self.here().error(error))
    }

    /// Moves to the next text that is no comment, Markdown fence or empty row. False at the end.
    fn skip_blanks(&mut self) -> Result<bool, InputError> {
        loop {
            let rest = &self.line[self.used..];
            let start = rest.iter().position(|byte| !b" \t,;\"".contains(byte));
            match start.map(|start| &rest[start..]) {
                None | Some([b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]) => {}
                Some(text) => {
                    self.used = self.line.len() - text.len();
                    return Ok(true);
                }
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
    }

    fn cut(&mut self) -> Result<Option<Entry>, InputError> {
        while self.skip_blanks()? {
            let origin = self.here();
            let rest = &self.line[self.used..];
            let second = || rest[1..].trim_ascii_start().first();
            let bytes = match rest[0] {
                b'[' if !self.in_list && matches!(second(), None | Some(b'{' | b'[' | b']')) => {
                    (self.in_list, self.used) = (true, self.used + 1);
                    continue;
                }
                b']' if self.in_list => {
                    (self.in_list, self.used) = (false, self.used + 1);
                    continue;
                }
                b'{' => self.json(&origin)?,
                b'[' if self.in_list => self.json(&origin)?,
                _ if rest.len() > MAX_ENTRY => return Err(too_large(&origin)),
                _ if position::is_part(rest) => self.position(&origin)?,
                _ => {
                    let bytes = rest.to_vec();
                    self.used = self.line.len();
                    if !self.started && self.titles < MAX_TITLE_LINES && is_prose(&bytes) {
                        self.titles += 1;
                        let title = self.entry(origin, bytes);
                        self.first_title.get_or_insert(title);
                        continue;
                    }
                    bytes
                }
            };
            self.started = true;
            return Ok(Some(self.entry(origin, bytes)));
        }
        self.ended = true;
        let whole = Origin::whole(&self.source);
        match self.first_title.take() {
            _ if self.in_list => Err(whole.error("the JSON list is cut off: it has no closing ]")),
            _ if self.started => Ok(None),
            None => Err(whole.error("there is no deal, game or position in it")),
            title => Ok(title),
        }
    }

    /// One JSON value, over any number of lines. If it is cut off, the parser will say so.
    fn json(&mut self, origin: &Origin) -> Result<Vec<u8>, InputError> {
        let (mut bytes, mut depth) = (Vec::new(), 0);
        loop {
            let (mut quoted, mut escaped) = (false, false);
            while let Some(&byte) = self.line.get(self.used) {
                self.used += 1;
                bytes.push(byte);
                match byte {
                    _ if escaped => escaped = false,
                    b'\\' => escaped = quoted,
                    b'"' => quoted = !quoted,
                    b'{' | b'[' if !quoted => depth += 1,
                    b'}' | b']' if !quoted => depth -= 1,
                    _ => {}
                }
                if depth == 0 {
                    return Ok(bytes);
                } else if depth > MAX_DEPTH {
                    let cause = format!("the JSON nests deeper than the limit of {MAX_DEPTH}");
                    return Err(origin.error(cause));
                } else if bytes.len() > MAX_ENTRY {
                    return Err(too_large(origin));
                }
            }
            if !self.next_line()? || starts_game(&self.line) {
                return Ok(bytes);
            } else if bytes.len() >= MAX_ENTRY {
                return Err(too_large(origin));
            }
            bytes.push(b'\n');
        }
    }

    /// A position typed with its fields on several lines.
    fn position(&mut self, origin: &Origin) -> Result<Vec<u8>, InputError> {
        let mut bytes = Vec::new();
        while self.skip_blanks()? && position::is_part(&self.line[self.used..]) {
            if bytes.len() + self.line.len() > MAX_ENTRY {
                return Err(too_large(origin));
            }
            bytes.extend(&self.line[self.used..]);
            bytes.push(b'\n');
            self.used = self.line.len();
        }
        Ok(bytes)
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let entry = self.cut().transpose();
        self.ended |= !matches!(entry, Some(Ok(_)));
        entry
    }
}

fn too_large(origin: &Origin) -> InputError {
    origin.error(format_args!(
        "one entry is larger than the limit of {} MB",
        MAX_ENTRY >> 20
    ))
}

/// Whether this is a line of JSON Lines, which a cut-off line above it must not swallow. No object
/// within a game has these keys.
fn starts_game(line: &[u8]) -> bool {
    let has = |key: &[u8]| line.windows(key.len()).any(|window| window == key);
    line.starts_with(b"{") && (has(b"\"deck\"") || has(b"\"actions\"") || has(b"\"seed\""))
}

/// Whether a line is a title or a row of column names rather than an attempt at an entry.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    !(deal_file::resembles(&text) || live::resembles(&text) || position::resembles(line))
}
