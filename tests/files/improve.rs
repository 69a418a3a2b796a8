//! `improve`, on a deck small enough to be quick.

use hanahat::Hook;
use hanahat::task::{self, ImproveRequest, Side};
use serde_json::Value;

use crate::{DUPLICATES, MOD20, edited, with};

const QUICK: &str = "--suits 2 --hand-size 2 --games 2000";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn it_mends_duplicates_and_its_figures_are_those_of_the_new_file() {
    let text = edited(
        DUPLICATES,
        "[[case]]\nwhen = \"twin\"",
        "# Mine.\n[[case]]\nwhen = \"spare 4\" # Risky.",
    );
    let folder = with(format!("# My code.\n{text}"));
    let rules = "--suits 3 --games 2000";
    let found = folder.json(&format!(
        "improve code.toml --out new.toml --trials 2 {rules}"
    ));
    let compared = folder.json(&format!("compare new.toml code.toml {rules}"));
    assert_eq!(
        [&found["before"], &found["after"]],
        [&compared["b"]["mean"], &compared["a"]["mean"]]
    );
    let gains: f64 = found["edits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| number(&it["gain"]))
        .sum();
    assert!(
        gains > 0.5 && (gains - number(&compared["difference"])).abs() < 1e-9,
        "{found}"
    );
    let new = folder.read("new.toml");
    assert!(
        !new.contains("spare 4")
            && new.contains("modulus = 9")
            && new.contains("empty-clues = true")
    );
    assert!(
        ["# My code.", "# Mine.", "# Risky."]
            .iter()
            .all(|it| new.matches(it).count() == 1),
        "{new}"
    );
    folder.ends(0, "verify new.toml -n 0 --suits 3");
}

#[test]
fn the_same_seed_gives_the_same_file_on_any_threads() {
    let folder = with(DUPLICATES);
    let run = |more: &str| {
        folder.text(&format!(
            "improve code.toml --trials 30 --keep decoding {QUICK} {more}"
        ));
        folder.read("code-improved.toml")
    };
    let first = run("--threads 1");
    assert_eq!(run("--threads 3"), first);
    assert!(first.contains("[[turn]]") && !first.contains("in turn"));
}

/// A rule for duplicates would gain points here, but it refutes `recovery`.
#[test]
fn it_gives_up_no_proof() {
    let text = include_str!("../../examples/codes/first-try.toml");
    let folder = with(text);
    folder.write(
        "lax.toml",
        format!("version = 2\n{}", MOD20.replace("version = 1", "")),
    );
    let rules = "--games 2000";
    let found = folder.json(&format!(
        "improve code.toml --out new.toml --trials 3 --keep decoding {rules}"
    ));
    assert!(
        number(&folder.json(&format!("compare lax.toml new.toml {rules}"))["interval"][0]) > 0.0
    );
    assert_eq!(found["proved_after"], found["proved_before"]);
    let checked: Value =
        serde_json::from_str(&folder.ends(1, "verify new.toml -n 0 --format json").0).unwrap();
    assert_eq!(checked["properties"]["recovery"]["status"], "proved");
}

#[test]
fn nor_does_it_in_turn() {
    let folder = with(include_str!("../../examples/codes/van-doorn.toml"));
    let found = folder.json(&format!(
        "improve code.toml --out new.toml --trials 200 --empty-clues true {QUICK}"
    ));
    assert!(found["edits"].as_array().unwrap().len() > 1);
    folder.ends(
        0,
        "verify new.toml -n 0 --suits 2 --hand-size 2 --empty-clues true",
    );
    folder.write("new.toml", folder.read("new.toml") + "# Mine.\n");
    folder.refuses("improve code.toml --out new.toml", "edited since");
}

#[test]
fn it_writes_over_nothing_but_its_own_files() {
    let folder = with(MOD20);
    folder.write("mine.toml", MOD20);
    folder.refuses("improve code.toml --out code.toml", "code.toml");
    folder.refuses("improve code.toml --out mine.toml", "mine.toml");
    folder.refuses("improve aww", "not a convention file");
    folder.refuses("improve code.toml:without=stall", "no rule switched off");
    assert_eq!(
        [folder.read("code.toml"), folder.read("mine.toml")],
        [MOD20; 2]
    );
}

#[test]
fn a_cancelled_search_gives_a_file_that_plays() {
    let inline = "modulus = 5\nclues = [\"LH1: 1 2 3 4 5\"]\n# Any card.\ncase = [{ when = \"any\", value = \"rank\" }]\nmeaning = [{ values = \"0-4\", card = \"oldest\", step = \"rank\" }]\nrules = { empty-clues = true }";
    let mut request = ImproveRequest::new(Side::code_file("a.toml", inline).unwrap());
    request.work.hook = Hook::default().cancel_when(|| true);
    let found = task::improve(request).unwrap();
    assert!(found.trials == 0 && found.text.contains("# Any card."));
    task::simulate(task::StudyRequest::new(
        [Side::code_file("b.toml", &found.text).unwrap()],
        10,
    ))
    .unwrap();
}
