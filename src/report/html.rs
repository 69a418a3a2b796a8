//! A document as one self-contained page.

use askama::Template;

use super::Document;
use super::document::Block;

const SCRIPT: &str = include_str!("templates/replay.js");

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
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

fn render(blocks: &[Block]) -> String {
    Blocks { blocks }.to_string()
}

/// JSON that cannot close the script element that holds it.
fn embed(data: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(data).expect("a replay has only strings for keys");
    json.replace('<', "\\u003c")
}
