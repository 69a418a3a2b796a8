//! Endings and luck against a plain search of every order of the deck.

use std::cell::Cell;

use hanahat::analysis::Endings;
use hanahat::game::{Card, Deal, Move, Options, Position, Rules, Setup, Suit, Variant};
use hanahat::loss::{Ledger, Luck};
use hanahat::solver::Solver;

use crate::cases::{cases, for_all};
use crate::plain_search::PlainSearch;

/// Copies of a card count as different, so that every order is plainly as likely as another.
fn permutations(cards: &[Card]) -> Vec<Vec<Card>> {
    let Some((&first, rest)) = cards.split_first() else {
        return vec![Vec::new()];
    };
    let insertions = |order: Vec<Card>| {
        (0..=order.len()).map(move |place| [&order[..place], &[first], &order[place..]].concat())
    };
    permutations(rest)
        .into_iter()
        .flat_map(insertions)
        .collect()
}

fn with_deck<'r>(position: &Position<'r>, deck: Vec<Card>) -> Position<'r> {
    let rules = position.rules();
    let hands = rules.seats().map(|it| position.hand(it).cards().collect());
    let mut setup = Setup::new(hands.collect(), deck);
    let suits = (0..rules.variant().suits()).map(Suit::new);
    setup.stacks = suits.map(|suit| position.stack(suit)).collect();
    (setup.half_tokens, setup.strikes) = (position.half_tokens(), position.strikes());
    (setup.mover, setup.turns_left) = (position.mover(), position.turns_left());
    setup.position(rules).unwrap()
}

/// For each order of a short deck, the best score after each of the moves.
fn every_order(position: &Position, actions: &[Move], zeroes: bool) -> Option<Vec<Vec<u8>>> {
    let orders = (position.deck_left() <= 4).then(|| permutations(position.deck()))?;
    let scores = orders.into_iter().map(|deck| {
        let (position, mut plain) = (with_deck(position, deck), PlainSearch::default());
        let after = actions.iter().map(|&it| position.after(&[it]).unwrap());
        let best = |it: Position| {
            if zeroes && it.struck_out() {
                Some(0)
            } else {
                plain.best(&it)
            }
        };
        after.map(best).collect()
    });
    scores.collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn endings_equal_plain_enumeration() {
    let mixed = Cell::new(0);
    for_all(700, cases(4), |case| {
        let position = case.end();
        let legal: Vec<_> = position.legal_moves().collect();
        let zeroes = case.rules.options().strikeout_zeroes;
        let Some(scores) = every_order(&position, &legal, zeroes) else {
            return;
        };
        let mut endings = Endings::default();
        // The maximum is seldom in reach in a random game, so ask for less as well.
        for target in [None, scores.iter().flatten().max().copied()] {
            endings.target = target;
            let outlook = endings.weigh(&position, |_, _| ());
            let in_play = position.cards_played() + position.needed().len() as u8;
            assert_eq!(
                (outlook.target, outlook.exact),
                (target.unwrap_or(in_play), true)
            );
            for (index, &action) in legal.iter().enumerate() {
                let prospect = match action {
                    Move::Clue(..) => outlook.moves.last().unwrap(),
                    _ => outlook.moves.iter().find(|it| it.action == action).unwrap(),
                };
                let scores = scores.iter().map(|order| order[index]);
                let share = mean(scores.clone().map(|it| (it >= outlook.target).into()));
                assert_close(prospect.share.value, share);
                assert_close(prospect.reachable as f64 / outlook.orders as f64, share);
                assert_close(
                    prospect.mean_best.value,
                    mean(scores.clone().map(f64::from)),
                );
                assert_eq!(prospect.share.interval(), [prospect.share.value; 2]);
                // The first permutation is the deck as it lies.
                assert_eq!(prospect.real, scores.map(|it| (it, it)).next().unwrap());
                mixed.set(mixed.get() + u32::from(0.0 < share && share < 1.0));
            }
        }
    });
    assert!(mixed.get() > 100, "the order hardly ever mattered");
}

#[test]
fn luck_equals_plain_enumeration() {
    let lucky = Cell::new(0);
    for_all(700, cases(8), |case| {
        let (start, moves, solver) = (case.start(), case.moves(), &mut Solver::new());
        let zeroes = case.end().score() < case.end().cards_played();
        for loss in Ledger::scored(solver, &start, &moves).unwrap().losses {
            let before = start.after(&moves[..loss.turn - 1]).unwrap();
            let (Some(made), ..=4) = (loss.action, before.deck_left()) else {
                continue;
            };
            let luck = Luck::weigh(solver, &before, &loss, 24, 0);
            // Only a strikeout that no move avoided has no alternative.
            let Some(luck) = luck else {
                assert!(
                    before
                        .legal_moves()
                        .all(|it| before.after(&[it]).unwrap().struck_out())
                );
                continue;
            };
            let zeroes = zeroes && loss.turn == moves.len();
            let Some(scores) = every_order(&before, &[made, luck.alternative], zeroes) else {
                continue;
            };
            let gaps = scores.iter().map(|it| f64::from(it[1]) - f64::from(it[0]));
            assert!(luck.exact && luck.interval == (luck.expected, luck.expected));
            assert_close(luck.expected, mean(gaps));
            assert_close(luck.expected + luck.deck_order, loss.points().into());
            lucky.set(lucky.get() + u32::from(luck.deck_order != 0.0));
        }
    });
    assert!(lucky.get() > 20, "the order hardly ever mattered");
}

#[test]
fn samples_and_small_budgets_give_intervals_that_cover_the_exact_shares() {
    let mut options = Options::default();
    options.hand_size = Some(2);
    let rules = Rules::new(Variant::custom(2, &[2, 1, 1, 1]).unwrap(), 2, options).unwrap();
    let (mut shares, mut missed, mut open) = (0, 0, 0);
    for seed in 0..40 {
        let start = Position::new(&rules, &Deal::random(rules.variant(), seed, 0));
        let weigh = |alter: &dyn Fn(&mut Endings)| {
            let mut endings = Endings::default();
            alter(&mut endings);
            endings.weigh(&start, |_, _| ())
        };
        let exact = weigh(&|_| ());
        let hurried = weigh(&|it| it.budget = 3);
        let sampled = weigh(&|it| (it.limit, it.samples, it.seed) = (1, 100, seed));
        assert!(exact.exact && !sampled.exact && sampled.orders == 100);
        for (index, truth) in exact.moves.iter().enumerate() {
            let covers = |[low, high]: [f64; 2]| (low..=high).contains(&truth.share.value);
            assert!(covers(hurried.moves[index].share.interval()));
            open += hurried.moves[index].open;
            shares += u32::from(truth.share.value > 0.0);
            missed += u32::from(!covers(sampled.moves[index].share.interval()));
        }
    }
    assert!(shares > 30 && missed * 10 <= shares, "{missed} of {shares}");
    assert!(open > 0);
}
