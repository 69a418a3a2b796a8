//! Beam search: a draw at a time, keeping only the best nodes.
//!
//! A tight deal is won by thrift with tokens from the first turn on, which depth-first search is
//! slow to go back and mend. The beam finds such lines, and proves nothing when it fails.

use hashbrown::HashMap;

use super::cpu::Cpu;
use super::evaluation::LateDraws;
use super::memory;
use super::meter::{Limit, Probe, Spent};
use super::node::{Key, Node, Step};
use super::search::{Run, Search};
use super::steps;
use super::table::{Entry, cover, empty};
use crate::game::{CardSet, MAX_PLAYERS};

/// This holds the buffers to about 15 MB.
const MAX_WIDTH: usize = 1 << 14;
/// The most bytes that an offer takes, and a unit of width with its eight offers.
const OFFER_BYTES: usize = 200;
const WIDTH_BYTES: usize = 1700 + 8 * OFFER_BYTES;
/// The value added for each late card that lies in a hand which this attempt's noise favours. It
/// makes each attempt try for another seating.
const NOISE: i32 = 50;

/// A step from the node with this index in its layer.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: Step,
}

/// Buffers, kept between searches.
#[derive(Default)]
pub(super) struct Beam {
    bytes: u64,
    layer: Vec<Node>,
    next: Vec<Node>,
    /// The steps from the layer.
    offers: Vec<Link>,
    /// For each offer: its value, negated, in the high half, and its index in the low.
    ranks: Vec<i64>,
    /// For each key in the next layer, the half tokens that a seat needs to add something new.
    seen: HashMap<Key, [u8; MAX_PLAYERS]>,
    /// How each node of each layer so far was reached, and where each layer starts.
    trail: Vec<Link>,
    starts: Vec<usize>,
}

impl Beam {
    pub(super) fn new(bytes: u64) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }

    /// Looks for a line with a beam of this width, or as wide as there is memory for.
    pub(super) fn probe(
        &mut self,
        run: &mut Run<impl Cpu>,
        root: &Node,
        width: u64,
    ) -> Result<Probe, Spent> {
        self.layer.clear();
        self.layer.push(*root);
        self.trail.clear();
        self.starts.clear();
        empty(&mut self.seen);
        let width = width.min(memory::fitting(self.bytes, WIDTH_BYTES, MAX_WIDTH) as u64);
        run.cpu.run(
            #[inline(always)]
            || self.descend(run, width as usize),
        )
    }

    #[inline(always)]
    fn descend(&mut self, run: &mut Run<impl Cpu>, width: usize) -> Result<Probe, Spent> {
        let favoured = std::array::from_fn(|_| CardSet::from_bits(run.plan.noise.next()));
        loop {
            let (search, limit) = (&mut *run.search, run.limit);
            search.line.clear();
            let won = self.layer.iter().position(|node| {
                node.need.is_empty()
                    || node.left == 0 && steps::last_round(&search.deck, node, &mut search.line)
            });
            if let Some(mut index) = won {
                for start in self.starts.iter().rev() {
                    let link = self.trail[start + index];
                    search.line.push(link.step);
                    index = link.parent as usize;
                }
                return Ok(Probe::Found);
            } else if self.layer.first().is_none_or(|node| node.left == 0) {
                return Ok(Probe::Inconclusive);
            }
            match search.deck.players {
                2 => self.offer::<2>(search, &favoured, limit)?,
                3 => self.offer::<3>(search, &favoured, limit)?,
                4 => self.offer::<4>(search, &favoured, limit)?,
                5 => self.offer::<5>(search, &favoured, limit)?,
                _ => self.offer::<6>(search, &favoured, limit)?,
            }
            self.choose(run, width)?;
        }
    }

    /// Lists and ranks the steps from the layer. If memory is short, its worst nodes offer none.
    #[inline(always)]
    fn offer<const PLAYERS: usize>(
        &mut self,
        search: &mut Search,
        favoured: &[CardSet; MAX_PLAYERS],
        limit: Limit,
    ) -> Result<(), Spent> {
        self.offers.clear();
        self.ranks.clear();
        let most = 8 * memory::fitting(self.bytes, WIDTH_BYTES, usize::MAX / 8);
        for (parent, node) in (0..).zip(&self.layer) {
            if self.offers.len() >= most {
                break;
            }
            steps::list(&search.deck, node, &Entry::default(), |_, step| {
                self.offers.push(Link { parent, step });
            });
        }
        let late_draws = LateDraws::new(&search.deck, self.layer[0].left - 1);
        for (index, link) in (0..).zip(&self.offers) {
            search.meter.spend(limit)?;
            let child = steps::after(&search.deck, &self.layer[link.parent as usize], link.step);
            let mut value = late_draws.value::<PLAYERS>(&search.deck, &child);
            let late = late_draws.late(&child);
            for (&hand, &favoured) in child.hands[..PLAYERS].iter().zip(favoured) {
                value += NOISE * (hand & favoured & late).len() as i32;
            }
            self.ranks.push(i64::from(-value) << 32 | index);
        }
        Ok(())
    }

    /// Makes the next layer of the best offers that are new and not ruled out.
    #[inline(always)]
    fn choose(&mut self, run: &mut Run<impl Cpu>, width: usize) -> Result<(), Spent> {
        self.next.clear();
        self.starts.push(self.trail.len());
        self.seen.clear();
        self.ranks.sort_unstable();
        for &rank in &self.ranks {
            let deck = &run.search.deck;
            let link = self.offers[rank as u32 as usize];
            let child = steps::after(deck, &self.layer[link.parent as usize], link.step);
            let covered = self.seen.entry(child.key()).or_default();
            if child.half_tokens < covered[usize::from(child.seat)] {
                continue;
            }
            // Passes after the last draw would use up final turns.
            let seats = if child.left == 0 { 1 } else { MAX_PLAYERS };
            cover(covered, steps::movers(deck, &child).take(seats));
            if steps::is_hopeless(deck, &child, link.step.act) || !run.next_ending_wins(&child)? {
                continue;
            }
            self.next.push(child);
            self.trail.push(link);
            if self.next.len() == width {
                break;
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }
}
