//! Faults that users met, each with its right result. `files` holds their inputs.
#![cfg(unix)]

#[path = "../support/command.rs"]
mod command;
mod importer;
mod lost_work;
mod misread;
mod pages;
mod refused;

use command::Folder;

/// A folder with a copy of each file of `files`.
fn folder() -> Folder {
    let folder = Folder::new();
    let files = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/files");
    for file in std::fs::read_dir(files).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        folder.write(&name, std::fs::read(file.path()).unwrap());
    }
    folder
}
