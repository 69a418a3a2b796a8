//! Code files: the examples, and mistakes.

use hanahat::conventions::Recipe;
use hanahat::formats::code_file::CodeFile;
use hanahat::game::Rules;
use hanahat::hat::Code;
use hanahat::verify::{Fault, Status, Verifier};

use crate::broken::{COX, LANES, MOD20, verifier};
use crate::plain;

fn code(text: &str) -> Code {
    text.parse::<CodeFile>().unwrap().code
}

#[test]
fn the_examples_are_the_built_in_codes() {
    for (name, text) in [("mod20", MOD20), ("cox-recommend", COX)] {
        let recipe: Recipe = name.parse().unwrap();
        let (_, rules) = verifier(text);
        let entry = recipe.entry();
        assert_eq!(rules, entry.designed_rules(entry.usual_players).unwrap());
        // Equal data gives equal values, since one interpreter runs both.
        assert_eq!(
            Some(code(&format!("name = {name:?}\n{text}"))),
            recipe.code(&rules)
        );
        let rules = Rules::new(entry.variant(), 3, entry.options).unwrap();
        let from_file = Verifier::new(code(text), &rules);
        let built_in = Verifier::of(&recipe, &rules).unwrap().unwrap();
        let [ours, theirs] = [from_file, built_in].map(|verifier| {
            let checked = verifier.everywhere();
            plain::findings(&checked)
                .map(|it| (it.fault, it.status, it.odds))
                .collect::<Vec<_>>()
        });
        assert_eq!(ours, theirs);
    }
}

#[test]
fn a_file_can_state_mod30() {
    let text = r#"
        name = "mod30"
        modulus = 30
        marks = "newest"
        clues = ["LH1: 1 2 3 4 5 r y g b p", "LH2: 1 2 3 4 5 r y g b p", "LH3: 1 2 3 4 5 r y g b p"]
        case = [{ name = "newest unidentified", when = "any", marked = false, age = "newest", value = "card" }]
        meaning = [{ values = "0-29", card = "newest unmarked", step = "card" }]
    "#;
    assert_eq!(code(text), Code::mod30());
}

#[test]
fn spelling_does_not_matter() {
    let spellings = [
        ("\n", "\r\n"),
        ("5 + slot", "Slot+5"),
        ("r y g b p", "Red, Yellow, Green, Blue, Purple"),
        ("spare 2-4", "SPARE and 2–4"),
        ("highest rank", "highest-rank"),
        ("empty-clues", "empty_clues"),
        ("modulus = 20", "modulus = \"20\""),
        ("add = 15", "add = [15]"),
    ];
    for (old, new) in spellings {
        assert_eq!(code(&MOD20.replace(old, new)), code(MOD20), "{new}");
    }
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    let mistakes = [
        (
            "version = 1",
            "version = 3",
            "versions 1 and 2 of the format",
        ),
        ("modulus = 12", "modulus = 0", "not a number from 1 to 100"),
        (
            "modulus = 12",
            "modulus = 1.5",
            "expected text or a whole number",
        ),
        ("modulus = 12", "modulos = 12", "unknown field `modulos`"),
        ("modulus = 12", "modulus 12", "expected `=`"),
        ("LH2: 1", "LH7: 1", "not a seat from LH1 to LH5"),
        ("LH2: 1", "LH2: pink", "\"pink\" is no clue"),
        (
            "LH2: 1",
            "LH2: rank",
            "both any clue of a kind and a particular one",
        ),
        ("LH2: 1", "LH2 1", "names a seat and its clues"),
        ("players = 4", "variant = \"tartan\"", "unknown variant"),
        (
            "playable critical",
            "playabel",
            "\"playabel\" is none of: any, playable",
        ),
        ("playable critical", "playable or", "a word is missing"),
        ("playable critical", "red blue", "put `or` between choices"),
        ("playable critical", "4-2", "not a number from 4 to 5"),
        ("lowest rank", "cheapest", "none of: lowest rank"),
        ("4 + slot", "4 + slot + rank", "at most one of"),
        ("4 + slot", "400", "not a number from 0 to 100"),
        ("seats = \"LH1\"", "elsewhere = true", "needs `reads`"),
        ("4-7", "3-7", "value 3 has a meaning already"),
        ("8-11", "8-20", "value 14 is one step too far"),
        ("is = \"needed\"", "is = \"twin\"", "cannot speak of twins"),
        ("is = \"needed\"", "step = \"rank\"", "give `card`"),
        ("do = \"hold\"", "do = \"keep\"", "none of: play, discard"),
    ];
    for (old, new, cause) in mistakes {
        let line = 1 + LANES.lines().position(|line| line.contains(old)).unwrap();
        let error = LANES
            .replacen(old, new, 1)
            .parse::<CodeFile>()
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{error}"
        );
    }
    let error = "modulus = 3".parse::<CodeFile>().unwrap_err().to_string();
    assert!(error.contains("missing field `clues`"), "{error}");
}

#[test]
fn the_file_in_the_manual_decodes_but_strikes() {
    let manual = include_str!("../../docs/code-files.md");
    let text = manual
        .split("```")
        .find_map(|block| block.strip_prefix("toml"));
    let checked = verifier(text.unwrap()).0.everywhere();
    let failing = plain::findings(&checked).filter(|it| it.status != Status::Proved);
    assert!(failing.map(|it| it.fault).eq([Fault::Strike]));
}
