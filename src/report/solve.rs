//! The answers of `solve`. They come by the million, so each goes straight to bytes.

use std::fmt;
use std::io::{self, Write};

use super::escape::{printable, spreadsheet};
use crate::task::Answer;

const COLUMNS: &str =
    "file,line,turn,max,best,upper,proven,reason_kind,reason,checked,rules,remarks";
const IN_MEMORY: &str = "writing to memory cannot fail";

/// The lines that `solve` prints under the rules.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&printable(&self.file))?;
        if let Some(line) = self.line {
            write!(out, ", line {line}")?;
        }
        if self.turn > 1 {
            write!(out, ", before turn {}", self.turn)?;
        }
        let (best, upper, max) = (self.best, self.upper, self.max);
        if let Some(score) = self.final_score.filter(|&score| score < best) {
            write!(out, ": scores {score} of {max}")?;
        } else {
            match self.proven {
                true => write!(out, ": best {best} of {max}, proven")?,
                false => write!(out, ": best {best} to {upper} of {max}, not proven")?,
            }
        }
        match &self.reason {
            Some(reason) => writeln!(out, ": {reason}")?,
            None => writeln!(out)?,
        }
        if self.checked == Some(false) {
            writeln!(
                out,
                "  warning: the checker rejects this reason, which is a bug in hanahat"
            )?;
        }
        for remark in &self.remarks {
            writeln!(out, "  note: {}", printable(remark))?;
        }
        for (turn, words) in (self.turn..).zip(self.moves.iter().flatten()) {
            writeln!(out, "  turn {turn}: {}", printable(words))?;
        }
        (self.link.iter()).try_for_each(|link| writeln!(out, "  {link}"))
    }
}

/// Answers as they will be printed, in runs that share a heading: the rules in text, and the names
/// of the columns in CSV.
#[derive(Default)]
pub(crate) struct Answers {
    runs: Vec<(String, Vec<u8>)>,
    csv: Option<csv::Writer<Vec<u8>>>,
}

impl Answers {
    fn under(&mut self, heading: [&str; 2]) -> &mut Vec<u8> {
        let same = |(last, _): &(String, _)| last.strip_prefix(heading[0]) == Some(heading[1]);
        if !self.runs.last().is_some_and(same) {
            self.runs.push((heading.concat(), Vec::new()));
        }
        &mut self.runs.last_mut().expect("a run was just made").1
    }

    pub(crate) fn add_text(&mut self, answer: &Answer) {
        write!(self.under(["rules: ", &answer.rules]), "{answer}").expect(IN_MEMORY);
    }

    pub(crate) fn add_json(&mut self, answer: &Answer) {
        let out = self.under(["", ""]);
        serde_json::to_writer(&mut *out, answer).expect(IN_MEMORY);
        out.push(b'\n');
    }

    pub(crate) fn add_csv(&mut self, answer: &Answer) {
        let more = answer.moves.as_ref().map_or("", |_| ",moves,link");
        self.under([COLUMNS, more]);
        let csv = (self.csv).get_or_insert_with(|| csv::Writer::from_writer(Vec::new()));
        let row = (
            (spreadsheet(&answer.file), answer.line, answer.turn),
            (answer.max, answer.best, answer.upper, answer.proven),
            (answer.reason_kind, &answer.reason, answer.checked),
            (&answer.rules, spreadsheet(&answer.remarks.join("; "))),
        );
        match &answer.moves {
            None => csv.serialize(row),
            Some(moves) => csv.serialize((row, spreadsheet(&moves.join("; ")), &answer.link)),
        }
        .expect(IN_MEMORY);
    }

    /// Prints the answers, with each heading that differs from the one `shown` last.
    pub(crate) fn write(self, mut out: impl Write, shown: &mut String) -> io::Result<()> {
        for (heading, bytes) in self.runs {
            if heading != *shown {
                writeln!(out, "{heading}")?;
                *shown = heading;
            }
            out.write_all(&bytes)?;
        }
        let rows = self.csv.map(|csv| csv.into_inner().expect(IN_MEMORY));
        out.write_all(&rows.unwrap_or_default())
    }
}
