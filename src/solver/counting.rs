//! Bounds that come from counting cards, turns and slots. They hold under every rule option.

use super::cpu::Cpu;
use super::deck::Deck;
use super::node::{Node, blocked};
use crate::game::{Card, CardSet};

/// The turns in which a card can still be played, less one for each player with no needed card:
/// such a player either discards before playing or has nothing for their last turn.
#[inline(always)]
pub(super) fn playing_turns(deck: &Deck, node: &Node) -> usize {
    let turns = usize::from(node.left + node.last_turns);
    if node.left == 0 {
        return turns;
    }
    let holders = node.hands.iter().filter(|hand| !hand.is_empty()).count() + node.wild.len();
    turns - usize::from(deck.players).saturating_sub(holders)
}

/// The moment just before one card of the deck is drawn.
pub(super) struct Cut {
    pub(super) depth: u8,
    /// The needed cards that wait for this card or a later one.
    pub(super) waiting: CardSet,
}

/// Every cut, from the top of the deck down to where nothing waits any more.
#[inline(always)]
pub(super) fn cuts<'a>(deck: &'a Deck, node: &Node) -> impl Iterator<Item = Cut> + 'a {
    let (need, mut drawn) = (node.need, node.held());
    (0..node.left).rev().map_while(move |depth| {
        let waiting = blocked(need, drawn);
        drawn |= deck.card(depth);
        (!waiting.is_empty()).then_some(Cut { depth, waiting })
    })
}

impl Cut {
    /// Pace at a cut: how many of the waiting cards do not fit in the turns after it.
    #[inline(always)]
    pub(super) fn too_late(&self, deck: &Deck) -> usize {
        self.waiting
            .len()
            .saturating_sub(deck.plays_after(self.depth).into())
    }

    /// The waiting cards that must be in a hand once this card is drawn, as no copy comes later.
    #[inline(always)]
    pub(super) fn must_hold(&self, deck: &Deck) -> CardSet {
        self.waiting - deck.to_come(self.depth, self.waiting)
    }

    /// How many of those there is room for. A card played from the deck needs no slot.
    #[inline(always)]
    pub(super) fn room(&self, deck: &Deck) -> usize {
        deck.slots() + usize::from(self.depth == 0 && deck.deck_plays)
    }

    /// Hand space: how many of those find no slot.
    #[inline(always)]
    pub(super) fn crowded_out(&self, deck: &Deck) -> usize {
        self.must_hold(deck).len().saturating_sub(self.room(deck))
    }
}

/// The most of the needed cards that can be played, by turns and by pace at every cut.
#[inline(always)]
pub(super) fn most_plays(deck: &Deck, node: &Node) -> u8 {
    let late = cuts(deck, node)
        .map(|cut| cut.too_late(deck))
        .max()
        .unwrap_or(0);
    (node.need.len() - late).min(playing_turns(deck, node)) as u8
}

/// Whether a lost card, too few turns, or pace or hand space at some cut rules the goal out.
pub(super) fn refutes(cpu: impl Cpu, deck: &Deck, node: &Node) -> bool {
    cpu.run(
        #[inline(always)]
        || node.need.len() > playing_turns(deck, node) || refutes_down_to(deck, node, 0),
    )
}

/// Whether the lack of a card just discarded rules the goal out. No cut below its twin changes.
#[inline(always)]
pub(super) fn refutes_without(deck: &Deck, node: &Node, card: Card) -> bool {
    !node.held().contains(card)
        && refutes_down_to(deck, node, deck.arrival(card, node.left).saturating_sub(1))
}

#[inline(always)]
fn refutes_down_to(deck: &Deck, node: &Node, depth: u8) -> bool {
    if !(node.need).is_subset(node.held() | deck.to_come(node.left, node.need)) {
        return true;
    }
    for cut in cuts(deck, node).take((node.left - depth).into()) {
        if cut.too_late(deck) + cut.crowded_out(deck) > 0 {
            return true;
        }
    }
    false
}
