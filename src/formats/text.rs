//! Text files, whole or line by line, within a limit of size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) const JSON_CUT_OFF: &str = "the JSON is cut off before its end";

/// The longest line, in bytes. A list of several thousand games fits on one.
const MAX_LINE: usize = 32 << 20;

pub(super) const NOT_UTF8: &str = "the text is not UTF-8: save the file with that encoding";

fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

pub(super) fn within(bytes: usize, limit: u64) -> Result<()> {
    ensure!(
        bytes as u64 <= limit,
        "the file is larger than the limit of {limit} bytes"
    );
    Ok(())
}

/// A whole file of at most `limit` bytes. Errors name the file.
pub(crate) fn read_to_string(path: &Path, limit: u64) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        decoded(File::open(path)?)
            .take(limit + 1)
            .read_to_end(&mut bytes)?;
        within(bytes.len(), limit)?;
        String::from_utf8(bytes).ok().context(NOT_UTF8)
    };
    read().with_context(|| path.display().to_string())
}

/// The same of a file that is no text. Errors do not name it.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    within(file.metadata()?.len() as usize, limit)?;
    file.take(limit + 1).read_to_end(&mut bytes)?;
    within(bytes.len(), limit).map(|()| bytes)
}

/// Lines that end in LF, CRLF or CR. They stay bytes, so that one bad line spoils no other.
pub(super) struct Lines {
    input: BufReader<Box<dyn Read + Send>>,
    /// The number of the last line read, from 1.
    pub(super) number: u64,
    after_cr: bool,
}

impl Lines {
    pub(super) fn new(input: impl Read + Send + 'static) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 16, Box::new(decoded(input))),
            number: 0,
            after_cr: false,
        }
    }

    /// Whether more has arrived already, so that reading on is unlikely to wait for a writer.
    pub(super) fn is_ready(&self) -> bool {
        !self.input.buffer().trim_ascii_start().is_empty()
    }

    /// Waits for more input or its end. False if the source gives up first, as a pipe may be made to.
    pub(super) fn waits(&mut self) -> io::Result<bool> {
        match self.input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::TimedOut => Ok(false),
            other => other.map(|_| true),
        }
    }

    /// Whether a line and what follows have more control characters than a slip leaves in a text.
    pub(super) fn is_binary(&self, line: &[u8]) -> bool {
        let start = line.iter().chain(self.input.buffer()).take(512);
        let is_control = |it: &&u8| it.is_ascii_control() && !b"\t\n\r\x0c\x1b".contains(it);
        start.filter(is_control).count() >= 4
    }

    /// Replaces `line` with the next line. False at the end of the input.
    pub(super) fn read(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        line.clear();
        self.number += 1;
        loop {
            while !self.waits()? {}
            let buffer = self.input.buffer();
            if buffer.is_empty() {
                return Ok(!line.is_empty());
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            if line.len() + taken > MAX_LINE {
                let cause = format!("the line is longer than the limit of {} MB", MAX_LINE >> 20);
                return Err(io::Error::other(cause));
            }
            line.extend_from_slice(&buffer[..taken]);
            self.after_cr = buffer.get(taken) == Some(&b'\r');
            self.input.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// A whole file with LF for any line end, and with the Markdown fence that it was pasted in left blank.
pub(super) fn unfenced(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let fenced = text
        .trim()
        .strip_prefix("```")
        .and_then(|it| it.strip_suffix("```"));
    match fenced.and_then(|it| it.split_once('\n')) {
        Some((_, inside)) => {
            "\n".repeat(line_of(&text, text.len() - text.trim_start().len())) + inside
        }
        None => text,
    }
}

/// The line of a byte, from 1.
pub(super) fn line_of(text: &str, place: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..place.min(text.len())]).count()
}

/// The start of a user's text, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
