//! Runs the commands of `docs/tutorial.md`, and finds in their output each line that the page shows.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;

use command::{Folder, texts};

const PAGE: &str = include_str!("../../docs/tutorial.md");

/// The text with each run of white space as one space, since tables and wrapping may shift.
fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_command_prints_what_the_page_shows() {
    let folder = Folder::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    std::os::unix::fs::symlink(examples, folder.path("examples")).unwrap();
    let blocks = PAGE.split("```console").skip(1);
    let blocks = blocks.map(|block| block.split_once("```").unwrap().0);
    let steps: Vec<_> = blocks.flat_map(|it| it.split("\n$ ").skip(1)).collect();
    assert_eq!(steps.len(), PAGE.matches("\n$ ").count());
    assert!(steps.len() >= 5);
    for step in steps {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let output = folder.shell(line).output().unwrap();
        let (out, err) = texts(&output);
        // The code of mod20 is refuted, for which `verify` exits with 1.
        let code = i32::from(line.starts_with("hanahat verify"));
        assert_eq!(output.status.code(), Some(code), "{line}: {err}");
        let printed = words(&out);
        let mut rest = printed.as_str();
        for shown in shown.lines().map(words).filter(|it| it != "...") {
            let found = rest.split_once(&shown);
            rest = found
                .unwrap_or_else(|| panic!("{line}: no {shown:?} in\n{out}"))
                .1;
        }
    }
}
