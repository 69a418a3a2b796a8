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

    /// Whether the goal can be reached.
    pub(super) fn wins(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        plan: &mut Plan,
        limit: Limit,
    ) -> Result<bool, Spent> {
        assert_eq!(
            root.cap_discards,
            Node::ANY_NUMBER,
            "failure would prove nothing"
        );
        self.start(cpu, root, plan, limit)
    }

    /// The same search from a root that may limit its discards at 8 tokens.
    pub(super) fn dive(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        plan: &mut Plan,
        limit: Limit,
    ) -> Result<Probe, Spent> {
        Ok(match self.start(cpu, root, plan, limit)? {
            true => Probe::Found,
            false => Probe::Inconclusive,
        })
    }

    fn start(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        plan: &mut Plan,
        limit: Limit,
    ) -> Result<bool, Spent> {
        self.line.clear();
        self.untried.clear();
        Ok(!counting::refutes(cpu, &self.deck, root) && self.visit(cpu, root, plan, limit)?)
    }

    /// Whether the ending that the plan has for a node, if any, can be won.
    #[inline(always)]
    pub(super) fn next_ending_wins(
        &mut self,
        cpu: impl Cpu,
        node: &Node,
        plan: &mut Plan,
        limit: Limit,
    ) -> Result<bool, Spent> {
        match plan.endings.next(&self.deck, node) {
            Some(ending) => self.ending_wins(cpu, &ending, plan, limit),
            None => Ok(true),
        }
    }

    /// Whether an ending can be won.
    #[inline(always)]
    pub(super) fn ending_wins(
        &mut self,
        cpu: impl Cpu,
        ending: &Node,
        plan: &mut Plan,
        limit: Limit,
    ) -> Result<bool, Spent> {
        let (key, before) = (ending.key(), self.meter.nodes);
        let known = self.table.get(&key);
        let wins = |(_, seat, tokens)| Tokens::FULL - tokens < known.wins_short[usize::from(seat)];
        if ending.need.is_empty() || steps::movers(&self.deck, ending).any(wins) {
            return Ok(true);
        } else if ending.need.len() > counting::playing_turns(&self.deck, ending)
            || !self.visit(cpu, ending, plan, limit)?
        {
            return Ok(false);
        }
        // The line may need fewer tokens than it had.
        let spare = self
            .line
            .iter()
            .filter(|step| step.half_tokens != Step::LAST_ROUND)
            .map(|step| step.half_tokens)
            .min();
        if let (Some(first), Some(spare)) = (self.line.last(), spare) {
            let entry = self.table.entry(key, self.meter.nodes - before);
            let short = &mut entry.wins_short[usize::from(first.seat)];
            *short = (Tokens::FULL - first.half_tokens + spare + 1).max(*short);
        }
        self.line.clear();
        Ok(true)
    }

    #[inline(always)]
    fn visit(
        &mut self,
        cpu: impl Cpu,
        node: &Node,
        plan: &mut Plan,
        limit: Limit,
    ) -> Result<bool, Spent> {
        if node.need.is_empty() {
            return Ok(true);
        }
        self.meter.spend(limit)?;
        if node.left == 0 {
            return Ok(steps::last_round(&self.deck, node, &mut self.line));
        }
        let mut known = self.table.get(&node.key());
        if node.cap_discards != Node::ANY_NUMBER {
            let cap_discards = Node::ANY_NUMBER;
            let easier = self
                .table
                .get(
                    &Node {
                        cap_discards,
                        ..*node
                    }
                    .key(),
                )
                .fails_below;
            known.fails_below =
                std::array::from_fn(|seat| known.fails_below[seat].max(easier[seat]));
        }
        let fails = |(_, seat, tokens)| tokens < known.fails_below[usize::from(seat)];
        if steps::movers(&self.deck, node).all(fails) {
            return Ok(false);
        }
        cpu.run(
            #[inline(always)]
            || self.expand(cpu, node, known, plan, limit),
        )
    }

    #[inline(always)]
    fn expand(
        &mut self,
        cpu: impl Cpu,
        node: &Node,
        known: Entry,
        plan: &mut Plan,
        limit: Limit,
    ) -> Result<bool, Spent> {
        let before = self.meter.nodes;
        if !self.next_ending_wins(cpu, node, plan, limit)? {
            return Ok(false);
        }

        let first = self.untried.len();
        let costs = Costs::new(&self.deck, node, &plan.bottlenecks);
        steps::list(
            &self.deck,
            node,
            &known,
            #[inline(always)]
            |passes, step| {
                let cost = costs.of(passes, step) + (NOISE * (plan.noise.next() >> 27)) as i32;
                self.untried.push((cost, step));
            },
        );
        while let Some(step) = self.take_cheapest(first) {
            let child = steps::after(&self.deck, node, step);
            if !steps::is_hopeless(&self.deck, &child, step.act)
                && self.visit(cpu, &child, plan, limit)?
            {
                self.untried.truncate(first);
                self.line.push(step);
                return Ok(true);
            }
        }
        let entry = self.table.entry(node.key(), self.meter.nodes - before);
        cover(&mut entry.fails_below, steps::movers(&self.deck, node));
        Ok(false)
    }

    #[inline(always)]
    fn take_cheapest(&mut self, first: usize) -> Option<Step> {
        let untried = self.untried[first..].iter().enumerate();
        let (index, _) = untried.min_by_key(|(_, (cost, _))| *cost)?;
        Some(self.untried.swap_remove(first + index).1)
    }
}
