//! The sources keep to the rooms of `docs/architecture.md`.

mod checks;
mod planted;
mod sources;
mod tokens;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use sources::Sources;

const TABLE: &str = include_str!("../../docs/architecture.md");

/// The name and text of each Rust file in `folder`, which is empty or ends with a slash.
fn read(src: &Path, folder: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(src.join(folder)).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{folder}{}", path.file_name().unwrap().display());
        if path.is_dir() {
            files.extend(read(src, &format!("{name}/")));
        } else if name.ends_with(".rs") {
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    files
}

#[track_caller]
fn assert_none(check: impl Fn(&Sources) -> BTreeSet<String>) {
    let files = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "");
    let sources = Sources::new(files.iter().map(|(name, text)| (&name[..], &text[..])));
    let found = Vec::from_iter(check(&sources));
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

#[test]
fn no_module_imports_from_a_later_row() {
    let rows = checks::rows(TABLE);
    assert_none(|sources| checks::against_the_rows(sources, &rows));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let rooms = checks::rows(TABLE).concat();
    assert_none(|sources| checks::circles(sources, &rooms));
}

#[test]
fn cli_and_report_neither_play_solve_nor_prove() {
    assert_none(checks::work_in_fronts);
}

#[test]
fn only_the_front_ends_reach_the_system() {
    assert_none(checks::system_outside_fronts);
}
