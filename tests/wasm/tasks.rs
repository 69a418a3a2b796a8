//! Each task in WebAssembly, where a thread, a file or a clock would trap.

use std::error::Error;
use std::ffi::{CString, c_char};

use hanahat::report;
use hanahat::task::{self, *};
use serde_json::{Value, json};

const ENDING: &str =
    "stacks: r5 y5 g5 b4 p2; hands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1; deck: p3 r2 p4; tokens: 1";
const GAME: &str = r#"{"seed": "p3v0s1", "actions": [{"type": 0, "target": 4}]}"#;
const HANDS: &str = "r1 b5 y1 m2 | y5 r2 b4 b1 | m3 b1 p1 b4";

/// Each case is a command, its standard input, and the task's result in its place.
fn cases() -> Result<Value, Box<dyn Error>> {
    let piped = |text| Input::named("standard input", text);
    let study = |sides: &[&str], deals| {
        let sides: Result<Vec<Side>, _> = sides.iter().map(|name| name.parse()).collect();
        sides.map(|sides| StudyRequest::new(sides, deals))
    };
    let mut proof = VerifyRequest::new("mod20".parse()?);
    (proof.rules.players, proof.games) = (Some(3), Some(10));
    let mut in_turn = VerifyRequest::new("hgroup".parse()?);
    (in_turn.games, in_turn.rules.suits) = (Some(10), Some(3));
    let mut pair = study(&["milliner"], 10)?;
    pair.rules.players = Some(2);
    let mut hard = study(&[], 300)?;
    (hard.rules.variant, hard.work.memory) = (Some("black".into()), Some(32 << 20));
    let mut small = ExhaustiveRequest::default();
    (small.rules.players, small.rules.suits) = (Some(2), Some(1));
    small.rules.hand_size = Some(2);
    let mut hurried = EndingsRequest::new(piped(ENDING));
    hurried.work.budget = Some(2_000);
    let mut shown = study(&["mod20"], 100)?;
    shown.examples = true;
    let losses = task::losses(shown)?;
    assert!(report::html(&losses).contains("Deal "));
    Ok(json!([
        [
            "solve -",
            "p3v0s1",
            task::solve(SolveRequest::new(piped("p3v0s1")))?
        ],
        [
            "review -",
            GAME,
            task::review(ReviewRequest::new(piped(GAME)))?
        ],
        [
            "endings -",
            ENDING,
            task::endings(EndingsRequest::new(piped(ENDING)))?
        ],
        [
            "endings - --view seat --budget 2000",
            ENDING,
            task::seat_endings(hurried)?
        ],
        [
            format!("decode mod20 '{HANDS}'"),
            "",
            task::decode(DecodeRequest::new("mod20".parse()?, HANDS))?
        ],
        ["verify mod20 -p 3 -n 10", "", task::verify(proof)?],
        ["verify hgroup -n 10 --suits 3", "", task::verify(in_turn)?],
        [
            "conventions hgroup -p 4",
            "",
            task::sheet(SheetRequest::new("hgroup".parse()?))?
        ],
        ["bound --variant black -n 300", "", task::bound(hard)?],
        ["losses mod20 -n 100", "", losses],
        [
            "simulate aww -n 20",
            "",
            task::simulate(study(&["aww"], 20)?)?
        ],
        [
            "analyze cox-info -n 5 --no-html",
            "",
            task::analyze(study(&["cox-info"], 5)?)?
        ],
        [
            "bound --exhaustive -p 2 --suits 1 --hand-size 2",
            "",
            task::exhaustive(small)?
        ],
        [
            "compare milliner cheat -n 20",
            "",
            task::compare(study(&["milliner", "cheat"], 20)?)?
        ],
        ["simulate milliner -p 2 -n 10", "", task::simulate(pair)?],
    ]))
}

/// The cases, or the error, as JSON that ends with a zero byte.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> *const c_char {
    let cases = cases().unwrap_or_else(|error| json!(error.to_string()));
    CString::new(cases.to_string()).unwrap().into_raw()
}
