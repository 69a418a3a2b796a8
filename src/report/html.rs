//! A document as one self-contained page.

use askama::Template;

use super::Document;
use super::document::Block;

/// The script's modules, each after those that it imports.
const MODULES: [&str; 4] = [
    include_str!("templates/board.js"),
    include_str!("templates/replay.js"),
    include_str!("templates/parts.js"),
    include_str!("templates/page.js"),
];

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    document: &'a Document,
}

#[derive(Template)]
#[template(path = "head.html", config = "src/report/askama.toml")]
struct Head<'a> {
    document: &'a Document,
}

#[derive(Template)]
#[template(path = "blocks.html", config = "src/report/askama.toml")]
struct Blocks<'a> {
    blocks: &'a [Block],
}

impl Document {
    /// The whole document, with its style and script inside.
    pub(crate) fn html(&self) -> String {
        Page { document: self }.to_string()
    }
}

/// What a page shows of a document, for one that has the styles and the script already.
#[cfg(feature = "browser")]
#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Body {
    /// The HTML in pieces, so that a long one can be put in a little at a time.
    parts: Vec<String>,
    is_sheet: bool,
}

#[cfg(feature = "browser")]
impl Document {
    pub(crate) fn body(&self) -> Body {
        let blocks = self.blocks.chunks(1).map(render);
        Body {
            parts: [head(self)].into_iter().chain(blocks).collect(),
            is_sheet: self.is_sheet,
        }
    }
}

/// The modules as one, since a page loads nothing.
fn script() -> String {
    let lines = MODULES
        .iter()
        .flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

fn head(document: &Document) -> String {
    Head { document }.to_string()
}

fn render(blocks: &[Block]) -> String {
    Blocks { blocks }.to_string()
}

/// JSON that cannot close the script element that holds it.
fn embed(data: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(data).expect("a board has only strings for keys");
    json.replace('<', "\\u003c")
}
