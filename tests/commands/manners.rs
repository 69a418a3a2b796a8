//! Messages, help, pipes and terminals.

use crate::command::{Folder, texts};

#[test]
fn bad_arguments_name_their_cause() {
    let folder = Folder::new();
    for (arguments, message) in [
        (
            "simulate mod20 --players 2",
            "mod20 is for 3 to 5 players, not 2",
        ),
        ("bound --players 7", "2 to 6 players, not 7"),
        (
            "losses mod20 --empty-clues false",
            "mod20 needs empty clues",
        ),
        ("analyze mod21", "there is no convention \"mod21\""),
        ("simulate mod20 --games 0", "a whole number from 1"),
        ("simulate aww --audit", "aww has no hat code"),
        ("compare mod20", "two sides"),
        ("losses mod20 --show oops", "unknown reason `oops`"),
        (
            "losses mod20 --show any --rule oops",
            "has no rule \"oops\"",
        ),
        ("simulate mod20 --rows --rank-rules", "--rank-rules"),
        ("simulate --bot true --without stall", "in its own command"),
        ("simulate mod20 --shard 0/2", "I from 1 to N"),
        ("bound --variant Nonesuch", "Nonesuch"),
    ] {
        folder.refuses(arguments, message);
    }
}

#[test]
fn a_report_that_cannot_be_written_does_not_lose_the_result() {
    let folder = Folder::new();
    folder.write("file", "");
    let (out, err) = folder.ends(2, "simulate mod20 --games 1 --html file/report.html");
    assert!(out.contains("Mean score") && err.contains("cannot write file/report.html"));
    assert!(!out.contains("NaN") && !out.contains("inf"));
}

#[test]
fn every_command_has_examples_and_completes() {
    let folder = Folder::new();
    let (help, script) = (folder.text("--help"), folder.text("completions bash"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"analyze"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = folder.text(&format!("{command} --help"));
        let (_, examples) = help
            .split_once("Examples:")
            .unwrap_or_else(|| panic!("{command}"));
        assert!(
            examples.contains(&format!("hanahat {command}")),
            "{command}"
        );
    }
    folder.write("script", script);
    let typing = "source ./script; COMP_WORDS=(hanahat losses mod2); COMP_CWORD=2; _hanahat hanahat mod2 losses; echo $COMPREPLY";
    assert_eq!(texts(&folder.shell(typing).output().unwrap()).0, "mod20\n");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let line = "set -o pipefail; hanahat simulate cheat --games 1e9 --rows | head -n 2";
    let output = Folder::new().shell(line).output().unwrap();
    let (out, err) = texts(&output);
    assert!(
        output.status.success() && out.lines().count() == 2 && err.is_empty(),
        "{err}"
    );
}

#[test]
#[ignore = "needs script, of util-linux"]
fn only_a_terminal_gets_colour_and_progress() {
    let (folder, command) = (
        Folder::new(),
        "hanahat simulate mod20 --games 50k --threads 1",
    );
    let on_terminal = |line: &str| {
        let mut shell = folder.shell(&format!("script -qec '{line}' /dev/null"));
        texts(&shell.env("TERM", "xterm").output().unwrap()).0
    };
    let shown = on_terminal(command);
    assert!(
        shown.contains("\x1b[1mScores") && shown.contains("/50,000 games"),
        "{shown}"
    );
    let plain = on_terminal(&format!("NO_COLOR=1 {command}"));
    assert!(plain.contains("Scores") && !plain.contains("\x1b[1m"));
    let (out, err) = texts(&folder.shell(command).output().unwrap());
    assert!(!out.contains('\x1b') && err.is_empty());
}
