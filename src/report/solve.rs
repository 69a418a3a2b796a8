//! The answers of `solve`. They come by the million, so each goes straight to bytes.

use std::fmt;
use std::io::{self, Write};

use super::endings::source;
use super::escape::{printable, spreadsheet};
use super::numbers::range;
use super::{Document, Grid, Layout, Replay};
use crate::task::Answer;
use crate::task::words::in_site_letters;

const COLUMNS: &str =
    "file,line,turn,max,best,upper,proven,reason_kind,reason,checked,rules,remarks";
const REJECTED: &str = "The checker rejects this reason, which is a bug in hanahat.";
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

impl Answer {
    /// The answer as a page, with its line to step through.
    pub(crate) fn page(&self) -> Document {
        let mut page = Document::new("Best score");
        let (best, max) = (range(self.best, self.upper), self.max);
        let why = self.reason.as_ref().map(|it| format!(": {it}"));
        page.finding(match self.final_score.filter(|&score| score < self.best) {
            Some(score) => format!("The game is over, and scores {score} of {max}."),
            None => format!(
                "With every card known, the best score is {best} of {max}{}.",
                why.unwrap_or_default()
            ),
        });
        page.finding(match (self.proven, self.checked) {
            (_, Some(false)) => REJECTED,
            (true, _) => "That is proven.",
            (false, _) => "The budget ran out before it was proven: raise --budget.",
        });
        page.fact("Source", source(&self.file, self.line))
            .fact("Rules", &self.rules);
        if self.turn > 1 {
            page.fact("Before turn", self.turn);
        }
        self.remarks.iter().for_each(|it| _ = page.fact("Note", it));
        // A replay starts at the deal, whose best score may be higher.
        let Some(game) = self.game.as_ref().filter(|_| self.turn == 1) else {
            let mut grid = Grid::new(["A line that reaches it"]);
            for (turn, words) in (self.turn..).zip(self.moves.iter().flatten()) {
                grid.row([format!("Turn {turn}: {words}")]);
            }
            if !grid.rows.is_empty() {
                page.grid(grid);
            }
            return page;
        };
        let title = format!("A line that scores {}, with every card known", self.best);
        let mut replay = Replay::new(title, game, Layout::NewestFirst, self.best, &[]);
        replay.link = self.link.clone();
        page.replay(replay);
        page.reworded(|text| in_site_letters(game.rules().variant(), game.names(), text))
    }
}

/// One page of several answers, with the message for each entry that was refused.
#[cfg(feature = "browser")]
pub(crate) fn gathered(answers: &[Answer], refused: &[String]) -> Document {
    let mut page = match answers {
        [only] => only.page(),
        _ => {
            let mut page = Document::new("Best scores");
            let won = answers.iter().filter(|it| it.best == it.max).count();
            let open = answers
                .iter()
                .filter(|it| it.best < it.max && it.upper == it.max);
            page.finding(format_args!(
                "With every card known, {} of {} can reach the maximum.",
                range(won, won + open.count()),
                super::numbers::counted(answers.len() as u64, "deal")
            ));
            let mut grid = Grid::new(["Deal", "Best", "Of", "Why no more", "Rules"]);
            for it in answers {
                let (best, reason) = (range(it.best, it.upper), it.reason.clone());
                let (max, rules) = (it.max.to_string(), it.rules.clone());
                grid.row([
                    source(&it.file, it.line),
                    best,
                    max,
                    reason.unwrap_or_default(),
                    rules,
                ]);
            }
            page.grid(grid);
            for it in answers {
                let rejected = (it.checked == Some(false)).then_some(REJECTED);
                for note in it.remarks.iter().map(String::as_str).chain(rejected) {
                    page.text(format_args!("{}: {note}", source(&it.file, it.line)));
                }
            }
            page
        }
    };
    if !refused.is_empty() {
        page.section("Entries that were refused");
        refused.iter().for_each(|it| _ = page.text(it));
    }
    page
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
