//! Finds the simplest reason that a proven score cannot be beaten.

use super::attempt::Portfolio;
use super::counting::{self, Cut};
use super::cpu::Cpu;
use super::deck::Deck;
use super::ending::{Cuts, ending};
use super::goals;
use super::node::Node;
use super::reason::{Reason, ReasonKind};
use super::search::Plan;
use crate::game::{CardSet, MAX_PLAYERS, Position};

/// The nodes that looking for a simpler reason than "search" may take.
const EFFORT: u64 = 5_000;
/// The most turns that an ending may have to spare.
const ENDING_SLACK: u32 = 6;

/// `goals` is scratch space.
pub(super) fn reason(
    cpu: impl Cpu,
    portfolio: &mut Portfolio,
    goals: &mut Vec<CardSet>,
    position: &Position,
    best: u8,
    upper: u8,
) -> Reason {
    if best < upper {
        return bare(ReasonKind::Budget, upper);
    }
    by_counting(&portfolio.search.deck, position, best)
        .or_else(|| by_relaxation(cpu, portfolio, goals, position, best))
        .unwrap_or(bare(ReasonKind::Search, upper))
}

fn bare(kind: ReasonKind, limit: u8) -> Reason {
    Reason {
        kind,
        limit,
        cut: None,
        cards: CardSet::EMPTY,
    }
}

/// The weakest relaxation that refutes every goal for one more point.
fn by_relaxation(
    cpu: impl Cpu,
    Portfolio { search, pooled, .. }: &mut Portfolio,
    goals: &mut Vec<CardSet>,
    position: &Position,
    limit: u8,
) -> Option<Reason> {
    let plays = limit + 1 - position.cards_played();
    goals::list(&search.deck, position, plays.into(), goals);
    let all = Node::new(position, position.needed());
    let crowded =
        counting::cuts(&search.deck, &all).any(|cut| cut.waiting.len() > search.deck.slots());
    let refuted = |&goal| pooled.refutes(cpu, &search.deck, &Node::new(position, goal));
    if crowded && goals.iter().all(refuted) {
        return Some(bare(ReasonKind::PooledHands, limit));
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
            let cut = Some(position.rules().variant().deck_size() - usize::from(left));
            return Some(Reason {
                kind,
                limit,
                cut,
                cards: ending(&search.deck, &all, left).need,
            });
        }
    }
    None
}

fn by_counting(deck: &Deck, position: &Position, limit: u8) -> Option<Reason> {
    let node = Node::new(position, position.needed());
    let variant = position.rules().variant();
    let plays = usize::from(limit - position.cards_played());
    let short = node.need.len() - plays;
    let reason = |kind, cut: Option<&Cut>, cards| {
        let cut = cut.map(|cut| variant.deck_size() - usize::from(cut.depth));
        Some(Reason {
            kind,
            limit,
            cut,
            cards,
        })
    };
    if short == 0 {
        return reason(
            ReasonKind::LostCards,
            None,
            variant.faces() - position.played() - node.need,
        );
    } else if counting::playing_turns(deck, &node) == plays {
        return reason(ReasonKind::TooFewTurns, None, CardSet::EMPTY);
    }
    // The latest cut names the fewest cards.
    if let Some(cut) = counting::cuts(deck, &node)
        .filter(|cut| cut.too_late(deck) == short)
        .last()
    {
        let bottom = deck.plays_after(cut.depth) == 1;
        let kind = if bottom {
            ReasonKind::BottomCard
        } else {
            ReasonKind::Pace
        };
        return reason(kind, Some(&cut), cut.waiting);
    }
    // The search writes off a bottom card that has a successor. That holds goal by goal, but a count
    // of lost points must allow for giving up the successor instead.
    let bottom = deck.card(0);
    counting::cuts(deck, &node).find_map(|cut| {
        let held = cut.must_hold(deck) - CardSet::only_if(cut.depth > 0, bottom);
        let fits = held.len() == cut.room(deck) + short;
        reason(ReasonKind::HandSpace, Some(&cut), held).filter(|_| fits)
    })
}
