//! A small game for each verdict and each kind of finding.

use super::{ReviewFinding, findings};
use crate::formats::live::Game;
use crate::game::{Card, CardSet, Clue, Deal, Move, Options, Position, Rules, Seat, Variant};
use crate::loss::FindingKind::{self, *};
use crate::loss::MoveVerdict::{self, Error, Luck, Risk, Team, Unclear};

/// `cards` has the hands, oldest first and apart by `|`, then the top of the deck, then its bottom.
/// A move is `+r1` for a play, `-r1` for a discard, or `2>B` for a clue.
fn game_of(variant: Variant, players: usize, cards: &str, moves: &str) -> Game {
    let read = |part: &str| {
        Vec::from_iter(
            part.split_whitespace()
                .map(|it| it.parse::<Card>().unwrap()),
        )
    };
    let parts = Vec::from_iter(cards.split('|').map(read));
    let (top, bottom) = parts.split_at(parts.len().min(players + 1));
    let rest = Deal::left_over(&variant, &parts.concat()).unwrap();
    let deal = Deal::new(&variant, &[top.concat(), rest, bottom.concat()].concat()).unwrap();
    let mut options = Options::DEFAULT;
    options.hand_size = Some(parts[0].len() as u8);
    let rules = Rules::new(variant, players, options).unwrap();
    let mut position = Position::new(&rules, &deal);
    let moves = Vec::from_iter(moves.split(' ').map(|word| {
        let slot = || {
            position
                .hand(position.mover())
                .slots(CardSet::of(word[1..].parse().unwrap()))
                .oldest()
                .unwrap()
        };
        let action = match *word.as_bytes() {
            [b'+', ..] => Move::Play(slot()),
            [b'-', ..] => Move::Discard(slot()),
            [said, _, to] => Move::Clue(
                Seat::new((to - b'A').into()),
                b"rygbp"
                    .iter()
                    .position(|&it| it == said)
                    .map_or_else(|| Clue::Rank(said - b'0'), |it| Clue::Colour(it as u8)),
            ),
            _ => panic!("{word}"),
        };
        position.apply(action).expect(word);
        action
    }));
    Game::new(&rules, &deal, &moves).unwrap()
}

fn standard(players: usize, cards: &str, moves: &str) -> Game {
    game_of(Variant::standard(), players, cards, moves)
}

/// Two suits of three 1s, two 2s and a 3.
fn tiny(players: usize, cards: &str, moves: &str) -> Game {
    game_of(
        Variant::custom(2, &[3, 2, 1]).unwrap(),
        players,
        cards,
        moves,
    )
}

/// Checks the finding on the last move: its verdict, its kind, the turn at fault and some of its words.
#[track_caller]
fn check(
    game: &Game,
    expected: (MoveVerdict, FindingKind, Option<usize>),
    words: &str,
) -> ReviewFinding {
    let finding = findings(game)
        .into_iter()
        .find(|it| it.turn == game.moves().len())
        .unwrap();
    assert_eq!(
        (finding.verdict, finding.kind, finding.cause_turn),
        expected,
        "{finding:?}"
    );
    let blames = [&finding.cause_player, &finding.advice].map(Option::is_some);
    assert_eq!(blames, [expected.2.is_some(); 2]);
    assert!(
        format!("{:?} {:?}", finding.advice, finding.remark).contains(words),
        "{finding:?}"
    );
    finding
}

const FIVE_ON_CHOP: &str = "r5 y3 y4 g3 g4 | b3 b4 p3 p4 b2 | b3";

#[test]
fn a_last_copy_on_the_chop_is_the_teammates_to_save() {
    let game = standard(2, FIVE_ON_CHOP, "2>B 4>A 4>B -b3 -r5");
    let words = "turn 4: Bob discarded slot 5 while Alice held the last r5 on the chop; a 5 clue to Alice would have saved it.";
    assert_eq!(check(&game, (Team, MissedSave, Some(4)), words).points, 1);
}

#[test]
fn the_last_token_is_traced_past_a_player_who_had_none() {
    let cards = "y3 y4 g3 g4 g4 | r1 b4 p3 p4 b2 | b3 r5 p3 p4 y3";
    let game = standard(3, cards, "1>B 3>A 3>A 4>B 3>A 3>A 4>B 3>A -b3 4>B +r1 -r5");
    check(
        &game,
        (Team, LastToken, Some(10)),
        "Alice spent the last token on a 4 clue to Bob while Cathy held the last r5",
    );
}

#[test]
fn a_teammate_who_saved_another_card_is_not_blamed() {
    let game = standard(
        2,
        "y5 r4 y4 g3 g4 | r4 b4 p3 p4 b2",
        "2>B 3>A 3>B -r4 2>B y>A -r4",
    );
    check(
        &game,
        (Unclear, Unforeseen, None),
        "On turn 6 Bob gave a yellow clue to Alice, which saved another",
    );
}

#[test]
fn a_twin_on_the_bottom_is_luck() {
    let game = standard(
        2,
        "y3 r5 y4 g3 g4 | b3 b4 p3 p4 b2 | b3 | y3",
        "2>B 4>A 4>B -b3 -y3",
    );
    let finding = check(
        &game,
        (Luck, BottomDeck, None),
        "The next y3 lay in the deck as card 50 of 50",
    );
    assert!(finding.points == 2 && finding.cost.unwrap() < 0.25);
}

#[test]
fn discarding_the_chop_after_its_twin_is_a_risk() {
    let game = standard(2, "r4 y3 y4 g3 g4 | r4 b4 p3 p4 b2", "2>B 3>A 3>B -r4 -r4");
    check(
        &game,
        (Risk, DoubleDiscard, Some(5)),
        "just after r4 had gone, with a chance of 3%",
    );
}

#[test]
fn a_discard_beside_a_known_play_or_off_the_chop_is_the_movers() {
    let game = standard(2, "r5 y3 y4 g3 g1 | b3 b4 p3 p4 b2", "2>B 1>A -r5");
    check(
        &game,
        (Risk, WrongDiscard, Some(3)),
        "although slot 1 was known to be playable",
    );
    let game = standard(
        2,
        "y3 r5 y4 g3 g4 | b3 b4 p3 p4 b2 | b3",
        "2>B 4>A 4>B -b3 -r5",
    );
    check(
        &game,
        (Risk, WrongDiscard, Some(5)),
        "instead of the chop in slot 5",
    );
    let game = standard(2, FIVE_ON_CHOP, "2>B 5>A -r5");
    check(
        &game,
        (Error, WrongDiscard, Some(3)),
        "a clued card with a chance of 100% to be a last copy",
    );
}

#[test]
fn a_bomb_straight_after_a_clue_is_the_givers() {
    let game = standard(2, FIVE_ON_CHOP, "b>B +b2");
    let finding = check(
        &game,
        (Team, MisleadingClue, Some(1)),
        "touched b2 before it was playable",
    );
    assert!(finding.strike && finding.points == 0 && finding.clue_turn == Some(1));
    let game = standard(2, "r5 y3 y4 g3 g4 | b1 b1 p3 p4 b2", "1>B +b1 2>B +b1");
    check(
        &game,
        (Team, MisleadingClue, Some(1)),
        "a second b1 in that hand",
    );
    let game = standard(
        3,
        "r5 y3 y4 g3 g4 | b3 b4 p3 p4 r1 | y3 y4 g3 g4 r1",
        "1>B 1>C 3>A 3>B +r1 +r1",
    );
    check(
        &game,
        (Team, MisleadingClue, Some(2)),
        "one of Bob's own clued cards could be the same",
    );
}

#[test]
fn clued_trash_that_nobody_fixed_is_the_teams() {
    let game = standard(
        2,
        "r5 y3 y4 g3 r1 | b3 b4 p3 p4 r1",
        "1>B 3>A +r1 4>A 3>B +r1",
    );
    check(
        &game,
        (Team, MissedFix, Some(5)),
        "a red clue to Bob would have warned",
    );
}

#[test]
fn a_bomb_that_could_not_fit_is_an_error_and_one_that_might_is_a_risk() {
    let game = standard(2, FIVE_ON_CHOP, "2>B +b2");
    assert_eq!(
        check(&game, (Error, CluedBomb, Some(2)), "could not be playable").fit,
        Some(0.0)
    );
    let game = standard(2, FIVE_ON_CHOP, "2>B r>A +r5");
    let finding = check(
        &game,
        (Risk, CluedBomb, Some(3)),
        "where a clue may be a save",
    );
    assert_eq!((finding.fit, finding.clue_turn), (Some(0.3), Some(2)));
    // Fifteen of the 45 cards out of sight are 1s.
    let game = standard(2, FIVE_ON_CHOP, "+y3");
    assert_eq!(
        check(
            &game,
            (Risk, BlindBomb, Some(1)),
            "a chance of 33% to be playable"
        )
        .fit,
        Some(1.0 / 3.0)
    );
}

const FINESSE: &str = "y3 y4 g3 g4 g4 | b3 b4 p3 p4 r1 | b3 b4 p3 p4 r2";

#[test]
fn a_finesse_that_works_is_no_mistake() {
    let kinds = Vec::from_iter(
        findings(&standard(3, FINESSE, "r>C +r1 +r2"))
            .iter()
            .map(|it| it.kind),
    );
    assert_eq!(kinds, [Stopped]);
    check(
        &standard(3, FINESSE, "r>C 3>A +r2"),
        (Team, MisleadingClue, Some(1)),
        "before Bob's unclued r1 was played",
    );
}

#[test]
fn bombing_out_of_a_lost_game_blames_nobody() {
    let game = standard(2, FIVE_ON_CHOP, "2>B 4>A 4>B -b3 -r5 +b4 +y4 +p4");
    let finding = check(
        &game,
        (Unclear, GaveUp, None),
        "the maximum was already gone",
    );
    assert!(finding.strike && finding.points == 24);
    check(
        &standard(2, FIVE_ON_CHOP, "+y3 +b4 +y4"),
        (Error, BlindBomb, Some(3)),
        "a 1 clue to Bob was better",
    );
}

#[test]
fn a_play_that_the_ending_needed_is_the_movers_if_they_knew_it_and_else_a_teammates() {
    let game = tiny(3, "r1 y1 r3 | r1 y2 r2 | y3 y1 r1 | y2 r2 y1", "2>B -r2");
    check(
        &game,
        (Error, MissedPlay, Some(2)),
        "at pace 0, with 3 cards in the deck; from that seat, playing slot 3",
    );
    let game = tiny(
        3,
        "r2 y1 y3 | r1 r1 r2 | y2 y1 y1 | r1 y2 r3",
        "+y1 +r1 r>B -y3 y>C",
    );
    check(
        &game,
        (Team, UncluedPlay, Some(4)),
        "a 2 clue to Bob would have pointed to it",
    );
}

#[test]
fn a_draw_too_soon_is_an_error_or_luck_by_what_it_costs() {
    let game = tiny(3, "y2 r3 y1 | y1 r2 y2 | y1 r1 r1 | y3 r2 r1", "+y1");
    check(&game, (Error, Timing, Some(1)), "was better by 0.4");
    let game = tiny(3, "y2 r2 r1 | r2 y3 y1 | y1 y1 r1 | r3 r1 y2", "+r1");
    check(&game, (Luck, Draws, None), "the move cost only 0.");
}

#[test]
fn a_guess_that_nothing_beats_blames_nobody() {
    let game = tiny(
        3,
        "y1 r3 r1 | y1 y3 r2 | y1 r2 y2 | r1 r1 y2",
        "+r1 +y1 +r2 +r1",
    );
    check(&game, (Risk, LastGuess, None), "no other move did better");
}

#[test]
fn a_loss_that_no_seat_could_tell_from_a_sound_move_is_unclear() {
    let game = tiny(3, "y1 y1 r1 | r3 r1 y2 | y3 y1 r1 | r2 y2 r2", "r>B +r1");
    check(
        &game,
        (Unclear, Unforeseen, None),
        "From Bob's seat no other move was clearly better",
    );
}

#[test]
fn a_save_that_could_wait_is_no_excuse() {
    let cards = "y3 y4 g3 g4 | r5 b4 p3 p4 | b3 b4 p3 p4 | y5 y3 g3 b2";
    check(
        &standard(4, cards, "5>D -r5"),
        (Team, MissedSave, Some(1)),
        "a 5 clue to Bob",
    );
    let cards = "y3 y4 g3 g4 | r5 b4 p3 p4 | y5 b4 p3 p4 | b3 y3 g3 b2";
    check(
        &standard(4, cards, "5>C -r5"),
        (Unclear, Unforeseen, None),
        "saved another last copy",
    );
}

#[test]
fn a_blind_play_is_traced_to_the_clue_that_looked_like_a_finesse_and_not_to_a_save() {
    let cards = "y3 y4 g3 g4 | b3 b4 p3 p4 | r3 r4 r3 y2 | y5 y3 g3 b2";
    let finding = check(
        &standard(4, cards, "b>D 5>D +y2"),
        (Risk, BlindBomb, Some(3)),
        "On turn 1 Alice gave a blue clue to Donald",
    );
    assert_eq!(finding.clue_turn, Some(1));
}

#[test]
fn one_token_for_two_saves_blames_nobody_for_the_later() {
    let cards = "y3 y4 g3 g4 | b5 r1 p3 p4 | r4 r5 b3 p4 | y3";
    let game = standard(3, cards, "3>B 3>A 3>A 3>B 3>A 3>A 3>B 3>A -r4 1>B +r1 -r5");
    check(
        &game,
        (Unclear, Unforeseen, None),
        "On turn 10 Alice had one token",
    );
}

#[test]
fn a_save_is_no_excuse_if_another_clue_would_have_saved_both() {
    let game = standard(2, "y5 r5 y4 g3 g4 | b3 b4 p3 p4 b2", "2>B y>A -r5");
    check(
        &game,
        (Team, MissedSave, Some(2)),
        "a 5 clue to Alice would have saved it",
    );
}

#[test]
fn a_clue_that_moves_the_chop_onto_a_last_copy_is_a_missed_save() {
    let game = standard(2, "y3 r5 y4 g3 g4 | b3 b4 p3 p4 b2", "2>B 3>A -r5");
    check(
        &game,
        (Team, MissedSave, Some(2)),
        "a 5 clue to Alice would have saved it",
    );
}

#[test]
fn a_teammate_may_count_on_a_play_clue_being_answered() {
    let game = standard(2, "r5 y3 y4 g3 b1 | b3 b4 p3 p4 b2", "2>B b>A -r5");
    check(
        &game,
        (Risk, WrongDiscard, Some(3)),
        "although a clue had asked for slot 1",
    );
}
