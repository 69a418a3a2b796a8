//! The runs in `runs`, which the release or the format that names each folder wrote. They are never
//! rewritten.
//!
//! `commands.txt` has the command of each, and `NAME.json` what 0.1.0 printed for it.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::command::Folder;

/// A folder with a copy of the runs of a release.
pub fn runs_of(release: &str) -> Folder {
    let (folder, runs) = (Folder::new(), "tests/stored/runs");
    let runs = Path::new(env!("CARGO_MANIFEST_DIR")).join(runs);
    fs::copy(runs.join("code.toml"), folder.path("code.toml")).unwrap();
    for release in ["0.1.0", release] {
        for file in fs::read_dir(runs.join(release)).unwrap().flatten() {
            fs::copy(file.path(), folder.path("").join(file.file_name())).unwrap();
        }
    }
    folder
}

fn commands() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("runs/commands.txt").lines();
    lines.map(|line| line.split_once(": ").unwrap())
}

pub fn command(name: &str) -> &'static str {
    commands().find(|it| it.0 == name).unwrap().1
}

/// Checks that every field of the first printing is unchanged. A later release may add fields.
#[track_caller]
pub fn assert_prints(folder: &Folder, name: &str, printed: &str) {
    fn keeps(old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Object(old), _) => old.iter().all(|(key, old)| keeps(old, &new[key])),
            (Value::Array(old), Value::Array(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
            }
            // A typed position has gained fields too.
            (Value::String(old), Value::String(new)) if old.starts_with("stacks: ") => old
                .split("; ")
                .all(|old| new.split("; ").any(|new| new == old)),
            _ => old == new,
        }
    }
    let first = folder.read(&format!("{name}.json"));
    let [old, new] = [&first, printed].map(|text| serde_json::from_str(text).unwrap());
    assert!(keeps(&old, &new), "{name} printed\n{first}\nand now\n{new}");
}

#[test]
fn every_run_prints_its_first_figures() {
    for (release, names) in [
        ("0.1.0", commands().map(|it| it.0).collect()),
        (
            "0.2.0",
            vec!["bound", "simulate", "luck", "code-1", "analyze-code"],
        ),
        ("format-3", vec!["analyze-code"]),
    ] {
        let folder = runs_of(release);
        for name in names {
            let is_part = name == "unfinished" || command(name).contains("--shard");
            let merge = format!("merge {name}.run --format json");
            assert_prints(
                &folder,
                name,
                &folder.ends(2 * i32::from(is_part), &merge).0,
            );
        }
    }
}

#[test]
fn a_run_merges_with_its_own_shards() {
    let folder = runs_of("0.1.0");
    fs::remove_file(folder.path("code.toml")).unwrap();
    for (name, files) in [("shards", "shard-?.run"), ("codes", "code-?.run")] {
        let printed = folder.text(&format!("merge {files} --format json"));
        assert_prints(&folder, name, &printed);
    }
}

#[test]
fn format_4_keeps_causes_and_losses_by_seat() {
    let folder = runs_of("format-4");
    let printed = folder.text("merge mixed.run --format json");
    assert_prints(&folder, "mixed", &printed);
    assert!(printed.contains(r#""by_agent":[{"#) && printed.contains(r#""causes":[{"#));
}

#[test]
fn format_5_keeps_fouls() {
    let folder = runs_of("format-5");
    let printed = folder.text("merge fouls.run --format json");
    assert_prints(&folder, "fouls", &printed);
    assert!(printed.contains(r#""illegal":8,"timeouts":0,"crashes":0,"forfeits":4"#));
}

// The tests below hold while the parts that these runs use are in their first revision.

#[test]
fn a_finished_run_is_rewritten_as_the_run_played_today() {
    let folder = runs_of("0.1.0");
    for name in ["bound", "simulate", "losses", "luck", "custom", "code-1"] {
        let (_, note) = folder.ends(0, &format!("{} --save {name}.run", command(name)));
        assert!(note.contains("resuming") && !note.contains("with 0"));
        folder.text(&format!("{} --save {name}.new", command(name)));
        // A run with losses keeps the older revision of their reasons, and says so.
        let has_losses = ["losses", "analyze"]
            .iter()
            .any(|it| command(name).starts_with(it));
        assert_eq!(note.contains("another release gave"), has_losses, "{name}");
        if has_losses {
            let printed = ["run", "new"].map(|it| folder.json(&format!("merge {name}.{it}")));
            assert_eq!(printed[0], printed[1]);
            continue;
        }
        let read = |ending| fs::read(folder.path(&format!("{name}.{ending}"))).unwrap();
        assert!(read("run") == read("new"), "{name}");
    }
}

#[test]
fn a_run_of_an_earlier_format_gains_its_code_file_when_it_is_stored_again() {
    for release in ["0.1.0", "0.2.0"] {
        let (folder, name) = (runs_of(release), "analyze-code");
        fs::copy(folder.path("analyze-code.run"), folder.path("new")).unwrap();
        let (_, note) = folder.ends(0, &format!("{} --save new", command(name)));
        assert!(note.contains("with 24 games done"), "{note}");
        fs::remove_file(folder.path("code.toml")).unwrap();
        folder.refuses("merge analyze-code.run", "need the code of code.toml");
        assert_prints(&folder, name, &folder.text("merge new --format json"));
    }
}

#[test]
fn an_unfinished_run_resumes() {
    let (folder, command) = (runs_of("0.1.0"), command("unfinished"));
    let (printed, note) = folder.ends(0, &format!("{command} --save unfinished.run"));
    assert!(note.contains("with 640 games done"), "{note}");
    assert_eq!(printed, folder.text(command));
}

#[test]
fn old_shards_merge_with_new_ones() {
    let folder = runs_of("0.1.0");
    for (new, files, whole) in [
        ("shard-1", "shard-2.run shard-1.new shard-3.run", "shards"),
        ("code-2", "code-2.new code-1.run", "codes"),
    ] {
        folder.text(&format!("{} --save {new}.new", command(new)));
        let printed = folder.text(&format!("merge {files} --format json"));
        assert_prints(&folder, whole, &printed);
    }
}

#[test]
fn a_run_on_a_variant_that_is_now_refused_keeps_its_games_and_its_audit() {
    let (printed, note) = runs_of("0.1.0").ends(0, "merge duck.run --format json");
    assert!(
        note.contains("told too much: Duck (5 Suits) hides"),
        "{note}"
    );
    let printed: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(
        [
            &printed["losses"]["games"],
            &printed["verify"]["audit"]["games"]
        ],
        [4, 4]
    );
    assert_ne!(printed["verify"]["properties"]["truth"]["status"], "proved");
}
