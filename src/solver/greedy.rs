//! One sensible line, with no table and no going back. It wins most deals.

use super::deck::Deck;
use super::meter::Probe;
use super::node::{Act, Node, Step, playable};
use super::order::least_harmful;
use super::steps;
use crate::game::{CardSet, Tokens};

/// The steps of a line that reaches the goal go onto the empty `line`, last first.
#[inline(always)]
pub(super) fn probe(deck: &Deck, root: &Node, line: &mut Vec<Step>) -> Probe {
    let mut node = *root;
    // Hands are cleared of played cards only when they are read.
    let mut held = node.held();
    let mut pace = i32::from(node.left + node.last_turns) - node.need.len() as i32;
    // A line holds no whole round of passes.
    let mut passed = 0;
    while node.left > 0 && !node.need.is_empty() {
        let (seat, half_tokens) = (node.seat, node.half_tokens);
        node.seat = deck.next_seat(seat);
        let mut hand = node.hands[usize::from(seat)] & node.need;
        let playable = playable(node.need);
        let act = if hand.meets(playable) {
            let mut plays = hand & playable;
            let mut prefer = |cards: CardSet| {
                plays = if plays.meets(cards) {
                    plays & cards
                } else {
                    plays
                }
            };
            prefer(node.hands[usize::from(node.seat)].predecessors());
            prefer(held.predecessors());
            let Some(card) = plays.first() else {
                return Probe::Inconclusive;
            };
            node.need -= CardSet::of(card);
            node.half_tokens = deck
                .tokens
                .after_play(half_tokens, deck.tops.contains(card));
            Act::Play(card)
        } else {
            let has_trash = hand.len() < deck.hand_size.into();
            let others_play = held.meets(playable);
            // Spend a token rather than a discard when discards are the scarcer.
            let thrifty = pace <= 3 || 3 * pace + 2 < 2 * i32::from(half_tokens);
            let passes = if others_play {
                thrifty || !has_trash
            } else {
                !has_trash && half_tokens >= Tokens::FULL / 2
            };
            if half_tokens == Tokens::FULL
                || half_tokens >= Tokens::CLUE && passes && passed + 1 < deck.players
            {
                passed += 1;
                node.half_tokens -= Tokens::CLUE;
                continue;
            } else if pace <= 0 {
                return Probe::Inconclusive;
            }
            pace -= 1;
            node.half_tokens = deck.tokens.after_discard(half_tokens);
            if has_trash {
                Act::Trash
            } else {
                node.hands = node.hands.map(|hand| hand & node.need);
                let Some(card) = least_harmful(deck, &node, hand) else {
                    return Probe::Inconclusive;
                };
                hand -= CardSet::of(card);
                node.hands[usize::from(seat)] = hand;
                held = node.held();
                Act::Discard(card)
            }
        };
        passed = 0;
        node.left -= 1;
        let drawn = deck.useful(node.left, node.need);
        node.hands[usize::from(seat)] = hand | drawn;
        held |= drawn;
        line.push(Step::new(seat, half_tokens, act));
    }
    let draws = line.len();
    if !steps::last_round(deck, &node, line) {
        return Probe::Inconclusive;
    }
    line[draws..].reverse();
    line.reverse();
    Probe::Found
}
