//! A small game for each reason, on the standard deck with two players of two cards each.

use hanahat::game::{Card, CardSet, Clue, Move, Options, Rules, Seat, Setup, Slot, Variant};
use hanahat::loss::{Cause, Ledger, Loss};
use hanahat::solver::Solver;

fn cards(text: &str) -> Vec<Card> {
    let names = text.split_whitespace();
    names.map(|card| card.parse().unwrap()).collect()
}

/// Red, yellow and green are complete. `cards` is "hand | hand | deck".
fn table([blue, purple]: [u8; 2], text: &str, tokens: u8) -> Setup {
    let mut piles: Vec<_> = text.split('|').map(cards).collect();
    let deck = piles.pop().unwrap();
    let mut setup = Setup::new(piles, deck);
    (setup.stacks, setup.half_tokens) = (vec![5, 5, 5, blue, purple], 2 * tokens);
    setup
}

fn ledger(setup: &Setup, moves: &[Move]) -> Ledger {
    let mut options = Options::default();
    options.hand_size = Some(2);
    let rules = Rules::new(Variant::standard(), 2, options).unwrap();
    Ledger::new(&mut Solver::new(), &setup.position(&rules).unwrap(), moves).unwrap()
}

/// The table allows 25 until the last of the moves, which costs so many points for this reason.
#[track_caller]
fn assert_loss(setup: &Setup, moves: &[Move], reason: Cause, points: u8) -> Loss {
    let loss = ledger(setup, moves).losses[0];
    assert_eq!(
        (loss.reason, loss.before, loss.points()),
        (reason, 25, points)
    );
    assert_eq!(
        (loss.turn, loss.action),
        (moves.len().max(1), moves.last().copied())
    );
    loss
}

fn play(slot: usize) -> Move {
    Move::Play(Slot::new(slot))
}

fn discard(slot: usize) -> Move {
    Move::Discard(Slot::new(slot))
}

fn clue(rank: u8) -> Move {
    Move::Clue(Seat::new(1), Clue::Rank(rank))
}

#[test]
fn stopped() {
    assert_loss(
        &table([5, 4], "p5 r1 | y1 g1 | r2", 4),
        &[],
        Cause::Stopped,
        1,
    );
}

#[test]
fn strikeout() {
    let mut setup = table([5, 3], "p5 r1 | p4 g1 | r2 y2", 4);
    setup.strikes = 2;
    assert_loss(&setup, &[play(1)], Cause::Strikeout, 2);
}

#[test]
fn misplay() {
    let setup = table([5, 3], "p5 r1 | p4 g1 | r2 y2", 4);
    assert_loss(&setup, &[play(0)], Cause::Misplay, 1);
}

#[test]
fn wasted_final_turns() {
    let setup = table([5, 4], "p5 r1 | y1 g1 |", 4);
    assert_loss(&setup, &[clue(1)], Cause::FinalTurnClue, 1);
    assert_loss(&setup, &[discard(1)], Cause::FinalTurnDiscard, 1);
    // The turn was lost whichever card went, so this outranks the last copy.
    assert_loss(&setup, &[discard(0)], Cause::FinalTurnDiscard, 1);
}

#[test]
fn double_discard() {
    let setup = table([5, 3], "p4 r1 | p4 p5 | r2 y2 g2 r3", 0);
    assert_loss(&setup, &[discard(0), discard(0)], Cause::DoubleDiscard, 2);
}

#[test]
fn last_copy_with_and_without_a_token() {
    for (tokens, reason) in [(0, Cause::ForcedDiscard), (1, Cause::LastCopy)] {
        let setup = table([5, 3], "p5 r1 | p4 g1 | r2 y2", tokens);
        let loss = assert_loss(&setup, &[discard(0)], reason, 1);
        assert_eq!((loss.tokens, loss.pace), (tokens, Some(2)));
    }
}

#[test]
fn out_of_pace() {
    let setup = table([5, 2], "p4 r1 | p3 p5 | r2", 4);
    assert_loss(&setup, &[discard(1)], Cause::OutOfPace, 1);
}

#[test]
fn late_twin() {
    let setup = table([5, 2], "p4 r1 | p3 p5 | r2 y2 g2 p4", 4);
    assert_loss(&setup, &[discard(0)], Cause::LateTwin, 1);
}

/// The second player needs two turns, and the discard leaves one.
#[test]
fn hurried_ending() {
    let setup = table([5, 3], "r1 y1 | p4 p5 | r2", 4);
    assert_loss(&setup, &[discard(0)], Cause::HurriedEnding, 1);
}

/// The clue spends the last token, so the second player must draw the last card.
#[test]
fn mistimed_clue() {
    let setup = table([5, 3], "p4 p5 | r1 y1 | r2", 1);
    assert_loss(&setup, &[clue(1)], Cause::MistimedClue, 1);
}

/// p4 had to come first, for the other hand's p5.
#[test]
fn ending_order() {
    let setup = table([4, 3], "b5 p4 | p5 r1 | r2", 4);
    assert_loss(&setup, &[play(0)], Cause::EndingOrder, 1);
}

/// The clue leaves the second player with no token and two 5s, long before the end.
#[test]
fn other() {
    let setup = table([3, 3], "b4 r1 | b5 p5 | p4 r2 y2 g2 r3 y3", 1);
    assert_loss(&setup, &[clue(5)], Cause::Other, 1);
}

#[test]
fn what_the_mover_knew_follows_the_clues_and_the_cards_in_sight() {
    let setup = table([4, 3], "p4 r1 | p5 g1 | b5 r2 y2 g2", 4);
    let unclued = assert_loss(&setup, &[discard(1), discard(0)], Cause::LastCopy, 1);
    assert_eq!(unclued.knew, Some(CardSet::from(cards("p5 g1 r2 y2 g2"))));
    let clued = assert_loss(&setup, &[clue(5), discard(0)], Cause::LastCopy, 1);
    assert_eq!(clued.knew, Some(CardSet::from(cards("p5 b5"))));
    let missed = assert_loss(&setup, &[clue(1), discard(0)], Cause::LastCopy, 1);
    assert_eq!(missed.knew, Some(CardSet::from(cards("p5 b5 r2 y2 g2"))));
}
