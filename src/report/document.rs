//! What a report says, apart from how any format shows it.

use std::fmt::Display;

use super::{Board, Chart, Replay, Tone};

/// What a result says whose work did not end.
pub(crate) const PARTIAL: &str = "This result is partial: the work was interrupted.";

/// A title, a finding and a list of blocks. Every string is plain text.
#[derive(Clone, Default)]
pub(crate) struct Document {
    pub(super) title: String,
    pub(super) finding: String,
    /// Short answers under the finding, each behind its subject.
    pub(super) answers: Vec<(String, String)>,
    pub(super) facts: Vec<(String, String)>,
    pub(super) blocks: Vec<Block>,
    pub(in crate::report) is_sheet: bool,
}

#[derive(Clone)]
pub(super) enum Block {
    /// A heading and its depth, from 0.
    Heading(String, usize),
    Text(String),
    Facts(Vec<(String, String)>),
    /// Words, each with what it means.
    Terms(Vec<(String, String)>),
    /// A badge, its sentence, and the address on the page that the badge leads to.
    Verdict(Tone, String, String, Option<String>),
    Link(String, String),
    Grid(Grid),
    Board(Board),
    Chart(Chart),
    Replay(Replay),
    /// A summary, what it hides, and its address on the page.
    Details(String, Vec<Block>, Option<String>),
    /// Two columns, where a page has the room.
    Beside([Vec<Block>; 2]),
}

impl Document {
    /// An empty document. An empty title is not shown.
    pub(crate) fn new(title: impl Display) -> Self {
        Self {
            title: title.to_string(),
            ..Self::default()
        }
    }

    /// Has its page print in small columns.
    pub(crate) fn sheet(&mut self) -> &mut Self {
        self.is_sheet = true;
        self
    }

    /// Adds a sentence to the opening finding.
    pub(crate) fn finding(&mut self, sentence: impl Display) -> &mut Self {
        let space = if self.finding.is_empty() { "" } else { " " };
        self.finding += &format!("{space}{sentence}");
        self
    }

    /// Adds a short answer under the finding.
    pub(crate) fn answer(&mut self, subject: &str, answer: impl Display) -> &mut Self {
        self.answers.push((subject.into(), answer.to_string()));
        self
    }

    /// Adds a legend, unless it is empty.
    pub(crate) fn terms(
        &mut self,
        terms: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> &mut Self {
        let terms = terms.into_iter();
        let terms = terms.map(|(term, meaning)| (term.to_string(), meaning.to_string()));
        let terms: Vec<_> = terms.collect();
        (self.blocks).extend((!terms.is_empty()).then_some(Block::Terms(terms)));
        self
    }

    /// Names a setting, such as the rules or the seed, under the finding.
    pub(crate) fn fact(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.facts.push((name.into(), value.to_string()));
        self
    }

    /// Starts a section.
    pub(crate) fn section(&mut self, title: impl Display) -> &mut Self {
        self.push(Block::Heading(title.to_string(), 0))
    }

    /// Adds a paragraph.
    pub(crate) fn text(&mut self, text: impl Display) -> &mut Self {
        self.push(Block::Text(text.to_string()))
    }

    /// Adds a sentence behind a coloured badge, such as "proved".
    pub(crate) fn verdict(&mut self, tone: Tone, badge: &str, text: impl Display) -> &mut Self {
        self.push(Block::Verdict(tone, badge.into(), text.to_string(), None))
    }

    /// Gives the verdict just added an address on the page to lead to, or the folded part one to bear.
    pub(crate) fn at(&mut self, address: String) -> &mut Self {
        if let Some(Block::Verdict(.., at) | Block::Details(.., at)) = self.blocks.last_mut() {
            *at = Some(address);
        }
        self
    }

    /// Adds a link to an address of our own making.
    pub(crate) fn link(&mut self, label: impl Display, url: String) -> &mut Self {
        self.push(Block::Link(label.to_string(), url))
    }

    pub(crate) fn grid(&mut self, grid: Grid) -> &mut Self {
        self.push(Block::Grid(grid))
    }

    pub(crate) fn board(&mut self, board: Board) -> &mut Self {
        self.push(Block::Board(board))
    }

    /// Adds a chart. The terminal leaves it out, so give its figures in a grid too.
    pub(crate) fn chart(&mut self, chart: Chart) -> &mut Self {
        self.push(Block::Chart(chart))
    }

    /// Adds a game to step through in HTML. Markdown names its losses; the terminal leaves it out.
    pub(crate) fn replay(&mut self, replay: Replay) -> &mut Self {
        self.push(Block::Replay(replay))
    }

    /// Adds another document, less its title, folded under a summary. The terminal leaves it out.
    pub(crate) fn details(&mut self, summary: impl Display, inner: Self) -> &mut Self {
        self.push(Block::Details(
            summary.to_string(),
            inner.into_blocks(1),
            None,
        ))
    }

    /// Adds the blocks of two documents side by side, or those of the second alone.
    pub(crate) fn beside(&mut self, left: Self, right: Self) -> &mut Self {
        match left.blocks.is_empty() {
            true => self.append(right),
            false => self.push(Block::Beside([left.blocks, right.blocks])),
        }
    }

    /// Adds another document as a section, headed by its title if it has one.
    pub(crate) fn append(&mut self, inner: Self) -> &mut Self {
        let titled = !inner.title.is_empty();
        if titled {
            self.section(&inner.title);
        }
        self.blocks.extend(inner.into_blocks(titled.into()));
        self
    }

    /// Everything below the title, with the headings `deeper` levels down.
    pub(super) fn into_blocks(self, deeper: usize) -> Vec<Block> {
        let finding = (!self.finding.is_empty()).then_some(Block::Text(self.finding));
        let answers = (!self.answers.is_empty()).then_some(Block::Terms(self.answers));
        let facts = (!self.facts.is_empty()).then_some(Block::Facts(self.facts));
        let body = self.blocks.into_iter().map(|block| match block {
            Block::Heading(title, depth) => Block::Heading(title, depth + deeper),
            other => other,
        });
        finding
            .into_iter()
            .chain(answers)
            .chain(facts)
            .chain(body)
            .collect()
    }

    /// The same with every sentence that may name a card put through `reword`.
    pub(super) fn reworded(mut self, reword: impl Fn(&str) -> String) -> Self {
        for text in self
            .blocks
            .iter_mut()
            .flat_map(Block::sentences)
            .chain([&mut self.finding])
        {
            *text = reword(text);
        }
        self
    }

    /// The same without the games to step through, which take most of a page's size.
    pub(crate) fn without_replays(self) -> Self {
        self.without(|block| matches!(block, Block::Replay(_)))
    }

    pub(super) fn without(mut self, is_left_out: fn(&Block) -> bool) -> Self {
        fn strip(blocks: &mut Vec<Block>, is_left_out: fn(&Block) -> bool) {
            blocks.retain(|block| !is_left_out(block));
            (blocks.iter_mut().flat_map(Block::inner)).for_each(|it| strip(it, is_left_out));
        }
        strip(&mut self.blocks, is_left_out);
        self
    }

    /// The same with the mark of interrupted work, if it is due.
    pub(crate) fn marked(mut self, is_partial: bool) -> Self {
        if is_partial {
            self.finding(PARTIAL);
        }
        self
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}

impl Block {
    fn sentences(&mut self) -> Vec<&mut String> {
        match self {
            Self::Text(text) | Self::Verdict(_, _, text, _) => vec![text],
            Self::Grid(grid) => grid.rows.iter_mut().flatten().collect(),
            Self::Chart(chart) => chart.captions().collect(),
            other => (other.inner().iter_mut().flatten())
                .flat_map(Self::sentences)
                .collect(),
        }
    }

    fn inner(&mut self) -> &mut [Vec<Self>] {
        match self {
            Self::Details(_, inner, _) => std::slice::from_mut(inner),
            Self::Beside(columns) => columns,
            _ => &mut [],
        }
    }
}

/// A table of text. A column of figures is set to the right.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// For each row, the address on the page that its first cell leads to.
    pub(super) links: Vec<Option<String>>,
}

impl Grid {
    pub(crate) fn new(header: impl IntoIterator<Item = impl Display>) -> Self {
        Self {
            header: header.into_iter().map(|cell| cell.to_string()).collect(),
            rows: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Adds a row, with empty cells for any that are missing at its end.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        self.linked_row(None, cells);
    }

    /// Adds a row whose first cell may lead to an address on the page.
    pub(crate) fn linked_row(
        &mut self,
        address: Option<String>,
        cells: impl IntoIterator<Item = impl Display>,
    ) {
        self.links.push(address);
        let mut row: Vec<_> = cells.into_iter().map(|cell| cell.to_string()).collect();
        row.resize(self.header.len(), String::new());
        self.rows.push(row);
    }

    /// For each column, whether it holds figures alone.
    pub(super) fn numeric(&self) -> Vec<bool> {
        let figure = |cell: &str| {
            let mut rest = cell.split(" to ").flat_map(str::chars);
            rest.all(|c| c.is_ascii_digit() || " .,%+-±()<".contains(c))
        };
        (0..self.header.len())
            .map(|column| self.rows.iter().all(|row| figure(&row[column])))
            .collect()
    }
}
