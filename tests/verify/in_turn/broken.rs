//! `hgroup` on the whole deck, as shipped and with one mistake at a time.

use hanahat::verify::{Fault, Property, Status, Verification};

use crate::broken::verifier;
use crate::plain;

const FOUR: &str = include_str!("../../../examples/codes/hgroup-4.toml");
const FIVE: &str = include_str!("../../../examples/codes/hgroup-5.toml");

/// The file with these edits and with empty clues, under which all four properties are proved.
fn check(edits: &[(&str, &str)]) -> Verification {
    let edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    let text = edits.iter().fold(
        FOUR.replace("[rules]\n", "[rules]\nempty-clues = true\n"),
        edit,
    );
    verifier(&text).0.everywhere()
}

/// Expects `first` on a smallest table of this size, and no property refuted but these.
fn refuted(edits: &[(&str, &str)], first: (Fault, usize), properties: &[Property]) {
    let checked = check(edits);
    let example = checked
        .finding(first.0)
        .unwrap()
        .counterexample
        .as_ref()
        .unwrap();
    assert_eq!((example.size(), example.is_minimal()), (first.1, true));
    for verdict in checked.verdicts() {
        let status = if properties.contains(&verdict.property) {
            Status::Refuted
        } else {
            Status::Proved
        };
        assert_eq!(verdict.status(), status, "{:?}", verdict.property);
    }
}

#[test]
fn the_unbroken_code_is_proved() {
    assert!(plain::findings(&check(&[])).all(|it| it.status == Status::Proved));
}

/// The figures and their margin are those of a sample of 2,000,000 deals by another program.
#[test]
fn the_blocked_first_clues_are_counted() {
    for (text, share) in [(FOUR, 0.00328), (FIVE, 0.00305)] {
        let checked = verifier(text).0.opening();
        let odds = checked.finding(Fault::Blocked).unwrap().odds.unwrap();
        assert!(
            odds.exact && (odds.probability() - share).abs() < 0.00008,
            "{odds:?}"
        );
    }
}

#[test]
fn a_card_called_twice() {
    refuted(
        &[("when = \"playable not taken\"", "when = \"playable\"")],
        (Fault::Strike, 0),
        &[Property::Safety],
    );
}

#[test]
fn a_discard_that_depends_on_a_later_play() {
    let edit = (
        "when = \"trash not to-discard\"",
        "when = \"trash not to-discard or taken\"",
    );
    refuted(
        &[edit],
        (Fault::HiddenHand, 0),
        &[Property::Recovery, Property::Truth, Property::Safety],
    );
}

#[test]
fn a_value_past_the_modulus() {
    refuted(
        &[("modulus = 12", "modulus = 11")],
        (Fault::Overflow, 0),
        &[Property::Recovery],
    );
}

#[test]
fn a_discard_that_is_said_to_be_trash() {
    refuted(
        &[("is = \"not critical\"", "is = \"trash\"")],
        (Fault::FalseClaim, 0),
        &[Property::Truth],
    );
}

#[test]
fn two_discards_of_the_last_two_copies() {
    let edit = (
        "when = \"needed repeat not to-discard\"",
        "when = \"spare 4\"",
    );
    refuted(&[edit], (Fault::DoubleDiscard, 0), &[Property::Safety]);
}

#[test]
fn two_sums_on_one_clue() {
    refuted(
        &[("rank missing, colour missing", "rank missing, 1-5 missing")],
        (Fault::SharedClue, 0),
        &[Property::Expressible],
    );
}

#[test]
fn a_mistake_that_needs_a_called_card() {
    let edits = [(
        "when = \"critical not to-hold\"",
        "when = \"critical not to-hold\"\nvalue = \"hold\"\n[[case]]\nwhen = \"to-hold 5\"\nvalue = \"discard\"\n[[case]]\nwhen = \"critical\"",
    )];
    refuted(
        &edits,
        (Fault::LastCopy, 1),
        &[Property::Truth, Property::Safety],
    );
}

#[test]
fn a_clue_to_anyone_that_every_hand_blocks_is_found() {
    let text = include_str!("../../../examples/codes/van-doorn.toml")
        .replace("players = 4", "players = 5\nvariant = \"rainbow\"");
    let text = text.replace(
        "LH3: rank touching, colour touching, any missing\"",
        "LH3 LH4: rank touching, colour touching\", \"anyone: any missing\"",
    );
    let checked = verifier(&text).0.everywhere();
    assert_eq!(
        checked
            .finding(Fault::Blocked)
            .unwrap()
            .counterexample
            .as_ref()
            .unwrap()
            .size(),
        0
    );
}

#[test]
fn a_play_of_an_open_card_that_the_hand_lacks() {
    let text = "version = 2\nmodulus = 2\ndecode = 'in turn'\nclues = ['LH1: rank, colour']\nrules = { players = 3 }\n\
        meaning = [{ values = 0, do = 'clue' }, { values = 1, card = 'open 1', do = 'play' }]\n\
        case = [{ when = 'playable not taken', value = 1 }]";
    assert_eq!(
        verifier(text)
            .0
            .everywhere()
            .finding(Fault::Misread)
            .unwrap()
            .status,
        Status::Refuted
    );
}
