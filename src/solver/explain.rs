//! Finds the simplest reason that a proven score cannot be beaten.

use super::attempt::Attempt;
use super::counting::{self, Cut};
use super::cpu::Cpu;
use super::deck::Deck;
use super::ending::{Cuts, ending};
use super::node::Node;
use super::{Reason, ReasonKind, Solver, goals};
use crate::game::{CardSet, MAX_PLAYERS, Position};

/// The nodes that looking for a simpler reason than "search" may take.
const EFFORT: u64 = 5_000;

impl Solver {
    pub(super) fn explain(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        best: u8,
        upper: u8,
    ) -> Reason {
        let bare = |kind| Reason {
            kind,
            limit: upper,
            cut: None,
            cards: CardSet::EMPTY,
        };
        if best < upper {
            return bare(ReasonKind::Budget);
        }
        by_counting(&self.search.deck, position, best)
            .or_else(|| self.by_relaxation(cpu, position, best))
            .unwrap_or(bare(ReasonKind::Search))
    }

    /// The weakest relaxation that refutes every goal for one more point.
    fn by_relaxation(&mut self, cpu: impl Cpu, position: &Position, limit: u8) -> Option<Reason> {
        let Self { search, goals, .. } = self;
        let plays = limit + 1 - position.cards_played();
        goals::list(&search.deck, position, plays.into(), goals);
        let all = Node::new(position, position.needed());
        let crowded =
            counting::cuts(&search.deck, &all).any(|cut| cut.waiting.len() > search.deck.slots());
        if crowded
            && goals.iter().all(|&goal| {
                search
                    .pooled
                    .refutes(cpu, &search.deck, &Node::new(position, goal))
            })
        {
            return Some(Reason {
                kind: ReasonKind::PooledHands,
                limit,
                cut: None,
                cards: CardSet::EMPTY,
            });
        }
        let cuts = Cuts::tightest(&search.deck, &all, 6);
        let attempt = Attempt {
            number: 0,
            deadline: u64::MAX,
        };
        search.prepare(&all, cuts, attempt, EFFORT);
        for left in cuts.and_just_above(all.left).iter() {
            let mut refutes_all = |with_owners: bool| {
                goals.iter().all(|&goal| {
                    let mut ending = ending(&search.deck, &Node::new(position, goal), left);
                    if !with_owners {
                        (ending.wild, ending.hands) =
                            (ending.held(), [CardSet::EMPTY; MAX_PLAYERS]);
                    }
                    matches!(search.wins(cpu, &ending), Ok(false))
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
