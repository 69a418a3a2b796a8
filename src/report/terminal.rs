//! A document as terminal text.

use unicode_width::UnicodeWidthStr;

use super::board::Face;
use super::document::Block;
use super::{Board, Document, Grid, Tone, printable};

/// Paragraphs wrap at this column, whatever the terminal, so that output can be compared.
const WIDTH: usize = 100;
const BOLD: &str = "1";
const DIM: &str = "2";

impl Document {
    /// The document without its charts, games and folded parts.
    pub(crate) fn terminal(&self, colour: bool) -> String {
        let pen = Pen { colour };
        let title = (!self.title.is_empty()).then(|| pen.paint(BOLD, &self.title) + "\n");
        let blocks = self.clone().into_blocks(0);
        let parts = title
            .into_iter()
            .chain(blocks.iter().filter_map(|block| pen.block(block)));
        parts.collect::<Vec<_>>().join("\n")
    }
}

struct Pen {
    colour: bool,
}

impl Pen {
    fn block(&self, block: &Block) -> Option<String> {
        Some(match block {
            Block::Heading(title, depth) => {
                let rule = if *depth == 0 { "=" } else { "-" }.repeat(width(title));
                format!("{}\n{}\n", self.paint(BOLD, title), self.paint(DIM, &rule))
            }
            Block::Text(text) => wrap(text, 0),
            Block::Facts(facts) => {
                let widest = facts.iter().map(|(name, _)| width(name)).max()?;
                let line = |(name, value): &(String, String)| {
                    let (gap, value) = (pad(name, widest), printable(value));
                    format!("{}{gap}  {value}\n", self.paint(DIM, name))
                };
                facts.iter().map(line).collect()
            }
            Block::Terms(terms) => {
                let widest = terms.iter().map(|(term, _)| width(term)).max()?;
                let line = |(term, meaning): &(String, String)| {
                    let (gap, meaning) = (pad(term, widest), wrap(meaning, widest + 2));
                    format!("{}{gap}  {meaning}", self.paint(BOLD, term))
                };
                terms.iter().map(line).collect()
            }
            Block::Verdict(tone, badge, text, _) => {
                let style = match tone {
                    Tone::Good => "1;32",
                    Tone::Bad => "1;31",
                    Tone::Open => "1;33",
                    Tone::Plain => BOLD,
                };
                format!(
                    "{}: {}",
                    self.paint(style, badge),
                    wrap(text, width(badge) + 2)
                )
            }
            Block::Link(label, url) => format!("{}: {}\n", printable(label), printable(url)),
            Block::Grid(grid) => self.grid(grid),
            Block::Board(board) => self.board(board),
            // Only a page has columns.
            Block::Chart(_) | Block::Replay(_) | Block::Details(..) | Block::Beside(_) => {
                return None;
            }
        })
    }

    fn grid(&self, grid: &Grid) -> String {
        let rows = || std::iter::once(&grid.header).chain(&grid.rows);
        let widest = |column: usize| rows().map(|row| width(&row[column])).max().unwrap_or(0);
        let columns: Vec<_> = (0..)
            .map(widest)
            .take(grid.header.len())
            .zip(grid.numeric())
            .collect();
        let mut text = String::new();
        for (i, row) in rows().enumerate() {
            let mut line = String::new();
            for (cell, &(widest, right)) in row.iter().zip(&columns) {
                let (gap, cell) = (pad(cell, widest), printable(cell));
                line += &if right {
                    format!("  {gap}{cell}")
                } else {
                    format!("  {cell}{gap}")
                };
            }
            let line = line.trim_end();
            text += &if i == 0 {
                self.paint(DIM, line)
            } else {
                line.into()
            };
            text.push('\n');
        }
        text
    }

    fn board(&self, board: &Board) -> String {
        let rows = board.lines();
        let labels = rows.iter().map(|row| width(row.label)).max();
        let noted = rows.iter().filter(|row| !row.note.is_empty());
        let room = |faces: &[Face]| faces.iter().map(|it| 4 + it.marks.len()).sum::<usize>();
        let widest = noted.map(|row| room(&row.faces)).max().unwrap_or(0);
        let mut text = String::new();
        for row in &rows {
            let faces: String = row.faces.iter().map(|face| self.face(face)).collect();
            let line = format!(
                "  {}{} {faces}{} {}",
                printable(row.label),
                pad(row.label, labels.unwrap_or(0)),
                " ".repeat(widest.saturating_sub(room(&row.faces))),
                printable(row.note),
            );
            text += line.trim_end();
            text.push('\n');
        }
        text
    }

    fn face(&self, face: &Face) -> String {
        let style = match face.suit {
            "Red" => "1;31",
            "Yellow" => "1;33",
            "Green" => "1;32",
            "Blue" => "1;94",
            "Purple" => "1;35",
            "Teal" => "1;36",
            "Black" => "1;90",
            "Pink" => "1;95",
            // No colour is better than another suit's.
            _ => BOLD,
        };
        let name = self.paint(style, &face.name) + &face.marks;
        if face.ringed {
            format!("[{name}]")
        } else {
            format!(" {name} ")
        }
    }

    fn paint(&self, style: &str, text: &str) -> String {
        let text = printable(text);
        if self.colour {
            format!("\x1b[{style}m{text}\x1b[0m")
        } else {
            text.into()
        }
    }
}

fn width(text: &str) -> usize {
    printable(text).width()
}

/// The spaces that bring `text` to this many columns.
fn pad(text: &str, columns: usize) -> String {
    " ".repeat(columns - width(text))
}

/// Breaks a paragraph that starts at column `indent` into lines that all do.
fn wrap(text: &str, indent: usize) -> String {
    let (mut lines, mut column) = (String::new(), indent);
    for word in printable(text).split(' ') {
        if column > indent && column + word.width() > WIDTH {
            lines += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            lines.push(' ');
        }
        lines += word;
        column += word.width() + 1;
    }
    lines + "\n"
}
