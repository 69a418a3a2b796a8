//! From analysis files to reports.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::command::Folder;

const FILE: &str = r#"title = "Zoë's <b>study</b> | *one*"
seed = 7
games = 60

[[section]]
title = "Losses"
about = "[link](x) <script>alert(1)</script>"
command = "losses"
convention = "mod20"
players = 3

[[section]]
title = "=1+1"
command = "bound"
variant = ["standard", "six"]
cell = [{ players = 2, deals = 1e2 }, { players = 3 }]
"#;

fn cells(folder: &Folder, section: usize) -> Vec<Value> {
    let report: Value = serde_json::from_str(&folder.read("reports/study.json")).unwrap();
    report["sections"][section]["cells"]
        .as_array()
        .unwrap()
        .clone()
}

fn built(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("study.toml", text);
    folder.text("run study.toml --also html,json,csv");
    folder
}

#[test]
fn each_cell_is_the_command_that_it_names() {
    let folder = built(FILE);
    assert_eq!(
        cells(&folder, 0),
        [folder.json("losses mod20 --players 3 --games 60 --seed 7")]
    );
    let bounds = [
        "-p 2 -n 100",
        "-p 2 -n 100 --variant six",
        "-p 3 -n 60",
        "-p 3 -n 60 --variant six",
    ];
    assert_eq!(
        cells(&folder, 1),
        bounds.map(|flags| folder.json(&format!("bound {flags} --seed 7")))
    );
    let page = folder.read("reports/study.md");
    assert!(page.contains("hanahat bound --players 3 --variant six --deals 60 --seed 7"));
    let pictures = page
        .lines()
        .filter_map(|line| line.strip_prefix("![")?.split_once("]("));
    let drawn =
        pictures.map(|(_, file)| folder.read(&format!("reports/{}", file.trim_end_matches(')'))));
    assert_eq!(
        drawn
            .filter(|picture| picture.starts_with("<svg xmlns"))
            .count(),
        5
    );
}

#[test]
fn the_authors_text_stays_text() {
    let folder = built(FILE);
    let [markdown, html, csv] =
        ["md", "html", "csv"].map(|kind| folder.read(&format!("reports/study.{kind}")));
    assert!(markdown.starts_with(r"# Zoë's \<b\>study\</b\> \| \*one\*"));
    assert!(markdown.contains(r"\[link\](x) \<script\>"));
    assert!(html.contains("study&#60;/b&#62;") && !html.contains("<script>alert"));
    assert!(csv.contains("\n'=1+1,"));
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_report() {
    let typed = FILE
        .replace("seed", "Seed")
        .replace("\"mod20\"", "\"MOD20\"")
        .replace("1e2", "\"100\"");
    let typed = format!("\u{feff}\r\n{}", typed.replace('\n', "\r\n\r\n"));
    assert_eq!(
        built(&typed).read("reports/study.md"),
        built(FILE).read("reports/study.md")
    );
}

#[test]
fn slips_are_named_with_their_line() {
    let folder = Folder::new();
    let many = format!("seed = {:?}", Vec::from_iter(0..300));
    let deep = format!("seed = {}", "[".repeat(100_000));
    for (from, to, message) in [
        (
            "players = 3\n",
            "plyers = 3\n",
            "line 10: unknown key \"plyers\"; the nearest is \"players\"",
        ),
        (
            "{ players = 3 }",
            "{ title = 'x' }",
            "line 16: title cannot stand in a cell",
        ),
        ("seed = 7", "seed = -7", "line 2: seed cannot be \"-7\""),
        ("seed = 7", "seed = ", "line 2:"),
        (
            "seed = 7",
            "seed = []",
            "line 2: the list for seed is empty",
        ),
        ("seed = 7", "deals = 7", "line 3: games is set twice"),
        ("seed = 7", &many, "at most 1000 cells"),
        ("seed = 7", &deep, "line 2:"),
        ("games = 60", "", "line 5: games is not set"),
        (
            "\"losses\"",
            "\"loses\"",
            "line 8: command cannot be \"loses\": the commands are",
        ),
        (
            "\"losses\"",
            "\"compare\"",
            "line 5: compare needs the key against",
        ),
        (
            "\"losses\"",
            "[\"losses\", \"simulate\"]",
            "must share one command",
        ),
        ("\"mod20\"", "\"mod21\"", "line 9: there is no convention"),
        (
            "\"mod20\"",
            "\"bot:touch ran\"",
            "line 9: an analysis file runs no outside program",
        ),
        (
            "players = 3\n",
            "players = 2\n",
            "line 5: mod20 is for 3 to 5 players",
        ),
    ] {
        folder.write("study.toml", FILE.replace(from, to));
        folder.refuses("run study.toml", "error: study.toml: line ");
        folder.refuses("run study.toml", message);
    }
    assert!(!folder.path("reports").exists() && !folder.path("ran").exists());
}

#[test]
fn a_bad_file_loses_no_other_report_and_saved_runs_are_reused() {
    let folder = Folder::new();
    folder.write(
        "good.toml",
        "command = 'bound'\nsuits = 2\ncopies = [2, 1]\nhand_size = 1\ndeals = 10",
    );
    folder.refuses("run absent.toml good.toml --save runs", "absent.toml");
    assert!(
        folder
            .read("reports/good.md")
            .contains("--suits 2 --copies 2,1 --hand-size 1 --deals 10")
    );
    assert!(
        folder
            .ends(0, "run good.toml --save runs")
            .1
            .contains("with 10 deals done")
    );
    folder.refuses("run good.toml ./good.toml", "also writes the report good");
}

#[test]
fn the_committed_aww_report_is_what_its_analysis_gives() {
    let (folder, root) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    folder.write(
        "aww.toml",
        fs::read(root.join("analyses/aww.toml")).unwrap(),
    );
    folder.text("run aww.toml");
    let pictures = fs::read_dir(folder.path("reports/aww")).unwrap();
    let pictures =
        pictures.map(|file| format!("reports/aww/{}", file.unwrap().file_name().display()));
    for name in pictures.chain(["reports/aww.md".into()]) {
        let same =
            fs::read_to_string(root.join(&name)).is_ok_and(|text| text == folder.read(&name));
        assert!(
            same,
            "{name} is out of date: run `hanahat run analyses/*.toml`"
        );
    }
}
