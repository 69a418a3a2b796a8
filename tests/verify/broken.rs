//! Codes with one mistake each, which must be refuted for the right reason.

use hanahat::formats::code_file::CodeFile;
use hanahat::game::Rules;
use hanahat::verify::{Fault, Status, Verification, Verifier};

use crate::plain;

pub const MOD20: &str = include_str!("../../examples/codes/mod20.toml");
pub const COX: &str = include_str!("../../examples/codes/cox-recommend.toml");
pub const LANES: &str = include_str!("../../examples/codes/lanes.toml");

pub fn verifier(text: &str) -> (Verifier, Rules) {
    let file: CodeFile = text.parse().unwrap();
    let rules = Rules::new(file.variant, file.players, file.options).unwrap();
    (Verifier::new(file.code, &rules), rules)
}

fn check(text: &str, edits: &[(&str, &str)]) -> Verification {
    let edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    let (verifier, _) = verifier(&edits.iter().fold(text.to_owned(), edit));
    let checked = verifier.everywhere();
    plain::assert_replays(&verifier, &checked);
    checked
}

/// Breaks `lanes`, all of whose properties are proved, and expects just these failures.
fn refuted(edits: &[(&str, &str)], expected: &[Fault]) {
    let checked = check(LANES, edits);
    let found = plain::findings(&checked).filter(|it| it.status != Status::Proved);
    let found: Vec<_> = found.map(|it| (it.fault, it.status)).collect();
    let expected: Vec<_> = expected.iter().map(|&it| (it, Status::Refuted)).collect();
    assert_eq!(found, expected);
}

#[test]
fn the_unbroken_code_is_proved() {
    refuted(&[], &[]);
}

#[test]
fn a_modulus_one_too_small() {
    let expected = [Fault::Overflow, Fault::FalseClaim, Fault::Strike];
    refuted(&[("modulus = 12", "modulus = 11")], &expected);
}

#[test]
fn two_sums_on_one_clue() {
    refuted(&[("LH3: 1 2 3 4", "LH3: 1 2 3 3")], &[Fault::SharedClue]);
}

#[test]
fn too_few_clues() {
    refuted(&[("LH3: 1 2 3 4", "LH3: 1 2 3")], &[Fault::NoClue]);
}

#[test]
fn a_clue_to_an_empty_seat() {
    refuted(&[("LH3: 1", "LH4: 1")], &[Fault::NoClue]);
}

#[test]
fn a_colour_that_the_deck_lacks() {
    refuted(&[("LH3: 1 2 3 4", "LH3: 1 2 3 m")], &[Fault::NoClue]);
}

#[test]
fn clues_that_may_touch_nothing() {
    refuted(&[("empty-clues = true", "")], &[Fault::EmptyClue]);
}

#[test]
fn two_meanings_on_one_value() {
    let edit = (
        "prefer = \"highest rank\"\nvalue = \"8",
        "prefer = \"highest rank\"\nvalue = \"4",
    );
    refuted(&[edit], &[Fault::FalseClaim, Fault::DoubleDiscard]);
}

#[test]
fn a_value_with_no_meaning() {
    refuted(
        &[("values = \"8-11\"", "values = \"8-10\"")],
        &[Fault::NoMeaning],
    );
}

#[test]
fn a_slot_that_a_short_hand_lacks() {
    let fixed = "values = \"8-11\"\ncard = \"slot 3\"\nis = \"any\"";
    refuted(
        &[("values = \"8-11\"\nis = \"needed\"", fixed)],
        &[Fault::NoSuchCard],
    );
}

#[test]
fn a_duplicate_that_nobody_holds() {
    refuted(
        &[("do = \"hold\"", "do = \"hold\"\nduplicate = true")],
        &[Fault::NoDuplicate],
    );
}

#[test]
fn two_players_in_one_lane() {
    refuted(&[("playable purple", "playable blue")], &[Fault::Strike]);
}

#[test]
fn discarding_what_was_to_be_held() {
    refuted(
        &[("do = \"hold\"", "do = \"discard\"")],
        &[Fault::DoubleDiscard, Fault::LastCopy],
    );
}

#[test]
fn a_value_that_reads_a_hand_which_someone_cannot_see() {
    for whose in ["giver", "earlier", "later"] {
        let text = LANES.replace("when = \"spare\"", "when = \"spare\"\nelsewhere = true");
        let file: CodeFile = format!("reads = [{whose:?}]\n{text}").parse().unwrap();
        let verifier = Verifier::new(file.code, &plain::small_rules(2, &[3, 2], 3, 2, true));
        let checked = verifier.everywhere();
        plain::assert_replays(&verifier, &checked);
        assert_eq!(
            checked.finding(Fault::HiddenHand).unwrap().status,
            Status::Refuted
        );
        let proved = plain::findings(&checked).filter(|it| it.status == Status::Proved);
        assert!(
            proved
                .into_iter()
                .all(|it| it.fault.property().name() == "expressible")
        );
    }
}

#[test]
fn a_fault_that_needs_five_players_and_a_late_position() {
    // LH4 takes a 5 that is cut off for a playable one, but only in a hand of nothing else.
    let late = "[[case]]\nwhen = \"not cut-off or not 5\"\nvalue = 12\n\n\
                [[case]]\nseats = \"LH4\"\nwhen = \"any\"\nvalue = \"slot\"\n\n\
                [[case]]\nwhen = \"any\"\nvalue = 12\n\n[[case]]";
    let silent = "[[meaning]]\nvalues = 12\ncard = \"none\"\n\n[[meaning]]";
    let edits = |players| {
        [
            ("[[case]]", late),
            ("[[meaning]]", silent),
            ("modulus = 12", "modulus = 13"),
            ("LH3: 1 2 3 4", "LH3: 1 2 3 4 5"),
            ("players = 4", players),
        ]
    };
    let four = check(LANES, &edits("players = 4"));
    assert!(plain::findings(&four).all(|it| it.status == Status::Proved));
    let five = check(LANES, &edits("players = 5"));
    let finding = five.finding(Fault::FalseClaim).unwrap();
    assert_eq!(finding.odds.unwrap().failing, 0);
    // Four suits must lose a rank, at two discards each.
    let example = finding.counterexample.as_ref().unwrap();
    let discarded = 50 - example.position().undiscarded().cards().count();
    assert_eq!((discarded, example.position().cards_played()), (8, 0));
    assert!(example.game().is_some());
}

#[test]
fn an_offset_one_too_small() {
    let checked = check(
        MOD20,
        &[
            ("add = 15", "add = 14"),
            ("players = 4", "players = 3\nhand-size = 2"),
        ],
    );
    assert_eq!(
        checked.finding(Fault::FalseClaim).unwrap().status,
        Status::Refuted
    );
}
