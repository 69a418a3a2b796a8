//! Our rules against those of DeepMind's hanabi-learning-environment, move by move.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use hanahat::game::{Card, Clue, Deal, Move, Options, Position, Rank, Rules, Suit, Variant};
use rayon::prelude::*;

use crate::PYTHON;

const GAMES_EACH: usize = 2_500;

fn numbers(text: &str) -> Vec<u64> {
    text.split(' ')
        .map(|number| number.parse().unwrap())
        .collect()
}

fn card(number: u64) -> Card {
    Card::new(
        Suit::new(number as usize / 5),
        Rank::new(number as u8 % 5 + 1),
    )
}

/// The environment's number for a move: discards, plays, colour clues, then rank clues.
fn number(position: &Position, action: Move) -> u64 {
    let rules = position.rules();
    let clue = |kind: usize, to, value: u8| {
        let receiver = rules.distance(position.mover(), to) - 1;
        2 * rules.hand_size() + 5 * (kind * (rules.players() - 1) + receiver) + usize::from(value)
    };
    let number = match action {
        Move::Discard(slot) => slot.index(),
        Move::Play(slot) => rules.hand_size() + slot.index(),
        Move::Clue(to, Clue::Colour(colour)) => clue(0, to, colour),
        Move::Clue(to, Clue::Rank(rank)) => clue(1, to, rank - 1),
        other => panic!("{other:?} is no move of the environment"),
    };
    number as u64
}

/// Replays a line of `tests/python/hle_games.py`, and says whether it reached the last round.
fn replay(line: &str) -> bool {
    let mut parts = line.split(';').map(numbers);
    let players = parts.next().unwrap()[0] as usize;
    let rules = Rules::new(Variant::standard(), players, Options::default()).unwrap();
    let mut cards: Vec<_> = parts.next().unwrap().into_iter().map(card).collect();
    let mut undrawn = rules.variant().copies();
    cards
        .iter()
        .for_each(|&card| undrawn.remove([card].into_iter().collect()));
    cards.extend(undrawn.cards());
    let mut position = Position::new(&rules, &Deal::new(rules.variant(), &cards).unwrap());

    for theirs in parts {
        let discards = rules
            .variant()
            .faces()
            .iter()
            .map(|card| position.discarded(card));
        let mut ours = vec![
            position.mover().index() as u64,
            position.tokens().into(),
            (3 - position.strikes()).into(),
            position.deck_left() as u64,
            discards.map(u64::from).sum(),
            position.score().into(),
            position.is_over().into(),
        ];
        ours.extend((0..5).map(|suit| u64::from(position.stack(Suit::new(suit)))));
        ours.push(
            position
                .legal_moves()
                .map(|it| 1 << number(&position, it))
                .sum(),
        );
        let (table, [made, hand @ ..]) = theirs.split_at(ours.len()) else {
            panic!("a short position in {line}");
        };
        assert_eq!(ours, table, "turn {} of {line}", position.turn());
        assert!(
            position
                .hand(position.mover())
                .cards()
                .eq(hand.iter().copied().map(card))
        );
        let action = position
            .legal_moves()
            .find(|&it| number(&position, it) == *made);
        position = position.after(action.as_slice()).unwrap();
    }
    assert!(position.is_over());
    position.deck_left() == 0
}

#[test]
#[ignore = "needs the Python packages of tests/python/check"]
fn the_rules_agree_on_ten_thousand_games() {
    let play = |players: usize| {
        let mut command = Command::new(PYTHON);
        command
            .arg("tests/python/hle_games.py")
            .args([players, GAMES_EACH].map(|n| n.to_string()));
        let mut python = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(python.stdout.take().unwrap()).lines();
        let reached: Vec<bool> = lines.map(|line| replay(&line.unwrap())).collect();
        assert!(python.wait().unwrap().success());
        assert_eq!(reached.len(), GAMES_EACH);
        reached.into_iter().filter(|&reached| reached).count()
    };
    let last_rounds: Vec<usize> = (2..6).into_par_iter().map(play).collect();
    println!(
        "games of {GAMES_EACH} that reached the last round, for 2 to 5 players: {last_rounds:?}"
    );
    assert!(last_rounds.iter().all(|&games| 2 * games >= GAMES_EACH));
}
