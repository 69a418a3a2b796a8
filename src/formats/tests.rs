//! The notation of typed positions: `x`, `xx` and marks.

use super::entries::Entries;
use super::input::{Parser, Subject, is_typed};
use super::live::{Game, Reader};
use super::position;
use crate::game::{CardSet, Clue, Deal, Move, Position, Rules, Seat, Slot, Variant};

const SEAT: &str = "stacks: 5 5 5 3 4; hands: xx xx/5 x x b4/b4 | x x x/1 x p5/5-r; tokens: 2; \
                    deck: xx x; unseen: b5 r4 x";
const PLAIN: &str = "stacks: 5 5 5 3 4; hands: r1 r1 y1 y1 b4 | g1 g1 b1 b1 p5; deck: b5 r2";

fn read(text: &str) -> Result<Subject<'static>, String> {
    let typed = position::parse(text, &Variant::standard(), &|options| options)?;
    Ok(Subject::Typed(typed.into()))
}

fn written(text: &str) -> String {
    position::write(&read(text).unwrap().placed_at_turn(1).unwrap())
}

fn candidates(subject: &Subject, turn: usize, seat: usize, slot: usize) -> CardSet {
    subject.clued(turn).of(Seat::new(seat))[Slot::new(slot)]
}

fn faces(names: &str) -> CardSet {
    names.split(' ').map(|it| it.parse().unwrap()).collect()
}

#[test]
fn unknown_cards_are_placed_to_fit_and_only_for_those_who_ask() {
    let subject = read(SEAT).unwrap();
    let hidden = subject.hidden();
    assert_eq!((hidden.hand.bits(), hidden.deck), (0b11, true));
    assert!(subject.at_turn(1).unwrap_err().contains("`endings`"));
    assert_eq!(written(SEAT), written(&SEAT.to_uppercase()));
    // The first place that fits the b5 is the only one for the b4.
    let tight =
        "stacks: 5 5 5 3 4; hands: xx/b xx/5 xx/-4-p x x | x x x x x; deck: none; unseen: b5 b4 p5";
    assert!(written(tight).contains("hands: b4 p5 b5"));
    assert!(subject.remarks().is_empty());
}

#[test]
fn marks_narrow_their_own_card_alone() {
    let subject = read(SEAT).unwrap();
    assert_eq!(candidates(&subject, 1, 0, 4), faces("b4"));
    assert_eq!(candidates(&subject, 1, 1, 4), faces("y5 g5 b5 p5"));
    assert_eq!(candidates(&subject, 1, 0, 0), Variant::standard().faces());
    for marks in ["b4", "4b", "B4", "blue4", "4Blue-red", "b-1-2-3-5"] {
        let subject = read(&PLAIN.replace("b4", &format!("b4/{marks}"))).unwrap();
        assert_eq!(candidates(&subject, 1, 0, 4), faces("b4"), "{marks}");
        assert!(subject.at_turn(1).is_ok());
    }
}

#[test]
fn marks_go_by_the_clues_of_the_variant() {
    for (variant, card, expected) in [
        ("rainbow", "m4/rb4", "m4"),
        ("Black (5 Suits)", "p4/k4", "p4"),
        ("Pink (5 Suits)", "p4/pink-r", "p1 p2 p3 p4 p5"),
        ("Odds and Evens (5 Suits)", "b4/beven", "b2 b4"),
        ("Reversed (5 Suits)", "p4/p4", "p2"),
    ] {
        let text = format!("variant: {variant}; hands: {card} r1 r1 r2 r2 | y1 y1 y2 y2 y3; deck:");
        let subject = read(&text).unwrap();
        assert_eq!(candidates(&subject, 1, 0, 0), faces(expected), "{variant}");
    }
}

#[test]
fn a_game_tells_the_clues_before_the_turn() {
    let rules = Rules::new(Variant::standard(), 2, Default::default()).unwrap();
    let deal = Deal::random(rules.variant(), 0, 0);
    let rank = Position::new(&rules, &deal).deal().cards()[5].rank();
    let clue = Move::Clue(Seat::new(1), Clue::Rank(rank.number()));
    let game = Subject::Game(Game::new(&rules, &deal, &[clue]).unwrap().into());
    let all = rules.variant().faces();
    assert_eq!(candidates(&game, 1, 1, 0), all);
    assert_eq!(candidates(&game, 2, 1, 0), all & CardSet::of_rank(rank));
}

#[test]
fn a_slash_separates_wherever_that_gives_a_position() {
    for (from, to) in [("b4 | g1", "b4/g1"), ("|", "/"), ("b5 r2", "b5/r2")] {
        assert_eq!(written(&PLAIN.replace(from, to)), written(PLAIN));
    }
    assert_eq!(written(&SEAT.replace('|', "/")), written(SEAT));
    let both_ways = "options: hand size 1; hands: r1/r1 | y1; deck: g1";
    assert_eq!(read(both_ways).unwrap().rules().players(), 3);
}

#[test]
fn trash_is_low_and_stays_trash() {
    let trash = |text: &str| read(text).map(|it| it.trash_read_as().unwrap());
    // With no r2 in play, red is cut off above it.
    let cut = "variant: 1 x 3,2,2,2,1; options: hand size 2; stacks: 1; hands: x/3 x | x x; deck:";
    assert!(trash(cut).unwrap().ends_with("card: r3 r1 r1 r3"));
    let listed = format!("{cut}; discards: r1 r1 r2 r2 r5");
    assert!(trash(&listed).unwrap().ends_with("card: r3 r3 r4 r4"));
    assert!(
        trash(&cut.replace("/3", "/2"))
            .unwrap_err()
            .contains("no trash")
    );
    let orange =
        read(&format!("{SEAT}; variant: Orange (5 Suits)").replace("p5", "orange5")).unwrap();
    assert_eq!(orange.remarks(), [orange.trash_read_as().unwrap()]);
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    let many = format!("deck: xx{}", " x".repeat(100_000));
    for (text, from, to, cause) in [
        (SEAT, "b5 r4 x", "b5 r4", "3 xx, but `unseen:` lists 2"),
        (SEAT, "b5 r4 x", "b5 r4 xx", "unseen: xx cannot"),
        (SEAT, "b5 r4 x", "b4 r4 g4", "no place for g4"),
        (SEAT, "b5 r4 x", "b4 r4 x", "hand 1, card 2: no trash"),
        (SEAT, "b5 r4 x", "b5 b5 x", "more b5 than"),
        (
            SEAT,
            "b5 r4 x",
            "b5/5 r4 x",
            "unseen, card 1: in b5/5, only",
        ),
        (SEAT, "tokens", "to move", "hand 1, card 1: xx is"),
        (SEAT, "5 5 5 3 4", "xx", "stacks: xx cannot"),
        (SEAT, "5 5 5 3 4", "9", "a stack holds at most"),
        (SEAT, "tokens: 2", "discards: x", "discards: x cannot"),
        (SEAT, "xx/5", "xx/5-5", "no card fits"),
        (SEAT, "xx/5", "xx/-y5", "each hyphen takes one"),
        (SEAT, "xx/5", "xx/5-", "each hyphen takes one"),
        (SEAT, "xx/5", "xx/", "no clue follows"),
        (SEAT, "xx/5", "xx/é", "names no clue"),
        (SEAT, "xx/5", "xx x x x x x x xx", "hand 1 has 12 cards"),
        (SEAT, "b4/b4 | x", "b4/x", "write | instead"),
        (SEAT, "deck: xx", &many, "the game has 50 cards"),
        (
            PLAIN,
            "b4",
            "b4/b3",
            "card 5: in b4/b3, the mark contradicts",
        ),
        (PLAIN, "b4", "b4/-b", "the clue blue touches b4"),
        (
            PLAIN,
            "b4",
            "b4/k",
            "has 1, 2, 3, 4, 5, r (red), y (yellow)",
        ),
        (PLAIN, "b5", "b5/5", "deck, card 1: in b5/5, only"),
        (PLAIN, "y1 b4", "b4/b4", "hand 1 has 4 cards"),
        (PLAIN, "b4 | g1 g1", "b4/g1", "hand 2 has 4 cards"),
        (PLAIN, "b5 r2", "b5/r2; tokens: 9", "tokens:"),
    ] {
        let error = read(&text.replace(from, to)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_holds_such_positions_and_no_slip_drops_a_hand() {
    let parser = Parser::new(Reader::default()).unwrap();
    let parsed = |text: String| {
        let entries = Entries::new("file", std::io::Cursor::new(text));
        Vec::from_iter(entries.map(|it| parser.parse(&it.unwrap()).is_ok()))
    };
    assert!(is_typed(SEAT));
    let by_line = SEAT.replace("; ", "\n");
    assert_eq!(parsed(format!("Player: X\n\n{by_line}")), [true]);
    assert_eq!(parsed(format!("{SEAT}\n{SEAT}")), [true, true]);
    assert_eq!(parsed(SEAT.replace("; unseen", "\nunseen")), [true]);
    assert_eq!(parsed(format!("{by_line}\n\nhand x x/r x x x")), [false]);
}
