//! Each check on small crates that break its rule, and on ones that only seem to.

use crate::checks::{against_the_rows, circles, rows, system_outside_fronts, work_in_fronts};
use crate::sources::Sources;

const TABLE: &str = "| Module |\n|---|\n| `game` | x |\n| `solver` |\n| `bot`, `cli` |\n\n| `x` |";

const CRATE: [(&str, &str); 8] = [
    ("lib.rs", "pub use solver::Solver as Engine;"),
    ("game/mod.rs", "mod card; pub use card::Card;"),
    ("game/card.rs", "pub struct Card;"),
    ("solver/mod.rs", "pub use self::{search::Solver, deck::*};"),
    ("solver/search.rs", "use super::Deck; pub struct Solver;"),
    ("solver/deck.rs", "pub struct Deck;"),
    ("bot/mod.rs", "pub use crate::{game::Card, solver::Solver};"),
    ("cli/mod.rs", ""),
];

/// The crate above, with `files` added or replaced.
fn planted(files: &[(&'static str, &'static str)]) -> Sources<'static> {
    Sources::new(CRATE.iter().chain(files).copied())
}

fn misplaced(file: &'static str, text: &'static str) -> Vec<String> {
    Vec::from_iter(against_the_rows(&planted(&[(file, text)]), &rows(TABLE)))
}

#[test]
fn a_later_row_is_found_however_it_is_named() {
    for text in [
        "use crate::solver::Solver;",
        "use crate::{game::{self, Card as C}, solver::{search::{Solver as S}}};",
        "fn f<'a>(x: &'a u8) { let q = '\"'; crate::solver::Solver::new(\"\\\"\"); }",
        "fn f() -> super::super::solver::Solver {}",
        "use crate::solver as engine; fn f(_: engine::Solver) {}",
        "use crate::Engine;",
        "use crate::*; fn f(_: Engine) {}",
        "mod inner { use super::super::super::solver::Solver; }",
        "#[cfg(test)] mod tests { fn f() {} } pub use crate::solver::Solver;",
        "#[cfg(not(test))] use crate::solver::Solver;",
    ] {
        let found = misplaced("game/card.rs", text);
        let names_it = |line: &String| {
            line.starts_with("game/card.rs imports Solver") && line.ends_with("solver/search.rs")
        };
        assert!(found.iter().any(names_it), "{text}: {found:?}");
    }
    assert_eq!(
        misplaced("solver/deck.rs", "use crate::bot::Card;"),
        ["solver/deck.rs imports Card from bot/mod.rs"]
    );
}

#[test]
fn comments_strings_and_tests_import_nothing() {
    for text in [
        "/// [`crate::solver::Solver`]\n/* /* */ crate::solver::Solver */",
        "const A: &str = \"\\\" crate::solver::Solver\";",
        "const A: &str = r#\"\" crate::solver::Solver \"\"#;",
        "#[cfg(test)] mod tests { fn f() {} use crate::solver::Solver; }",
        "fn f() -> impl Sized + use<> {} use other::solver::Solver;",
    ] {
        assert_eq!(misplaced("game/card.rs", text), [""; 0], "{text}");
    }
    let sources = planted(&[
        ("game/mod.rs", "#[cfg(test)] mod tests;"),
        ("game/tests.rs", "use crate::solver::Solver;"),
    ]);
    assert!(against_the_rows(&sources, &rows(TABLE)).is_empty());
}

#[test]
fn a_module_needs_a_row() {
    assert_eq!(misplaced("x/mod.rs", ""), ["x is in no row"]);
}

#[test]
fn a_circle_is_followed_through_re_exports() {
    let found = |files| Vec::from_iter(circles(&planted(files), &["solver"]));
    assert_eq!(found(&[]), [""; 0]);
    assert_eq!(
        found(&[("solver/deck.rs", "pub struct Deck(crate::Engine);")]),
        ["solver/deck.rs takes Solver from solver/search.rs,\n    \
          solver/search.rs takes Deck from solver/deck.rs"]
    );
    // A file that only passes an item on does not depend on it.
    const CHILD: (&str, &str) = ("solver/deck.rs", "use super::LIMIT; pub struct Deck;");
    const GLOB: &str = "pub use search::Solver; use deck::*; const LIMIT: u8 = 1;";
    const PASSES: &str = "pub use deck::Deck; const LIMIT: u8 = 1;";
    const USES: &str = "pub use deck::Deck; const LIMIT: u8 = Deck::SIZE;";
    assert_eq!(found(&[CHILD, ("solver/mod.rs", PASSES)]), [""; 0]);
    assert_eq!(found(&[CHILD, ("solver/mod.rs", USES)]).len(), 1);
    assert_eq!(found(&[CHILD, ("solver/mod.rs", GLOB)]).len(), 1);
}

#[test]
fn a_front_names_results_but_starts_no_work() {
    let found = |text| {
        let files = [("loss/mod.rs", ""), ("cli/mod.rs", text)];
        Vec::from_iter(work_in_fronts(&planted(&files)))
    };
    let results = "use crate::loss::{Cause, Ledger}; fn f(_: &Ledger) { Cause::name(c); }";
    assert_eq!(found(results), [""; 0]);
    for (text, finding) in [
        ("use crate::bot::Solver;", "names solver::Solver"),
        (
            "use crate::loss::Ledger as L; fn f() { L::new(); }",
            "names loss::Ledger::new",
        ),
        (
            "use crate::loss; fn f() { loss::weigh(); }",
            "names loss::weigh",
        ),
        ("use crate::loss::*;", "names loss::*"),
        ("fn f() { recipe.team(rules); }", "calls .team()"),
    ] {
        assert_eq!(found(text), [format!("cli/mod.rs {finding}")]);
    }
}

#[test]
fn a_clock_is_found_outside_a_front() {
    const CLOCK: &str = "use std::{mem, time::Instant};";
    let files = [("solver/deck.rs", CLOCK), ("cli/mod.rs", CLOCK)];
    let found = Vec::from_iter(system_outside_fronts(&planted(&files)));
    assert_eq!(found, ["solver/deck.rs names time"]);
}
