//! The moves of the game that the search plays, which is slightly easier than Hanabi.
//!
//! A player may always discard, even at 8 tokens, and a token always buys a pass. Strikes then never
//! help and more tokens never hurt, so one refutation covers every smaller count. This game contains
//! every real line, so its "no" is final; `legal` checks its "yes".

use super::counting;
use super::deck::Deck;
use super::node::{Act, Node, Step, playable};
use super::table::Entry;
use crate::game::{CardSet, Tokens};

/// Who can make the next draw: the passes that it takes, the seat, and its half tokens then. A
/// whole round of passes only loses tokens.
#[inline(always)]
pub(super) fn movers(deck: &Deck, node: &Node) -> impl Iterator<Item = (u8, u8, u8)> + use<> {
    let (players, first, half_tokens) = (deck.players, node.seat, node.half_tokens);
    (0..players.min(half_tokens / Tokens::CLUE + 1)).map(move |passes| {
        let seat = (first + passes).min((first + passes).wrapping_sub(players));
        let half_tokens = (half_tokens - passes * Tokens::CLUE).min(Tokens::FULL);
        (passes, seat, half_tokens)
    })
}

/// Calls `add` with the passes and the step, for each step that is neither known to fail nor
/// dominated:
///
/// - A player with trash discards nothing else: keeping the useful card leaves every move open.
/// - If the next card is trash, and no token is lost at the cap, nobody passes so that another
///   player can do the same thing: the passes can as well come after it.
#[inline(always)]
pub(super) fn list(deck: &Deck, node: &Node, known: &Entry, mut add: impl FnMut(u8, Step)) {
    let mut plays = playable(node.need);
    let may_discard = node.need.len() < usize::from(node.left + node.last_turns);
    let mut trash_is_new = true;
    let draws_trash = node.left > 1 && !deck.card(node.left - 1).meets(node.need - node.wild);
    let spare = node.shared() | deck.to_come(node.left, node.need);
    for (passes, seat, half_tokens) in movers(deck, node) {
        let hand = node.hands[usize::from(seat)];
        let has_trash = hand.len() < deck.hand_size.into();
        let own_plays = (hand | node.wild) & plays;
        if half_tokens >= known.fails_below[usize::from(seat)] {
            let step = |act| Step::new(seat, half_tokens, act);
            for card in own_plays.iter() {
                add(passes, step(Act::Play(card)));
            }
            if deck.deck_plays && node.left == 1 {
                add(passes, step(Act::Deck));
            }
            // With no misplay to spare, only a whole round of passes gets off the cap.
            let round =
                u8::from(half_tokens == Tokens::FULL && node.cap_discards == 0) * deck.players;
            let (passes, half_tokens) = (passes + round, half_tokens - round * Tokens::CLUE);
            let step = |act| Step::new(seat, half_tokens, act);
            if may_discard && !has_trash {
                for card in (hand & spare).iter() {
                    add(passes, step(Act::Discard(card)));
                }
            } else if may_discard && trash_is_new {
                add(passes, step(Act::Trash));
            }
        }
        if draws_trash && half_tokens + Tokens::CLUE <= Tokens::FULL {
            plays -= own_plays;
            trash_is_new &= !has_trash;
        }
    }
}

#[inline(always)]
pub(super) fn after(deck: &Deck, node: &Node, step: Step) -> Node {
    let (mut played, mut dropped) = (CardSet::EMPTY, CardSet::EMPTY);
    let mut drawn = deck.card(node.left - 1);
    let mut half_tokens = deck.tokens.after_discard(step.half_tokens);
    match step.act {
        Act::Play(card) => {
            played = CardSet::of(card);
            half_tokens = (deck.tokens).after_play(step.half_tokens, deck.tops.meets(played));
        }
        Act::Trash => {}
        Act::Discard(card) => dropped = CardSet::of(card),
        // Tokens do not matter in the last round.
        Act::Deck => (played, drawn) = (drawn & playable(node.need), CardSet::EMPTY),
    }
    let (need, wild) = (node.need - played, node.wild - played);
    drawn = (drawn & deck.useful(node.left - 1, need)) - wild;
    // Without a branch or an index, so that the hands stay in one vector.
    let hands = std::array::from_fn(|seat| {
        let moved = |cards| CardSet::only_if(seat == usize::from(step.seat), cards);
        (node.hands[seat] - played - moved(dropped)) | moved(drawn)
    });
    Node {
        hands,
        need,
        wild,
        left: node.left - 1,
        last_turns: node.last_turns,
        seat: deck.next_seat(step.seat),
        half_tokens,
        cap_discards: node.cap_discards
            - u8::from(step.is_cap_discard() && node.cap_discards != Node::ANY_NUMBER),
    }
}

/// Whether counting rules out the child of a node that it did not rule out.
#[inline(always)]
pub(super) fn is_hopeless(deck: &Deck, child: &Node, act: Act) -> bool {
    child.need.len() > counting::playing_turns(deck, child)
        || match act {
            Act::Discard(card) => counting::refutes_without(deck, child, card),
            Act::Play(_) | Act::Trash | Act::Deck => false,
        }
}

/// Whether the last round reaches the goal. Its plays go onto `line`, last first.
///
/// With the deck empty each player plays one card or passes, and a pass is always possible.
#[inline(always)]
pub(super) fn last_round(deck: &Deck, node: &Node, line: &mut Vec<Step>) -> bool {
    node.need.is_subset(node.held())
        && turn(deck, node, node.need, node.seat, node.last_turns, line)
}

fn turn(
    deck: &Deck,
    node: &Node,
    need: CardSet,
    seat: u8,
    turns: u8,
    line: &mut Vec<Step>,
) -> bool {
    if need.is_empty() || need.len() > turns.into() {
        return need.is_empty();
    }
    let next = deck.next_seat(seat);
    let plays = (node.hands[usize::from(seat)] | node.wild) & playable(need);
    for card in plays.iter() {
        if turn(deck, node, need - CardSet::of(card), next, turns - 1, line) {
            line.push(Step::new(seat, Step::LAST_ROUND, Act::Play(card)));
            return true;
        }
    }
    // Playing any card leaves an easier goal than passing does.
    plays.is_empty() && turn(deck, node, need, next, turns - 1, line)
}
