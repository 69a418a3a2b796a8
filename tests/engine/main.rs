//! The packed engine against a plain one, and the promise that a seed keeps its deals.

#[path = "../support/cases.rs"]
#[expect(
    dead_code,
    reason = "whole games need the rules, not the small positions"
)]
mod cases;
mod deals;
mod plain;

use std::cell::RefCell;
use std::collections::HashSet;

use hanahat::game::{Clue, Deal, Move, Outcome, Position, Rules, Seat, Slot, Suit};
use proptest::prelude::*;
use proptest::sample::Index;

use cases::{for_all, rules, speedrun, twisted_rules};
use plain::Plain;

/// Every move that could be asked for, legal or not.
fn conceivable() -> Vec<Move> {
    let slots = (0..8).chain([255]).map(Slot::new);
    let clues = (0..8).flat_map(|value| [Clue::Rank(value), Clue::Colour(value)]);
    let clues = clues.flat_map(|clue| (0..7).map(move |seat| Move::Clue(Seat::new(seat), clue)));
    let cards = slots.flat_map(|slot| [Move::Play(slot), Move::Discard(slot)]);
    cards.chain(clues).chain([Move::PlayDeck]).collect()
}

fn assert_same(packed: &Position, plain: &Plain) {
    let (rules, variant) = (packed.rules(), packed.rules().variant());
    for (seat, hand) in rules.seats().zip(&plain.hands) {
        let orders = (0..7).filter_map(|slot| packed.order(seat, Slot::new(slot)));
        let cards = orders.map(|it| it.index()).zip(packed.hand(seat).cards());
        assert_eq!(&cards.collect::<Vec<_>>(), hand);
        assert_eq!(packed.hand(seat).len(), hand.len());
        assert_eq!(packed.hand_len(seat), hand.len());
    }
    assert!(packed.deck().iter().eq(plain.deck.iter().map(|it| &it.1)));
    assert_eq!(packed.deck_left(), plain.deck.len());
    for (suit, &height) in plain.stacks.iter().enumerate() {
        assert_eq!(packed.stack(Suit::new(suit)), height);
    }
    for card in variant.faces().iter() {
        let discarded = plain.discarded(card);
        let last_copy = discarded + 1 == variant.copies().count(card);
        let needed = plain.is_needed(card);
        assert_eq!(packed.discarded(card), discarded);
        assert_eq!(packed.playable().contains(card), plain.fits(card));
        assert_eq!(packed.needed().contains(card), needed);
        assert_eq!(packed.trash().contains(card), !needed);
        assert_eq!(packed.critical().contains(card), needed && last_copy);
        assert_eq!(packed.unspent().count(card), plain.unspent(card));
    }
    assert_eq!(packed.half_tokens(), plain.half_tokens);
    assert_eq!(packed.tokens(), plain.half_tokens / 2);
    assert_eq!(packed.strikes(), plain.strikes);
    assert_eq!(packed.mover().index(), plain.mover());
    assert_eq!(packed.turn(), plain.turns + 1);
    assert_eq!(packed.turns_left(), plain.turns_left());
    assert_eq!(packed.is_over(), plain.is_over());
    assert_eq!(packed.score(), plain.score());
}

/// Plays a whole game on both engines, and notes the kinds of move, refusal and ending met.
fn play(rules: &Rules, seed: u64, choices: &[Index], met: &mut HashSet<String>) {
    let deal = Deal::random(rules.variant(), seed, 0);
    let (mut packed, mut plain) = (Position::new(rules, &deal), Plain::new(rules, &deal));
    let (conceivable, mut faults) = (conceivable(), Vec::new());
    for choice in choices {
        assert_same(&packed, &plain);
        let mut legal = Vec::new();
        for &action in &conceivable {
            let preview = packed.preview(action);
            let outcome = preview.ok().map(|event| event.outcome);
            assert_eq!(outcome, plain.outcome(action), "{action:?} in {packed:?}");
            match preview {
                Ok(event) => legal.push(event),
                Err(refusal) if !faults.contains(&refusal.fault) => {
                    assert_eq!(packed.apply(action), Err(refusal));
                    assert_same(&packed, &plain);
                    faults.push(refusal.fault);
                }
                Err(_) => {}
            }
        }
        let listed: HashSet<_> = packed.legal_moves().collect();
        assert_eq!(packed.legal_moves().count(), legal.len());
        assert!(legal.iter().all(|event| listed.contains(&event.action)));
        if legal.is_empty() {
            break;
        }
        // Mostly sound moves, or every game would end in an early strikeout.
        let weight = |outcome| match outcome {
            Outcome::Played(_) => 200,
            Outcome::Discarded(card) if !plain.is_needed(card) => 60,
            Outcome::Misplayed(_) => 1,
            _ => 4,
        };
        let menu = legal
            .iter()
            .flat_map(|it| std::iter::repeat_n(it, weight(it.outcome)));
        let event = **choice.get(&menu.collect::<Vec<_>>());
        assert_eq!(packed.apply(event.action), Ok(event));
        plain.apply(event.action);
        met.extend((event.action == Move::PlayDeck).then(|| "deck play".into()));
    }
    assert!(packed.is_over());
    met.extend(faults.iter().map(|fault| format!("{fault:?}")));
    met.insert(match packed.cards_played() == rules.variant().max_score() {
        true => "perfect".into(),
        false if plain.fails_speedrun() => "failed speedrun".into(),
        false if packed.struck_out() => "strikeout".into(),
        false => "last round".into(),
    });
}

#[test]
fn the_packed_engine_equals_a_plain_one_move_by_move() {
    let met = RefCell::new(HashSet::new());
    let games = (
        prop_oneof![3 => rules(6), 1 => twisted_rules(6), 1 => rules(6).prop_map(speedrun)],
        any::<u64>(),
        prop::collection::vec(any::<Index>(), 130),
    );
    for_all(2000, games, |(rules, seed, choices)| {
        play(&rules, seed, &choices, &mut met.borrow_mut());
    });
    let met = met.into_inner();
    assert_eq!(
        met.len(),
        10 + 1 + 4,
        "faults, deck plays and endings: {met:?}"
    );
}
