//! Finds the simplest reason that a proven score cannot be beaten.

use super::attempt::Portfolio;
use super::counting;
use super::cpu::Cpu;
use super::deck::Deck;
use super::ending::{Cuts, ending};
use super::goals;
use super::node::Node;
use super::reason::{Reason, ReasonKind};
use super::search::Plan;
use super::speedrun;
use crate::game::{CardSet, MAX_PLAYERS, Position};

/// The nodes that looking for a simpler reason than "search" may take.
const EFFORT: u64 = 5_000;
/// The most turns that an ending may have to spare.
const ENDING_SLACK: u32 = 6;

/// What a reason says: its kind, the cards left in the deck once its cut is drawn, and its cards.
type Argument = (ReasonKind, Option<u8>, CardSet);

pub(super) fn reason(
    cpu: impl Cpu,
    portfolio: &mut Portfolio,
    position: &Position,
    best: u8,
    limit: u8,
) -> Reason {
    let (kind, depth, cards) = if best < limit {
        (ReasonKind::Budget, None, CardSet::EMPTY)
    } else if limit < position.cards_played() || speedrun::ceiling(position).is_none() {
        (ReasonKind::Search, None, CardSet::EMPTY)
    } else {
        by_counting(&portfolio.search.deck, position, limit)
            .or_else(|| by_relaxation(cpu, portfolio, position, limit))
            .unwrap_or((ReasonKind::Search, None, CardSet::EMPTY))
    };
    let cut = depth.map(|depth| position.rules().variant().deck_size() - usize::from(depth));
    Reason {
        kind,
        limit,
        cut,
        cards,
    }
}

/// The weakest relaxation that refutes every goal for one more point.
fn by_relaxation(
    cpu: impl Cpu,
    Portfolio { search, pooled, .. }: &mut Portfolio,
    position: &Position,
    limit: u8,
) -> Option<Argument> {
    let goals = &mut Vec::new();
    let plays = limit + 1 - position.cards_played();
    goals::list(&search.deck, position, plays.into(), goals);
    let all = Node::new(position, position.needed());
    let crowded =
        counting::cuts(&search.deck, &all).any(|cut| cut.waiting.len() > search.deck.slots());
    let refuted = |&goal| pooled.refutes(cpu, &search.deck, &Node::new(position, goal));
    if crowded && goals.iter().all(refuted) {
        return Some((ReasonKind::PooledHands, None, CardSet::EMPTY));
    }
    let cuts = Cuts::tightest(&search.deck, &all, ENDING_SLACK);
    let mut plan = Plan::new(&search.deck, &all, cuts, 0);
    let effort = search.meter.after(EFFORT);
    for left in cuts.and_just_above(all.left).iter() {
        let mut refutes_all = |with_owners: bool| {
            goals.iter().all(|&goal| {
                let mut ending = ending(&search.deck, &Node::new(position, goal), left);
                if !with_owners {
                    (ending.wild, ending.hands) = (ending.held(), [CardSet::EMPTY; MAX_PLAYERS]);
                }
                matches!(search.run(cpu, &mut plan, effort).wins(&ending), Ok(false))
            })
        };
        if refutes_all(true) {
            let kind = if refutes_all(false) {
                ReasonKind::Ending
            } else {
                ReasonKind::EndingOwners
            };
            return Some((kind, Some(left), ending(&search.deck, &all, left).need));
        }
    }
    None
}

fn by_counting(deck: &Deck, position: &Position, limit: u8) -> Option<Argument> {
    let node = Node::new(position, position.needed());
    let plays = usize::from(limit - position.cards_played());
    let short = node.need.len() - plays;
    if short == 0 {
        let lost = position.rules().variant().faces() - position.played() - node.need;
        return Some((ReasonKind::LostCards, None, lost));
    } else if counting::playing_turns(deck, &node) == plays {
        return Some((ReasonKind::TooFewTurns, None, CardSet::EMPTY));
    }
    // The latest cut names the fewest cards.
    let decisive = counting::cuts(deck, &node).filter(|cut| cut.too_late(deck) == short);
    if let Some(cut) = decisive.last() {
        let kind = match deck.plays_after(cut.depth) {
            1 => ReasonKind::BottomCard,
            _ => ReasonKind::Pace,
        };
        return Some((kind, Some(cut.depth), cut.waiting));
    }
    // The search writes off a bottom card that has a successor. That holds goal by goal, but a count
    // of lost points must allow for giving up the successor instead.
    let bottom = deck.card(0);
    counting::cuts(deck, &node).find_map(|cut| {
        let held = cut.must_hold(deck) - CardSet::only_if(cut.depth > 0, bottom);
        let fits = held.len() == cut.room(deck) + short;
        fits.then_some((ReasonKind::HandSpace, Some(cut.depth), held))
    })
}
