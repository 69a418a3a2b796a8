//! A mistake gets its line, its cause and the nearest valid word.

use hanahat::formats::code_file::CodeFile;

use crate::{HGROUP, MOD20, edited};

fn refused(text: &str, old: &str, new: &str, cause: &str) {
    let line =
        1 + text[..text.find(old).unwrap()].matches('\n').count() + new.matches('\n').count();
    let error = edited(text, old, new)
        .parse::<CodeFile>()
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with(&format!("line {line}: ")) && error.contains(cause),
        "{new}: {error}"
    );
}

#[test]
fn a_misspelt_word_or_key_names_the_nearest() {
    let slips = [
        ("decode = \"in turn\"", "decode = \"in tunr\"", "in turn"),
        ("obvious = true", "obvius = true", "obvious"),
        ("rank touching", "rank toching", "touching"),
        ("playable not taken", "playble not taken", "playable"),
        ("\"lowest rank\"]", "\"lowest rnak\"]", "lowest rank"),
        ("[\"sole\"", "[\"soel\"", "sole"),
        ("value = \"hold\"", "value = \"hodl\"", "hold"),
        (
            "unless = \"to-discard\"",
            "unles = \"to-discard\"",
            "unless",
        ),
        ("if = \"first\"", "if = \"frist\"", "first"),
        ("deck = 0 and", "dek = 0 and", "deck"),
        ("tokens <= needy", "tokens <= neddy", "needy"),
        (
            "do = \"discard safest\"",
            "do = \"discard safe\"",
            "discard safest",
        ),
    ];
    for (old, new, nearest) in slips {
        refused(HGROUP, old, new, &format!("; the nearest is {nearest:?}"));
    }
}

#[test]
fn a_mistake_of_sense_names_its_cause() {
    let slips = [
        (
            "if = \"first\"",
            "if = \"tokens\"",
            "tokens is a number: compare it",
        ),
        ("if = \"first\"", "if = \"first and\"", "a test is missing"),
        (
            "if = \"first\"",
            "if = \"tokens > deck 2\"",
            "is not a number up to 100",
        ),
        (
            "if = \"first\"",
            "if = \"risky\"",
            "only for a code that is decoded at once",
        ),
        (
            "if = \"blocked\"",
            "if = \"first\"",
            "only for a rule of the turn",
        ),
        (
            "name = \"guess\"",
            "name = \"play\"",
            "there is a rule called play already",
        ),
        (
            "name = \"guess\"",
            "name = \"a,b\"",
            "letters, digits and hyphens",
        ),
        (
            "when = \"trash\"",
            "when = \"trash elsewhere\"",
            "only for a free rule",
        ),
        (
            "card = \"open 1-3\"",
            "card = \"open 1-2\"",
            "2 cards for 3 values",
        ),
        (
            "card = \"open 1-3\"",
            "card = \"slot 0\"",
            "not a number from 1 to 6",
        ),
        ("LH3: rank touching", "LH3: touching", "must follow a clue"),
        (
            "value = \"hold\"",
            "value = \"rank\"",
            "only for a code that is decoded at once",
        ),
        (
            "value = \"hold\"",
            "value = \"hold\"\nshared = true",
            "`shared` is only for",
        ),
        (
            "is = \"critical\"",
            "is = \"critical sole\"",
            "a meaning cannot say \"sole\"",
        ),
    ];
    slips
        .into_iter()
        .for_each(|(old, new, cause)| refused(HGROUP, old, new, cause));
}

#[test]
fn a_file_is_told_what_it_needs_for_a_word() {
    refused(
        MOD20,
        "modulus = 20",
        "modulus = 20\nslots = \"newest\"",
        "`slots` needs version = 2",
    );
    refused(MOD20, "LH2: 1", "anyone: 1", "needs version = 2");
    refused(
        MOD20,
        "when = \"playable\"",
        "when = \"playable not taken\"",
        "needs version = 2 and decode",
    );
    let second = edited(MOD20, "version = 1", "version = 2");
    refused(
        &second,
        "value = \"slot\"",
        "value = \"play\"",
        "needs decode = \"in turn\"",
    );
}

#[test]
fn a_move_that_cannot_be_said_or_made_is_refused() {
    let cause = |text: String| text.parse::<CodeFile>().unwrap_err().to_string();
    assert!(
        cause(edited(HGROUP, "do = \"hold\"", "do = \"nothing\""))
            .contains("no [[meaning]] has do = \"hold\"")
    );
    assert!(
        cause(edited(
            HGROUP,
            "name = \"play\"\ndo = \"play\"",
            "do = \"guess\""
        ))
        .contains("no rule of the turn has")
    );
    refused(HGROUP, "if = \"first\"", "if = \"(first)\"", "no brackets");
    refused(
        HGROUP,
        "if = \"first\"",
        "when = \"first\"",
        "a condition is `if`",
    );
    refused(HGROUP, "players = 4", "queue = 1", "at the top of the file");
}

#[test]
fn the_odd_spellings_of_version_1_still_read() {
    let plain = MOD20.parse::<CodeFile>().unwrap().code;
    for prefer in ["\"highest rank,\"", "[\"highest\", \"rank\"]"] {
        assert_eq!(
            edited(MOD20, "\"highest rank\"", prefer)
                .parse::<CodeFile>()
                .unwrap()
                .code,
            plain
        );
    }
}

#[test]
fn the_limits_are_stated() {
    let rules = "[[turn]]\ndo = \"clue\"\n".repeat(33);
    assert!(
        format!("{HGROUP}{rules}")
            .parse::<CodeFile>()
            .unwrap_err()
            .to_string()
            .contains("at most 32 rules")
    );
    refused(
        HGROUP,
        "if = \"first\"",
        &format!("if = \"first{}\"", " or first".repeat(16)),
        "at most 16 tests",
    );
    let many = "[\"lowest rank\", \"r\", \"y\", \"g\", \"b\", \"twin\", \"spare\", \"called\"]";
    refused(
        HGROUP,
        "[\"sole\", \"twin 1\", \"lowest rank\"]",
        many,
        "too many groups",
    );
}

#[test]
fn letter_case_signs_and_line_ends_make_no_difference() {
    let plain = HGROUP.parse::<CodeFile>().unwrap().code;
    let typed = edited(HGROUP, "deck = 0 and lives > 1", "Deck==0, NOT lives≤1")
        .replace("to-discard", "To Discard");
    let typed = typed
        .replace('\n', "\r\n")
        .parse::<CodeFile>()
        .unwrap()
        .code;
    let games = |code| {
        let recipe = hanahat::conventions::Recipe::stock(code);
        let rules = recipe.entry().designed_rules(4).unwrap();
        let team = recipe.team(&rules).unwrap();
        hanahat::analysis::Study::new(&rules)
            .team(&*team)
            .run(0, 300)
            .unwrap()
            .mean(0)
            .value
    };
    assert_eq!(games(typed), games(plain));
}
