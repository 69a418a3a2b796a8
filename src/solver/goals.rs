//! The sets of cards that would make a given score.

use super::counting::cuts;
use super::deck::Deck;
use super::node::Node;
use crate::game::{Card, CardSet, Position, Suit};

/// Fills `goals` with every way to add `plays` needed cards to the stacks, likeliest first.
pub(super) fn list(deck: &Deck, position: &Position, plays: usize, goals: &mut Vec<CardSet>) {
    goals.clear();
    let needed = position.needed();
    let Some(spare) = needed.len().checked_sub(plays) else {
        return;
    };
    give_up(needed, 0, spare, goals);
    if goals.len() > 1 {
        // Give up the cards that wait longest for the deck.
        let mut wait = [0u32; Card::COUNT];
        for cut in cuts(deck, &Node::new(position, needed)) {
            cut.waiting.iter().for_each(|card| wait[card.index()] += 4);
        }
        let cost = |card: Card| wait[card.index()] + u32::from(card.rank().number());
        goals.sort_by_cached_key(|&goal| {
            std::cmp::Reverse((needed - goal).iter().map(cost).sum::<u32>())
        });
    }
}

/// Takes `count` cards off the tops of the suits from `suit` on, in every way.
fn give_up(mut goal: CardSet, suit: usize, count: usize, goals: &mut Vec<CardSet>) {
    if count == 0 {
        goals.push(goal);
    } else if suit < Suit::COUNT {
        for count in (0..=count).rev() {
            give_up(goal, suit + 1, count, goals);
            let Some(top) = (goal & CardSet::of_suit(Suit::new(suit))).last() else {
                break;
            };
            goal -= CardSet::of(top);
        }
    }
}
