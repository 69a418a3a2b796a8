//! Depth-first search for one goal, with a table of refuted nodes. It goes turn by turn.

use super::beam::Beam;
use super::counting;
use super::cpu::Cpu;
use super::deck::Deck;
use super::ending::Ladder;
use super::holders::Holders;
use super::node::{Node, Step};
use super::order::{Judge, Outlook};
use super::pooled::Pooled;
use super::steps;
use super::table::{Entry, Table, cover};
use crate::game::{Position, Tokens};

/// The allowance of nodes ran out.
#[derive(Debug)]
pub(super) struct Spent;

/// The tables and counters that every search of one deck shares.
pub(super) struct Search {
    pub(super) deck: Deck,
    pub(super) table: Table,
    pub(super) pooled: Pooled,
    pub(super) ladder: Ladder,
    pub(super) beam: Beam,
    pub(super) outlook: Outlook,
    pub(super) holders: Option<Holders>,
    /// The winning line, last step first.
    pub(super) line: Vec<Step>,
    /// The untried steps of every node on the current path, each with its cost.
    untried: Vec<(i32, Step)>,
    pub(super) nodes: u64,
    /// The count of nodes at which the search gives up.
    pub(super) limit: u64,
    /// The state of the generator that jitters the costs of steps; 0 leaves them as they are.
    pub(super) noise: u64,
}

impl Search {
    pub(super) fn new(budget: u64) -> Self {
        Self {
            deck: Deck::EMPTY,
            table: Table::new(budget),
            pooled: Pooled::default(),
            ladder: Ladder::EMPTY,
            beam: Beam::default(),
            outlook: Outlook::new(),
            holders: None,
            line: Vec::new(),
            untried: Vec::new(),
            nodes: 0,
            limit: 0,
            noise: 0,
        }
    }

    pub(super) fn load(&mut self, position: &Position) {
        self.deck.load(position);
        self.table.clear();
        self.pooled.clear();
        self.nodes = 0;
    }

    /// The line of the last success.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> + Clone + '_ {
        self.line.iter().rev().copied()
    }

    /// Counts a node against the allowance.
    #[inline(always)]
    pub(super) fn spend(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.limit {
            return Err(Spent);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts other work, as the nodes that take as long.
    pub(super) fn spend_many(&mut self, nodes: u64) -> Result<(), Spent> {
        let left = self.limit.saturating_sub(self.nodes);
        self.nodes += nodes.min(left);
        if nodes < left { Ok(()) } else { Err(Spent) }
    }

    /// Whether the goal can be reached.
    pub(super) fn wins(&mut self, cpu: impl Cpu, root: &Node) -> Result<bool, Spent> {
        self.line.clear();
        self.untried.clear();
        Ok(!counting::refutes(cpu, &self.deck, root) && self.visit(cpu, root)?)
    }

    /// Whether the ending that the ladder has for a node, if any, can be won.
    #[inline(always)]
    pub(super) fn next_ending_wins(&mut self, cpu: impl Cpu, node: &Node) -> Result<bool, Spent> {
        match self.ladder.ending(&self.deck, node) {
            Some(ending) => self.ending_wins(cpu, &ending),
            None => Ok(true),
        }
    }

    /// Whether an ending can be won.
    #[inline(always)]
    pub(super) fn ending_wins(&mut self, cpu: impl Cpu, ending: &Node) -> Result<bool, Spent> {
        let (key, before) = (ending.key(), self.nodes);
        let known = self.table.get(&key);
        let wins = |(_, seat, tokens)| Tokens::FULL - tokens < known.wins_short[usize::from(seat)];
        if ending.need.is_empty() || steps::movers(&self.deck, ending).any(wins) {
            return Ok(true);
        } else if ending.need.len() > counting::playing_turns(&self.deck, ending)
            || !self.visit(cpu, ending)?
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
            let entry = self.table.entry(key, self.nodes - before);
            let short = &mut entry.wins_short[usize::from(first.seat)];
            *short = (Tokens::FULL - first.half_tokens + spare + 1).max(*short);
        }
        self.line.clear();
        Ok(true)
    }

    #[inline(always)]
    fn visit(&mut self, cpu: impl Cpu, node: &Node) -> Result<bool, Spent> {
        if node.need.is_empty() {
            return Ok(true);
        }
        self.spend()?;
        if node.left == 0 {
            return Ok(steps::last_round(&self.deck, node, &mut self.line));
        }
        let mut known = self.table.get(&node.key());
        if node.bends != Node::ANY_NUMBER {
            let bends = Node::ANY_NUMBER;
            let easier = self.table.get(&Node { bends, ..*node }.key()).fails_below;
            known.fails_below =
                std::array::from_fn(|seat| known.fails_below[seat].max(easier[seat]));
        }
        let fails = |(_, seat, tokens)| tokens < known.fails_below[usize::from(seat)];
        if steps::movers(&self.deck, node).all(fails) {
            return Ok(false);
        }
        self.descend(cpu, node, known)
    }

    fn descend(&mut self, cpu: impl Cpu, node: &Node, known: Entry) -> Result<bool, Spent> {
        cpu.run(
            #[inline(always)]
            || self.expand(cpu, node, known),
        )
    }

    #[inline(always)]
    fn expand(&mut self, cpu: impl Cpu, node: &Node, known: Entry) -> Result<bool, Spent> {
        let before = self.nodes;
        if !self.next_ending_wins(cpu, node)? {
            return Ok(false);
        }

        let first = self.untried.len();
        let judge = Judge::new(&self.deck, node, &self.outlook);
        steps::list(
            &self.deck,
            node,
            &known,
            #[inline(always)]
            |passes, step| {
                let cost = judge.cost(passes, step) + (3 * (jitter(&mut self.noise) >> 27)) as i32;
                self.untried.push((cost, step));
            },
        );
        while let Some(step) = self.take_cheapest(first) {
            let child = steps::after(&self.deck, node, step);
            if !steps::is_hopeless(&self.deck, &child, step.act) && self.visit(cpu, &child)? {
                self.untried.truncate(first);
                self.line.push(step);
                return Ok(true);
            }
        }
        let entry = self.table.entry(node.key(), self.nodes - before);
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

/// A multiplicative generator, which stays at 0 if it starts there.
#[inline(always)]
pub(super) fn jitter(state: &mut u64) -> u32 {
    *state = state.wrapping_mul(0x2545_f491_4f6c_dd1d);
    (*state >> 32) as u32
}
