//! Every way to name an output, against every kind of file that may be there.

use std::fs;

use super::{GAME, shell};
use crate::command::Folder;

const ANALYSIS: &str = "command = 'bound'\ndeals = 5";
const COUNT: &str = "bound --exhaustive -p 2 --hand-size 1 --suits 1 --copies 2,1";
const CHART: &str = "out/a/share-of-deals-at-each-score.svg";

/// A command, the file that it writes, and the kind of that.
fn writers() -> Vec<(String, &'static str, &'static str)> {
    let pages = [
        "analyze mod30 -n 1",
        "bound -n 1",
        "simulate mod20 -n 1",
        "losses mod20 -n 1",
        "compare mod20 cheat -n 1",
        COUNT,
        "merge kept/run",
        "verify cox-recommend -n 0 --opening",
        "decode mod20 --position p4v3s1",
        &format!("review {GAME}"),
        "endings p3v0s1 --samples 1",
    ];
    let mut all = Vec::from_iter(pages.map(|it| (format!("{it} --html out/x"), "out/x", "page")));
    let runs = pages[..5].iter();
    all.extend(runs.map(|it| (format!("{it} --save out/x"), "out/x", "run")));
    let run = "run a.toml --out out --also html,json,csv";
    let others = [
        (&*format!("{COUNT} --save out/x"), "out/x", "count"),
        ("analyze mod20 -n 1", "hanahat-mod20.html", "page"),
        ("verify mod20 -n 0 --export out", "out/strike.json", "game"),
        ("run a.toml --save out", "out/a-1.run", "run"),
        (run, "out/a.md", "markdown"),
        (run, "out/a.html", "page"),
        (run, "out/a.json", "json"),
        (run, "out/a.csv", "csv"),
        (run, CHART, "chart"),
    ];
    all.extend(others.map(|(command, file, kind)| (command.to_owned(), file, kind)));
    all
}

/// A folder whose `kept` holds a file of each of our kinds, by its name, and some of the user's.
fn stocked() -> Folder {
    let folder = crate::folder();
    folder.write("a.toml", ANALYSIS);
    let made = format!(
        "set -e; mkdir kept; hanahat {COUNT} --save kept/count
        hanahat run a.toml --out out --also html,json,csv --save out
        hanahat verify mod20 -n 0 --export out || [ $? = 1 ]
        cp {GAME} mod30-code.toml card-a-line.txt api-variants.json a.toml kept
        mv {CHART} kept/chart; cd out; mv a.html ../kept/page; mv a-1.run ../kept/run
        mv a.md ../kept/markdown; mv a.json ../kept/json; mv a.csv ../kept/csv
        mv strike.json ../kept/game"
    );
    shell(&folder, &made);
    for (name, text) in [
        ("html", &b"<!DOCTYPE html>\n<p>About hanahat</p>"[..]),
        ("md", b"# Notes on hanahat run\n"),
        ("svg", b"<svg xmlns=\"http://www.w3.org/2000/svg\"/>"),
        ("json", b"{\"title\":\"Mine\",\"sections\":[]}"),
        ("csv", b"section,mark\n1,2\n"),
        ("bin", b"\0\xff\xfe"),
        ("blank", b"\n"),
    ] {
        folder.write(&format!("kept/my.{name}"), text);
    }
    folder
}

fn clear(folder: &Folder) {
    shell(folder, "rm -rf out reports hanahat-*.html; mkdir -p out/a");
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = stocked();
    let kept = fs::read_dir(folder.path("kept")).unwrap();
    let kept = Vec::from_iter(kept.map(Result::unwrap));
    assert_eq!(kept.len(), 20);
    for (command, file, kind) in writers() {
        clear(&folder);
        for other in kept.iter().filter(|other| other.file_name() != kind) {
            let bytes = fs::read(other.path()).unwrap();
            folder.write(file, &bytes);
            let (out, err) = folder.ends(2, &command);
            let message = format!("cannot write {file}: it exists, and is not a");
            assert!(err.contains(&message), "{command} over {other:?}: {err}");
            assert!(fs::read(folder.path(file)).unwrap() == bytes, "{command}");
            // Only a chart's name is not known before the work.
            assert!(out.is_empty() && (kind == "chart" || !err.contains("wrote")));
        }
    }
}

#[test]
fn every_output_replaces_an_empty_file_its_own_and_that_of_the_first_release() {
    let folder = stocked();
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/outputs/0.1.0");
    for (command, file, kind) in writers() {
        clear(&folder);
        let write = || {
            let output = folder.command(&command).output().unwrap();
            assert_ne!(output.status.code(), Some(2), "{command}: {output:?}");
            fs::read(folder.path(file)).unwrap()
        };
        folder.write(file, "");
        let written = write();
        assert!(!written.is_empty() && write() == written, "{command}");
        // `tests/stored` resumes the stored runs of each release.
        if !["run", "count"].contains(&kind) {
            folder.write(file, fs::read(format!("{released}/{kind}")).unwrap());
            assert!(write() == written, "{command}");
        }
    }
}

/// Each input here is empty or of the output's own kind, so only its being an input protects it.
#[test]
fn no_output_replaces_an_input_under_any_name() {
    let folder = stocked();
    let spellings = [
        "in/x.json",
        "./in//x.json",
        "\"$PWD/in/x.json\"",
        "absent/../in/x.json",
        "soft",
        "hard",
        "linked/x.json",
        "/dev/stdout >> in/x.json",
    ];
    shell(
        &folder,
        "mkdir in; : > in/x.json; ln -s in/x.json soft; ln in/x.json hard; ln -s in linked",
    );
    for contents in [String::new(), folder.read("kept/page")] {
        folder.write("in/x.json", &contents);
        for command in [
            "review in/x.json",
            "review in",
            "review soft",
            "review - < in/x.json",
            "review /dev/stdin < in/x.json",
            "review p3v0s1 --variant-list in/x.json",
            "endings p3v0s1 linked",
            "bound --deal-file in/x.json",
            "analyze mod20 --deal-file - < hard",
            "verify mod20 --position in/x.json",
            "decode mod20 --position in",
        ] {
            for output in spellings {
                let command = format!("{command} --html {output}");
                folder.refuses(&command, "it is an input of this command");
                assert!(folder.read("in/x.json") == contents, "{command}");
            }
        }
    }
    shell(&folder, "cp kept/game in/strike.json; : > in/a.md");
    for (command, file) in [
        (
            "verify mod20 --position in/strike.json --export linked",
            "in/strike.json",
        ),
        (
            "simulate mod30-code.toml --save ./mod30-code.toml",
            "mod30-code.toml",
        ),
        (
            "verify mod30-code.toml --html mod30-code.toml",
            "mod30-code.toml",
        ),
        ("merge kept/run --html kept/run", "kept/run"),
        ("run a.toml in/a.md --out in", "in/a.md"),
    ] {
        let before = fs::read(folder.path(file)).unwrap();
        folder.refuses(command, "it is an input of this command");
        assert!(fs::read(folder.path(file)).unwrap() == before, "{command}");
    }
}

#[test]
fn an_output_that_cannot_be_is_refused_before_the_work() {
    let folder = crate::folder();
    folder.write("a.toml", ANALYSIS);
    shell(&folder, "ln -s circle circle");
    for (command, message) in [
        (
            "bound -n 1e12 --html x --save ./x",
            "also writes an HTML report there",
        ),
        ("bound -n 1e12 --html .", "it is a folder"),
        ("bound -n 1e12 --html circle", "go round in a circle"),
        (
            "verify mod20 -n 1e12 --export a.toml",
            "a.toml: it is not a folder",
        ),
        (
            "bound -n 1e12 --html /dev/stdin < a.toml",
            "only for reading",
        ),
        ("bound -n 1e12 --save /dev/stdout >> a.toml", "its own name"),
        ("run a.toml --out a.toml", "a.toml: it is not a folder"),
        ("run a.toml --save a.toml", "a.toml: it is not a folder"),
    ] {
        folder.refuses(command, message);
    }
    assert!(!folder.path("x").exists() && folder.read("a.toml") == ANALYSIS);
}
