//! No command loses a file or the work that it has done.

mod outputs;
#[cfg(target_os = "linux")]
mod signals;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::command::{Folder, texts};

const GAME: &str = "not-forced.json";

/// Standard output of a line for the shell that succeeds.
fn shell(folder: &Folder, line: &str) -> String {
    let output = folder.shell(line).output().unwrap();
    let (out, err) = texts(&output);
    assert!(output.status.success(), "{line}: {err}");
    out
}

#[test]
fn a_forgotten_page_name_does_not_cost_the_first_game() {
    let folder = crate::folder();
    shell(
        &folder,
        &format!("mkdir games; cp {GAME} games/a.json; cp {GAME} games/b.json"),
    );
    let (out, err) = folder.ends(2, "review --html games/*.json");
    let message = "cannot write games/a.json: it exists, and is not an HTML report of hanahat";
    assert!(out.is_empty() && err.contains(message), "{err}");
    assert_eq!(folder.read("games/a.json"), folder.read(GAME));
}

#[test]
fn a_page_sent_to_an_open_descriptor_is_added_to_its_file() {
    let folder = Folder::new();
    let command = "hanahat bound -n 5 --html";
    let text = shell(&folder, &format!("{command} page.html"));
    let page = folder.read("page.html");
    for (rest, added) in [
        ("/dev/stdout >> log", format!("{text}{page}")),
        ("link >> log", format!("{text}{page}")),
        ("/dev/fd/3 3>> log", page.clone()),
        ("/dev/stderr 2>> log", format!("{page}wrote /dev/stderr\n")),
        (">(cat >> log); wait $!", page.clone()),
    ] {
        folder.write("log", "earlier\n");
        shell(
            &folder,
            &format!("ln -sf /dev/stdout link; {command} {rest}"),
        );
        assert!(folder.read("log") == format!("earlier\n{added}"), "{rest}");
    }
    shell(
        &folder,
        &format!("{{ echo a; {command} /dev/stdout; echo z; }} > log"),
    );
    assert!(folder.read("log") == format!("a\n{text}{page}z\n"));
}

#[test]
fn a_rewritten_file_keeps_its_mode_and_its_links() {
    let folder = Folder::new();
    shell(&folder, "ln -s page.html link");
    let command = "bound -n 5 --html link --save run";
    folder.text(command);
    for mode in [0o600, 0o664, 0o444] {
        let paths = ["page.html", "run"].map(|name| folder.path(name));
        for path in &paths {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
        folder.text(command);
        for path in &paths {
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
        }
    }
    assert!(folder.path("link").is_symlink());
}

#[test]
fn a_second_process_on_one_save_is_refused_until_the_first_is_gone() {
    let folder = Folder::new();
    let command = "simulate cheat -n 1e9 --threads 1 --save run --shard";
    let mut first = folder.command(&format!("{command} 1/2")).spawn().unwrap();
    // Each save replaces the file, and the lock must go with the name.
    let stored = || fs::read(folder.path("run")).unwrap_or_default();
    let (mut seen, mut answers) = (Vec::new(), Vec::new());
    for second in ["2/2", "1/2", "2/2"] {
        while stored() == seen && first.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        seen = stored();
        answers.push(folder.command(&format!("{command} {second}")).output());
    }
    first.kill().and_then(|()| first.wait()).unwrap();
    for answer in answers.into_iter().map(Result::unwrap) {
        let (_, err) = texts(&answer);
        assert_eq!(answer.status.code(), Some(2));
        assert!(err.contains("run: another hanahat is saving"), "{err}");
    }
    folder.refuses(&format!("{command} 2/2"), "holds shard 1/2, not 2/2");
}

#[test]
fn each_code_file_gets_a_page_of_its_own_name() {
    let folder = crate::folder();
    shell(&folder, "mkdir codes; cp mod30-code.toml codes/other.toml");
    for (file, page) in [
        ("mod30-code.toml", "hanahat-mod30-code.html"),
        ("codes/other.toml", "hanahat-other.html"),
    ] {
        folder.text(&format!("analyze {file} -n 5"));
        assert!(folder.read(page).contains(&format!("Analysis of {file}")));
    }
    assert!(!folder.path("hanahat-stock.html").exists());
}

#[test]
fn a_stored_run_needs_no_code_file() {
    let folder = crate::folder();
    let command = "analyze mod30-code.toml:without=stall -n 24";
    let whole = folder.json(&format!("{command} --html whole.html"));
    for shard in 1..=2 {
        folder.text(&format!("{command} --shard {shard}/2 --save far/{shard}"));
    }
    // Neither its absence nor another file of its name matters.
    for change in [
        "rm ../mod30-code.toml",
        "cp ../duplicates.toml mod30-code.toml",
    ] {
        let merge = format!("cd far; {change}; hanahat merge 1 2 --format json --html page.html");
        let merged: Value = serde_json::from_str(&shell(&folder, &merge)).unwrap();
        assert_eq!(merged, whole);
        assert!(folder.read("far/page.html") == folder.read("whole.html"));
    }
}

#[test]
fn a_bad_line_of_standard_input_is_answered_in_json() {
    let folder = crate::folder();
    let game = folder.read(GAME);
    for command in ["solve", "review", "endings --samples 1"] {
        let mut child = folder.command(&format!("{command} - --format json"));
        let child = child.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = child.stderr(Stdio::null()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut ask = |line: &str| -> Value {
            writeln!(input, "{}", line.trim()).unwrap();
            serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
        };
        // More than are named on standard error.
        for line in 1..=25 {
            let answer = ask("p9v0s1");
            assert_eq!(answer["file"], "standard input");
            assert!(answer["line"] == line && answer["error"].is_string());
        }
        let answer = ask(&game);
        assert_eq!((&answer["line"], answer.get("error")), (&json!(26), None));
        drop(input);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
    folder.write("seeds", "p3v0s1\np9v0s1\np3v0s2\n");
    let (of_file, _) = folder.ends(2, "solve seeds --format json");
    assert_eq!(of_file.lines().count(), 2);
}

#[test]
fn export_takes_threads() {
    let folder = Folder::new();
    assert_eq!(
        folder.text("export p3v0s1 p3v0s2 --best --threads 1"),
        folder.text("export p3v0s1 p3v0s2 --best")
    );
}

/// A target that does not exist stops cargo once it has chosen the package, before any build.
#[test]
#[ignore = "needs the git repository"]
fn cargo_install_finds_one_package_in_the_repository() {
    let (folder, root) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    let commit = shell(&folder, &format!("git -C '{root}' rev-parse HEAD"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["install", "--git", &format!("file://{root}")]);
    cargo.args(["--rev", commit.trim(), "--target", "nonesuch"]);
    let (_, err) = texts(&cargo.env("CARGO_HOME", folder.path("")).output().unwrap());
    assert!(err.contains("Installing hanahat v"), "{err}");
}
