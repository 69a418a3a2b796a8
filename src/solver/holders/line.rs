//! The line that plays a goal, once each card has one holder.

use hashbrown::HashSet;

use super::graph::Graph;
use super::problem::{Choices, Problem};
use super::states::States;
use crate::game::{CardSet, MAX_PLAYERS, Tokens};
use crate::solver::deck::Deck;
use crate::solver::node::{Act, Node, Step, playable};
use crate::solver::steps;

/// What a line has used up at the cap.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Waste {
    /// Tokens, modulo the turn order's period.
    lost: u8,
    cap_discards: u8,
}

struct Walk<'a> {
    deck: &'a Deck,
    problem: &'a Problem,
    graph: &'a Graph,
    states: &'a [States],
    /// For each turn, the cards that each seat has been dealt to play.
    own: Vec<[CardSet; MAX_PLAYERS]>,
    seen: HashSet<(u8, CardSet, u8, Waste)>,
}

/// Whether a path that the last sweep left discards at the cap no more often than it may. Its steps
/// go onto `line`, last first.
pub(super) fn find(
    deck: &Deck,
    problem: &Problem,
    graph: &Graph,
    states: &[States],
    choices: &Choices,
    line: &mut Vec<Step>,
) -> bool {
    let mut own = vec![[CardSet::EMPTY; MAX_PLAYERS]; problem.draws + 1];
    for card in problem.root.need.iter() {
        for holder in choices.holders(problem, card) {
            for hands in &mut own[holder.source.arrival()..] {
                hands[usize::from(holder.seat)] |= CardSet::of(card);
            }
        }
    }
    let mut walk = Walk {
        deck,
        problem,
        graph,
        states,
        own,
        seen: HashSet::new(),
    };
    walk.wins(&problem.root, Waste::default(), line)
}

impl Walk<'_> {
    fn wins(&mut self, node: &Node, waste: Waste, line: &mut Vec<Step>) -> bool {
        let turn = self.problem.draws - usize::from(node.left);
        let tokens = node.half_tokens / Tokens::CLUE;
        let layer = self.graph.layer(turn);
        let on_a_path =
            (layer.vertices.iter().zip(&self.states[layer.range()])).any(|(vertex, &states)| {
                vertex.need == node.need && !(states & States::one(tokens, waste.lost)).is_empty()
            });
        if !on_a_path
            || waste.cap_discards > self.problem.cap_discards
            || !self.seen.insert((node.left, node.need, tokens, waste))
        {
            return false;
        } else if node.need.is_empty() || node.left == 0 {
            return steps::last_round(self.deck, node, line);
        }
        for passes in 0..=tokens {
            let seat = (node.seat + passes) % self.deck.players;
            let hand = node.hands[usize::from(seat)];
            let own = self.own[turn][usize::from(seat)];
            let discard = match hand.len() < self.problem.hand_size {
                true => Some(Act::Trash),
                false => (hand - own).first().map(Act::Discard),
            };
            let plays = (own & playable(node.need)).iter().map(Act::Play);
            for act in plays.chain(discard) {
                let half_tokens = node.half_tokens - passes * Tokens::CLUE;
                let step = Step::new(seat, half_tokens, act);
                let gains = !matches!(act, Act::Play(card) if !self.problem.tops.contains(card));
                let waste = Waste {
                    lost: (waste.lost + u8::from(gains && half_tokens == Tokens::FULL))
                        % self.problem.order.period,
                    cap_discards: waste.cap_discards + u8::from(step.is_cap_discard()),
                };
                if self.wins(&steps::after(self.deck, node, step), waste, line) {
                    line.push(step);
                    return true;
                }
            }
        }
        false
    }
}
