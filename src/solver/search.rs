//! Depth-first search for one goal, with a table of refuted nodes. It goes turn by turn.

use super::counting;
use super::cpu::Cpu;
use super::deck::Deck;
use super::ending::{Cuts, Endings};
use super::meter::{Limit, Meter, Probe, Spent};
use super::node::{Node, Step};
use super::noise::Noise;
use super::order::{Bottlenecks, Costs};
use super::steps;
use super::table::{Entry, Table, cover};
use crate::game::{Position, Tokens};

/// The noise in the cost of a step is this times a number below 32.
const NOISE: u32 = 3;

/// How to search from one root: the endings to check and the order of the steps. No answer depends on it.
pub(super) struct Plan {
    pub(super) endings: Endings,
    bottlenecks: Bottlenecks,
    pub(super) noise: Noise,
}

impl Plan {
    pub(super) fn new(deck: &Deck, root: &Node, cuts: Cuts, seed: u32) -> Self {
        Self {
            endings: Endings::new(deck, cuts, root.left),
            bottlenecks: Bottlenecks::new(deck, root),
            noise: Noise::new(seed),
        }
    }
}

/// The search by turns. The other searches share its deck, meter and line.
pub(super) struct Search {
    pub(super) deck: Deck,
    pub(super) meter: Meter,
    /// The winning line, last step first.
    pub(super) line: Vec<Step>,
    table: Table,
    /// The untried steps of every node on the current path, each with its cost.
    untried: Vec<(i32, Step)>,
}

impl Search {
    pub(super) fn new(budget: u64, bytes: u64) -> Self {
        Self {
            deck: Deck::EMPTY,
            meter: Meter::default(),
            line: Vec::new(),
            table: Table::new(budget, bytes),
            untried: Vec::new(),
        }
    }

    pub(super) fn load(&mut self, position: &Position) {
        self.deck.load(position);
        self.table.clear();
        self.meter.reset();
    }

    /// The line of the last success.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> + Clone + '_ {
        self.line.iter().rev().copied()
    }

    #[inline(always)]
    fn take_cheapest(&mut self, first: usize) -> Option<Step> {
        let untried = self.untried[first..].iter().enumerate();
        let (index, _) = untried.min_by_key(|(_, (cost, _))| *cost)?;
        Some(self.untried.swap_remove(first + index).1)
    }

    pub(super) fn run<'a, C>(&'a mut self, cpu: C, plan: &'a mut Plan, limit: Limit) -> Run<'a, C> {
        Run {
            cpu,
            search: self,
            plan,
            limit,
        }
    }
}

/// The search at work: on these instructions, by this plan, and up to this limit.
pub(super) struct Run<'a, C> {
    pub(super) cpu: C,
    pub(super) search: &'a mut Search,
    pub(super) plan: &'a mut Plan,
    pub(super) limit: Limit,
}

impl<C: Cpu> Run<'_, C> {
    /// Whether the goal can be reached.
    pub(super) fn wins(&mut self, root: &Node) -> Result<bool, Spent> {
        assert_eq!(
            root.cap_discards,
            Node::ANY_NUMBER,
            "failure would prove nothing"
        );
        self.start(root)
    }

    /// The same search from a root that may limit its discards at 8 tokens.
    pub(super) fn dive(&mut self, root: &Node) -> Result<Probe, Spent> {
        Ok(match self.start(root)? {
            true => Probe::Found,
            false => Probe::Inconclusive,
        })
    }

    fn start(&mut self, root: &Node) -> Result<bool, Spent> {
        self.search.line.clear();
        self.search.untried.clear();
        Ok(!counting::refutes(self.cpu, &self.search.deck, root) && self.visit(root)?)
    }

    /// Whether the ending that the plan has for a node, if any, can be won.
    #[inline(always)]
    pub(super) fn next_ending_wins(&mut self, node: &Node) -> Result<bool, Spent> {
        match self.plan.endings.next(&self.search.deck, node) {
            Some(ending) => self.ending_wins(&ending),
            None => Ok(true),
        }
    }

    /// Whether an ending can be won.
    #[inline(always)]
    pub(super) fn ending_wins(&mut self, ending: &Node) -> Result<bool, Spent> {
        let (key, before) = (ending.key(), self.search.meter.nodes);
        let known = self.search.table.get(&key);
        let wins = |(_, seat, tokens)| Tokens::FULL - tokens < known.wins_short[usize::from(seat)];
        if ending.need.is_empty() || steps::movers(&self.search.deck, ending).any(wins) {
            return Ok(true);
        } else if ending.need.len() > counting::playing_turns(&self.search.deck, ending)
            || !self.visit(ending)?
        {
            return Ok(false);
        }
        let search = &mut *self.search;
        // The line may need fewer tokens than it had.
        let tokens = search.line.iter().map(|step| step.half_tokens);
        let spare = tokens.filter(|&tokens| tokens != Step::LAST_ROUND).min();
        if let (Some(first), Some(spare)) = (search.line.last(), spare) {
            let entry = search.table.entry(key, search.meter.nodes - before);
            let short = &mut entry.wins_short[usize::from(first.seat)];
            *short = (Tokens::FULL - first.half_tokens + spare + 1).max(*short);
        }
        search.line.clear();
        Ok(true)
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node) -> Result<bool, Spent> {
        if node.need.is_empty() {
            return Ok(true);
        }
        let search = &mut *self.search;
        search.meter.spend(self.limit)?;
        if node.left == 0 {
            return Ok(steps::last_round(&search.deck, node, &mut search.line));
        }
        let mut known = search.table.get(&node.key());
        if node.cap_discards != Node::ANY_NUMBER {
            let easier = node.with_cap_discards(Node::ANY_NUMBER);
            let easier = search.table.get(&easier.key()).fails_below;
            known.fails_below =
                std::array::from_fn(|seat| known.fails_below[seat].max(easier[seat]));
        }
        let fails = |(_, seat, tokens)| tokens < known.fails_below[usize::from(seat)];
        if steps::movers(&search.deck, node).all(fails) {
            return Ok(false);
        }
        self.cpu.run(
            #[inline(always)]
            || self.expand(node, known),
        )
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node, known: Entry) -> Result<bool, Spent> {
        let before = self.search.meter.nodes;
        if !self.next_ending_wins(node)? {
            return Ok(false);
        }

        let (Search { deck, untried, .. }, plan) = (&mut *self.search, &mut *self.plan);
        let (first, costs) = (untried.len(), Costs::new(deck, node, &plan.bottlenecks));
        steps::list(
            deck,
            node,
            &known,
            #[inline(always)]
            |passes, step| {
                let cost = costs.of(passes, step) + (NOISE * (plan.noise.next() >> 27)) as i32;
                untried.push((cost, step));
            },
        );
        while let Some(step) = self.search.take_cheapest(first) {
            let child = steps::after(&self.search.deck, node, step);
            if !steps::is_hopeless(&self.search.deck, &child, step.act) && self.visit(&child)? {
                self.search.untried.truncate(first);
                self.search.line.push(step);
                return Ok(true);
            }
        }
        let search = &mut *self.search;
        let entry = search.table.entry(node.key(), search.meter.nodes - before);
        cover(&mut entry.fails_below, steps::movers(&search.deck, node));
        Ok(false)
    }
}
