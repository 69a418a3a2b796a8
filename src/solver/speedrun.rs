//! A bound for speedruns, in which every needed card must be kept to the end, played or not.
//!
//! The other searches drop the cards outside their goal, so they cannot see the hands fill up. This
//! plays the game as solitaire, with one hand of all the slots and no tokens or turns.

use hashbrown::HashMap;

use super::node::{blocked, playable};
use crate::game::{Card, CardSet, Position};

/// Past this many forced discards the bound allows everything, so its cost stays small.
const MAX_CHOICES: usize = 2_000;

/// No line scores more. `None` if every line fails the speedrun. Other games are not bounded.
#[inline]
pub(super) fn ceiling(position: &Position) -> Option<u8> {
    match position.rules().options().speedrun {
        true => pooled_ceiling(position),
        false => Some(u8::MAX),
    }
}

/// Whether the bound lets a line end with this goal played.
pub(super) fn allows(position: &Position, goal: CardSet) -> bool {
    ceiling(position).is_some_and(|most| usize::from(most) >= (position.played() | goal).len())
}

fn pooled_ceiling(position: &Position) -> Option<u8> {
    let (rules, played) = (position.rules(), position.cards_played());
    if position.is_over() {
        return (position.score() == played).then_some(played);
    } else if !rules.options().strikeout_zeroes {
        // Striking out is then a way to finish.
        return Some(u8::MAX);
    }
    let held = rules.seats().flat_map(|seat| position.hand(seat).cards());
    let mut solitaire = Solitaire {
        slots: rules.players() * rules.hand_size(),
        // A play from the deck needs no slot, so its turn is counted with those of the last round.
        undrawn: rules.options().deck_plays.into(),
        last_turns: rules.players(),
        known: HashMap::new(),
    };
    let need = position.needed();
    let plays = solitaire.plays(need, held.collect::<CardSet>() & need, position.deck())?;
    Some(played + plays as u8)
}

struct Solitaire {
    slots: usize,
    undrawn: usize,
    last_turns: usize,
    /// By the need, the hand and the cards left at a forced discard.
    known: HashMap<(CardSet, CardSet, usize), Option<usize>>,
}

impl Solitaire {
    /// The most plays of a line that loses no last copy. As with pooled hands, it plays whenever it can.
    fn plays(&mut self, need: CardSet, hand: CardSet, deck: &[Card]) -> Option<usize> {
        if need.is_empty() || deck.len() <= self.undrawn {
            let ready = need - blocked(need, hand | deck.iter().copied().collect());
            return Some(ready.len().min(deck.len() + self.last_turns));
        }
        let (drawn, rest) = (CardSet::of(deck[0]), &deck[1..]);
        if let Some(card) = (hand & playable(need)).first() {
            let need = need - CardSet::of(card);
            return Some(1 + self.plays(need, (hand | drawn) & need, rest)?);
        } else if hand.len() < self.slots {
            return self.plays(need, (hand | drawn) & need, rest);
        }
        let key = (need, hand, deck.len());
        if let Some(&plays) = self.known.get(&key) {
            return plays;
        } else if self.known.len() >= MAX_CHOICES {
            return Some(need.len());
        }
        let spare = hand & deck.iter().copied().collect();
        let without = |card| self.plays(need, ((hand - CardSet::of(card)) | drawn) & need, rest);
        let plays = spare.iter().filter_map(without).max();
        self.known.insert(key, plays);
        plays
    }
}
