//! Cuts a stream into entries: deals, seeds, links, typed positions and JSON games.
//!
//! Cutting is cheap and sequential. Parsing an entry is left to the caller, which can do it on
//! any thread.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::cards::{is_like_card, letter_and_digit, words};
use super::text::{Lines, NOT_UTF8, excerpt};
use super::{deal_file, fields, live};

/// The largest entry, in bytes. A game with long notes on every card is a tenth of this.
pub(super) const MAX_ENTRY: usize = 1 << 20;
/// The deepest JSON. A game nests four deep.
const MAX_DEPTH: usize = 32;
/// The most lines of prose above the first entry.
const MAX_TITLE_LINES: usize = 3;
/// The fewest cards that make a line a deal of its own, rather than the rest of a position's field.
const DEAL_CARDS: usize = 25;

const BINARY: &str = "this is a binary file, not text: unpack an archive, save a spreadsheet as CSV, and \
                      any other file as UTF-8";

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
    /// A remark on each line above it that was taken for a title.
    pub(crate) skipped: Vec<String>,
}

impl Entry {
    /// One entry that was typed in place of a file, and goes by its own start.
    pub(crate) fn typed(text: &str) -> Feed {
        Box::new(std::iter::once(Ok(Self {
            origin: Origin::whole(excerpt(text)),
            bytes: text.trim().into(),
            is_latest: false,
            skipped: Vec::new(),
        })))
    }

    pub(crate) fn text(&self) -> Result<&str, InputError> {
        str::from_utf8(&self.bytes).map_err(|_| self.origin.error(NOT_UTF8))
    }
}

/// Entries that may still be arriving.
pub(crate) type Feed = Box<dyn Iterator<Item = Result<Entry, InputError>> + Send>;

/// The entries, or their error as the only one, so that other files can follow.
pub(crate) fn or_error(entries: Result<Feed, InputError>) -> Feed {
    entries.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
}

/// The entries of one file. It ends after an error that leaves no sure way on.
pub(crate) struct Entries {
    source: Arc<str>,
    lines: Lines,
    line: Vec<u8>,
    /// How much of `line` has been used.
    used: usize,
    in_list: bool,
    /// The first is given back if nothing follows them, so that parsing can say what is wrong with it.
    titles: Vec<Entry>,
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
            titles: Vec::new(),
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
            skipped: Vec::new(),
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
        let more = (self.lines.read(&mut self.line)).map_err(|error| self.here().error(error))?;
        let is_page = |start: &[u8]| {
            [b"<!doc", b"<html"]
                .iter()
                .any(|it| start.eq_ignore_ascii_case(*it))
        };
        let cause = match self.line.get(..5) {
            _ if self.started => return Ok(more),
            _ if self.lines.is_binary(&self.line) => BINARY,
            // The links in a report would be read as games.
            Some(start) if is_page(start) => {
                "this is a web page, not a game: give an export or a replay link"
            }
            _ => return Ok(more),
        };
        Err(Origin::whole(&self.source).error(cause))
    }

    /// Moves to the next text that is no comment, Markdown fence or empty row. False at the end.
    fn skip_blanks(&mut self) -> Result<bool, InputError> {
        loop {
            let rest = &self.line[self.used..];
            let start = rest.iter().position(|byte| !b" \t,;\"".contains(byte));
            match start.map(|start| &rest[start..]) {
                None | Some([b'/', b'/', ..] | [b'`', b'`', b'`', ..]) => {}
                Some(text @ [b'#', ..]) if !fields::is_clipped(&String::from_utf8_lossy(text)) => {}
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
                _ if fields::is_part(rest) || fields::resembles(rest) => self.position(&origin)?,
                _ if lone_card(rest).and_then(letter_and_digit).is_some() => {
                    self.column(&origin)?
                }
                _ => {
                    let bytes = rest.to_vec();
                    self.used = self.line.len();
                    bytes
                }
            };
            let mut entry = self.entry(origin, bytes);
            if !self.started
                && !self.in_list
                && self.titles.len() < MAX_TITLE_LINES
                && is_prose(&entry.bytes)
                // A writer who falls silent is waiting to hear what is wrong with the line.
                && self.lines.waits().map_err(|it| entry.origin.error(it))?
            {
                self.titles.push(entry);
                continue;
            }
            self.started = true;
            // Above a position, what looks like a piece of a field is one, and parsing will say so.
            let is_piece = |it: &&Entry| fields::is_piece(&String::from_utf8_lossy(&it.bytes));
            if let Some(piece) = self.titles.iter().find(is_piece)
                && fields::resembles(&entry.bytes)
            {
                entry.bytes = [&piece.bytes, &b"\n"[..], &entry.bytes].concat();
                entry.origin = piece.origin.clone();
                self.titles.clear();
            }
            entry.skipped.extend(self.titles.drain(..).map(|title| {
                let text = excerpt(String::from_utf8_lossy(&title.bytes).trim_end());
                format!("{}: skipped {text:?} as a title", title.origin)
            }));
            return Ok(Some(entry));
        }
        self.ended = true;
        let whole = Origin::whole(&self.source);
        match self.titles.drain(..).next() {
            _ if self.in_list => Err(whole.error("the JSON list is cut off: it has no closing ]")),
            _ if self.started => Ok(None),
            None => Err(whole.error("there is no deal, game or position in it")),
            title => Ok(title),
        }
    }

    /// One JSON value, over any number of lines. If it is cut off, the parser will say so.
    fn json(&mut self, origin: &Origin) -> Result<Vec<u8>, InputError> {
        let (mut bytes, mut depth, mut in_block) = (Vec::new(), 0, false);
        loop {
            let (mut quoted, mut escaped, mut in_comment) = (false, false, false);
            while let Some(&byte) = self.line.get(self.used) {
                self.used += 1;
                bytes.push(byte);
                match byte {
                    _ if in_block => in_block = !bytes.ends_with(b"*/"),
                    _ if in_comment => {}
                    b'/' if !quoted => in_comment = self.line.get(self.used) == Some(&b'/'),
                    b'*' if !quoted => in_block = bytes.ends_with(b"/*"),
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

    /// A position typed with its fields on several lines. It takes in every line that may have been
    /// meant as one of them, so that a slip gives an error and not another position.
    fn position(&mut self, origin: &Origin) -> Result<Vec<u8>, InputError> {
        let (mut bytes, mut last) = (Vec::new(), 0);
        let (mut has_field, mut has_hands) = (false, false);
        while self.skip_blanks()? {
            let rest = &self.line[self.used..];
            let is_whole = fields::resembles(rest) && !fields::is_part(rest);
            let runs_on = has_field && self.lines.number == last + 1 && !starts_entry(rest);
            if !(fields::is_part(rest) || is_whole && !has_hands || runs_on) {
                break;
            } else if bytes.len() + rest.len() > MAX_ENTRY {
                return Err(too_large(origin));
            }
            has_field |= fields::resembles(rest);
            has_hands |= fields::has_hands(rest);
            bytes.extend(rest);
            bytes.push(b'\n');
            (self.used, last) = (self.line.len(), self.lines.number);
            // A whole position is answered at once, unless the line below may still belong to it.
            let mut goes_on =
                || Ok(self.lines.is_ready() && self.next_line()? && fields::is_part(&self.line));
            if is_whole && !goes_on()? {
                break;
            }
        }
        Ok(bytes)
    }

    /// A deal with a card on each line.
    fn column(&mut self, origin: &Origin) -> Result<Vec<u8>, InputError> {
        let mut bytes = Vec::new();
        while self.skip_blanks()?
            && let Some(card) = lone_card(&self.line[self.used..])
        {
            if bytes.len() + card.len() > MAX_ENTRY {
                return Err(too_large(origin));
            }
            bytes.extend(card.bytes().chain([b' ']));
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

/// The one word of a line, if that has the shape of a card.
fn lone_card(line: &[u8]) -> Option<&str> {
    // Most lines are whole deals, which show it at once.
    if let [_, _, b' ', b'a'..=b'z', ..] = line {
        return None;
    }
    let mut words = words(str::from_utf8(line).ok()?);
    words
        .next()
        .filter(|word| is_like_card(word) && words.next().is_none())
}

/// Whether a line is surely an entry of its own.
fn starts_entry(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    text.starts_with("[{")
        || live::resembles(&text)
        || fields::resembles(line)
        || words(&text).count() >= DEAL_CARDS
}

/// Whether a line is a title or a row of column names rather than an attempt at an entry.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    !(deal_file::resembles(&text) || live::resembles(&text) || fields::resembles(line))
}
