//! Which files of a folder are read.

pub(crate) const NO_GAMES: &str = "the folder holds no .json or .jsonl file";

/// Whether a file or folder of this name is passed over.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

pub(crate) fn holds_games(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".json", ".jsonl", ".ndjson"]
        .iter()
        .any(|end| name.ends_with(end))
}
