//! Convention files of version 2 through the command: mistakes, turns, sheets and `improve`.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;
mod improve;
mod mistakes;
mod playing;
mod reading;

const HGROUP: &str = include_str!("../../examples/codes/hgroup-4.toml");
const MOD20: &str = include_str!("../../examples/codes/mod20.toml");
const DUPLICATES: &str = include_str!("../faults/files/duplicates.toml");

/// A folder with this text in `code.toml`.
fn with(text: impl AsRef<str>) -> command::Folder {
    let folder = command::Folder::new();
    folder.write("code.toml", text.as_ref());
    folder
}

fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old}");
    text.replacen(old, new, 1)
}
