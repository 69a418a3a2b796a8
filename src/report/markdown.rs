//! A document as Markdown, with its charts as SVG files beside it.

use super::document::Block;
use super::escape::markdown as escape;
use super::{Board, Chart, Document, Grid};

/// A page and its pictures.
pub(crate) struct Markdown {
    pub(crate) text: String,
    /// Each picture's file name and contents.
    pub(crate) pictures: Vec<(String, String)>,
    /// The pictures' folder, as the start of a relative address.
    folder: String,
}

impl Document {
    /// The page, which expects its pictures in `folder` beside it.
    pub(crate) fn markdown(&self, folder: &str) -> Markdown {
        let encode = |byte: u8| match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' | b'.' => {
                char::from(byte).to_string()
            }
            _ => format!("%{byte:02X}"),
        };
        let mut page = Markdown {
            text: format!("# {}\n", escape(&self.title)),
            pictures: Vec::new(),
            folder: folder.bytes().map(encode).collect(),
        };
        page.blocks(&self.clone().into_blocks(0));
        page
    }
}

impl Markdown {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            let text = match block {
                Block::Heading(title, depth) => {
                    format!("{} {}", "#".repeat(depth + 2), escape(title))
                }
                Block::Text(text) => escape(text),
                Block::Facts(facts) | Block::Terms(facts) => lines(
                    facts
                        .iter()
                        .map(|(name, value)| format!("- **{}:** {}", escape(name), escape(value))),
                ),
                Block::Verdict(_, badge, text, _) => {
                    format!("**{}:** {}", escape(badge), escape(text))
                }
                Block::Link(label, url) => format!("[{}](<{url}>)", escape(label)),
                Block::Grid(table) => grid(table),
                Block::Board(table) => board(table),
                Block::Chart(chart) => self.picture(chart),
                Block::Replay(replay) => {
                    let title = escape(&replay.title);
                    let head = match &replay.link {
                        Some(url) => format!("[{title}](<{url}>)\n"),
                        None => format!("{title}\n"),
                    };
                    let notes = replay
                        .drops
                        .iter()
                        .map(|drop| format!("- {}", escape(&drop.note)));
                    lines([head].into_iter().chain(notes))
                }
                Block::Beside(columns) => {
                    columns.iter().for_each(|it| self.blocks(it));
                    continue;
                }
                Block::Details(summary, inner, _) => {
                    let summary = super::printable(summary);
                    let Ok(summary) = askama::filters::escape(summary, askama::filters::Html);
                    self.text += &format!("\n<details>\n<summary>{summary}</summary>\n");
                    self.blocks(inner);
                    "</details>".into()
                }
            };
            self.text += &format!("\n{text}\n");
        }
    }

    /// Files a chart under a name made from its title, so that links to it outlive other changes.
    fn picture(&mut self, chart: &Chart) -> String {
        let title = chart.title.to_ascii_lowercase();
        let head = title.split(',').next().unwrap_or_default();
        let words = head.split(|c: char| !c.is_ascii_alphanumeric());
        let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let (mut name, mut number) = (format!("{stem:.80}.svg"), 1);
        while self.pictures.iter().any(|(taken, _)| *taken == name) {
            number += 1;
            name = format!("{stem:.80}-{number}.svg");
        }
        let image = format!("![{}]({}/{name})", escape(&chart.title), self.folder);
        self.pictures.push((name, chart.file()));
        image
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn grid(grid: &Grid) -> String {
    let row = |cells: &Vec<String>| {
        let cells: Vec<_> = cells.iter().map(|cell| escape(cell)).collect();
        format!("| {} |", cells.join(" | "))
    };
    let align = |right| if right { "|--:" } else { "|---" };
    let rule = grid.numeric().into_iter().map(align).collect::<String>() + "|";
    lines(
        [row(&grid.header), rule]
            .into_iter()
            .chain(grid.rows.iter().map(row)),
    )
}

fn board(board: &Board) -> String {
    lines(board.lines().iter().map(|row| {
        let mut line = format!("- {}:", escape(row.label));
        for face in &row.faces {
            let bold = if face.ringed { "**" } else { "" };
            line += &format!(" {bold}`{}{}`{bold}", face.site_name, face.marks);
        }
        format!("{line} {}", escape(row.note)).trim_end().into()
    }))
}
