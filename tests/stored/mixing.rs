//! Tallies are kept apart by how they were played, and by nothing else.

use std::fs;

use crate::command::Folder;
use crate::releases::{command, runs_of};

/// Makes a run read as if another release had written it, with `from` replaced by `to`.
fn as_from_another_release(folder: &Folder, name: &str, from: &str, to: &str) {
    let mut bytes = fs::read(folder.path(name)).unwrap();
    bytes.truncate(bytes.len() - 8);
    let release = env!("CARGO_PKG_VERSION");
    for (from, to) in [(release, &*release.replace('.', "-")), (from, to)] {
        let at = (0..bytes.len()).find(|&at| bytes[at..].starts_with(from.as_bytes()));
        bytes[at.unwrap()..][..to.len()].copy_from_slice(to.as_bytes());
    }
    let checksum = crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(&bytes);
    folder.write(name, [&bytes[..], &checksum.to_le_bytes()].concat());
}

#[test]
fn another_release_is_refused_only_for_what_it_did_differently() {
    let (folder, second) = (runs_of("0.1.0"), command("shard-2"));
    folder.text(&format!("{second} --save new"));
    let other = |from: &str, to: &str| {
        fs::copy(folder.path("new"), folder.path("other")).unwrap();
        as_from_another_release(&folder, "other", from, to);
    };
    other("", "");
    folder.text("merge shard-1.run other shard-3.run");

    for part in ["game", "solver", "ledger", "cheat"] {
        // The name of the convention is also that of the side, which comes first.
        let before = if part == "cheat" { "\x05\x05" } else { "" };
        other(
            &format!("{before}{part}\x01"),
            &format!("{before}{part}\x07"),
        );
        let message = format!("the revision of {part} (1 against 7), whose results changed");
        folder.refuses("merge shard-1.run other", &message);
        let message = format!("the revision of {part} (7 against 1)");
        folder.refuses(&format!("{second} --save other"), &message);
        assert_eq!(
            folder.ends(2, "merge other").0,
            folder.ends(2, "merge new").0
        );
    }

    other("deck-plays", "deck-dives");
    folder.refuses("merge other", "does not know: the option \"deck-dives\"");
}

#[test]
fn an_analysis_says_when_its_convention_has_changed() {
    let folder = runs_of("0.1.0");
    folder.text(&format!("{} --save analyze.run", command("analyze")));
    as_from_another_release(&folder, "analyze.run", "mod30\x01\x07", "mod30\x02");
    let (_, note) = folder.ends(0, "merge analyze.run");
    assert!(note.contains("another revision of mod30"), "{note}");
}

#[test]
fn the_budget_counts_only_where_the_solver_does() {
    for (command, solves) in [
        ("simulate cheat", false),
        ("compare cheat mod20", false),
        ("simulate cheat --bound", true),
        ("losses cheat", true),
    ] {
        let folder = Folder::new();
        folder.text(&format!("{command} -n 16 --shard 1/2 --save 1"));
        folder.text(&format!(
            "{command} -n 16 --shard 2/2 --save 2 --budget 999"
        ));
        let (_, error) = folder.ends(2 * i32::from(solves), "merge 1 2");
        assert_eq!(error.contains("the budget"), solves, "{error}");
    }
}

#[test]
fn a_code_is_known_by_its_content() {
    let (folder, second) = (runs_of("0.1.0"), command("code-2"));
    let code = folder.read("code.toml");
    folder.text(&format!("{} --save new-1", command("code-1")));

    let tidied = code.replace(" = ", "=").replace("or twin", "OR twin");
    folder.write("code.toml", format!("# The same code.\n{tidied}"));
    folder.text(&format!("{second} --save code-2.run"));
    folder.write("moved.toml", tidied);
    folder.text(&(second.replace("code.toml", "./moved.toml") + " --save moved"));
    folder.text("merge new-1 moved");

    for (from, to) in [
        ("red blue", "blue red"),
        ("otherwise = 10", "otherwise = 8"),
        ("marks = \"newest", "marks = \"oldest"),
        ("[5, 6]", "[5, 7]"),
        ("\"fresh\"", "new"),
        ("marked = false", "marked = true"),
        ("critical 5", "critical 4"),
        ("do = \"hold", "do = \"discard"),
    ] {
        folder.write("code.toml", code.replace(from, to));
        folder.write("changed", "");
        folder.text(&format!("{second} --save changed"));
        folder.refuses("merge code-1.run changed", "the hat code");
        folder.refuses("merge new-1 changed", "the hat code");
    }
    let first = command("code-1");
    folder.refuses(&format!("{first} --save code-1.run"), "the hat code");
}
