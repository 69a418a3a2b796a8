//! Errors and luck through simulated endings.

use hanahat::game::{Deal, Move, Options, Position, Rules, Variant};
use hanahat::odds::Odds;

use crate::cases::{self, for_all};
use crate::plain::PlainOdds;
use crate::table::target;

#[test]
fn each_figure_of_a_story_is_that_of_the_plain_search() {
    for_all(300, cases::cases(12), |case| {
        let (mut position, moves) = (case.start(), case.moves());
        let (target, mut odds) = (target(&position, 1), Odds::new(&case.rules));
        let story = odds.story(&position, &moves, target).unwrap().unwrap();
        let mut plain = PlainOdds::new(target);
        for turn in &story.turns {
            let unit = story.cases / (1..=position.deck_left() as i128).product::<i128>();
            assert_eq!(turn.turn, position.turn());
            if let Some((wins, made)) = plain
                .wins(&position)
                .zip(plain.after(&position, turn.action))
            {
                assert_eq!(
                    [turn.chance, turn.error],
                    [wins, wins - made].map(|it| it as i128 * unit)
                );
            }
            let made = plain
                .after(&position, turn.action)
                .map(|it| it as i128 * unit);
            position.apply(turn.action).unwrap();
            let unit = story.cases / (1..=position.deck_left() as i128).product::<i128>();
            if let Some((made, wins)) = made.zip(plain.wins(&position)) {
                assert_eq!(turn.luck, wins as i128 * unit - made);
            }
        }
        assert_eq!(story.turns.len(), moves.len());
    });
}

/// A player who sees every hand and not the deck, and now and then goes wrong.
fn play(position: &Position, game: u64) -> Move {
    let hand = position.hand(position.mover());
    let slips = (game / 7 + position.turn() as u64).is_multiple_of(9);
    let wished = [
        hand.slots(position.playable())
            .oldest()
            .map(Move::Play)
            .filter(|_| !slips),
        hand.slots(position.trash()).oldest().map(Move::Discard),
        position
            .legal_clues()
            .next()
            .filter(|_| position.tokens() > 6),
        hand.slots(position.needed() - position.critical())
            .oldest()
            .map(Move::Discard),
    ];
    let mut moves = wished
        .into_iter()
        .flatten()
        .chain(position.legal_clues())
        .chain(position.legal_moves());
    moves.find(|&it| position.preview(it).is_ok()).unwrap()
}

#[test]
fn errors_and_luck_sum_to_the_result_and_the_mean_luck_is_zero() {
    const ENDINGS: u64 = 100_000;
    let mut options = Options::default();
    options.hand_size = Some(2);
    let rules = Rules::new(Variant::custom(2, &[2, 2, 1, 1]).unwrap(), 3, options).unwrap();
    let (mut odds, mut sum, mut squares, mut errors) = (Odds::new(&rules), 0.0, 0.0, 0.0);
    for game in 0..ENDINGS {
        let start = Position::new(&rules, &Deal::random(rules.variant(), 14, game));
        let (mut end, mut moves) = (start, Vec::new());
        while !end.is_over() {
            moves.push(end.apply(play(&end, game)).unwrap().action);
        }
        let story = odds.story(&start, &moves, 8).unwrap().unwrap();
        assert_eq!(story.start as u128, odds.chance(&start, 8).wins()[0]);
        let error: i128 = story.turns.iter().map(|it| it.error).sum();
        let luck: i128 = story.turns.iter().map(|it| it.luck).sum();
        assert_eq!(
            story.start - error + luck,
            story.cases * i128::from(end.cards_played() == 8)
        );
        let luck = luck as f64 / story.cases as f64;
        (sum, squares, errors) = (
            sum + luck,
            squares + luck * luck,
            errors + error as f64 / story.cases as f64,
        );
    }
    let count = ENDINGS as f64;
    let (mean, spread) = (
        sum / count,
        (squares / count - (sum / count).powi(2)).sqrt(),
    );
    let margin = 1.96 * spread / count.sqrt();
    println!(
        "mean luck {mean:.5} ± {margin:.5}, spread {spread:.3}, mean error {:.3}",
        errors / count
    );
    assert!(mean.abs() < margin && spread > 0.1 && errors / count > 0.02);
}
