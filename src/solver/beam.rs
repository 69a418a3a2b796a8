//! Beam search: a draw at a time, keeping only the most promising nodes.
//!
//! A tight deal is won by thrift with tokens from the first turn on, which depth-first search is
//! slow to go back and mend. The beam finds such lines, and proves nothing when it fails.

use hashbrown::HashMap;

use super::cpu::Cpu;
use super::node::{Key, Node, Step};
use super::promise::Horizons;
use super::search::{Search, Spent, jitter};
use super::steps;
use super::table::{Entry, cover, empty};
use crate::game::{CardSet, MAX_PLAYERS};

/// This holds the buffers to about 15 MB.
const MAX_WIDTH: u64 = 1 << 14;
/// The promise added for each late card that lies in a hand which this attempt's noise favours. It
/// makes each attempt try for another seating.
const WHIM: i32 = 50;

/// A step from the node with this index in its layer.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: Step,
}

/// Buffers, kept between searches.
#[derive(Default)]
pub(super) struct Beam {
    layer: Vec<Node>,
    next: Vec<Node>,
    /// The steps from the layer.
    offers: Vec<Link>,
    /// For each offer: its promise, negated, in the high half, and its index in the low.
    ranks: Vec<i64>,
    /// For each key in the next layer, the half tokens that a seat needs to add something new.
    seen: HashMap<Key, [u8; MAX_PLAYERS]>,
    /// How each node of each layer so far was reached, and where each layer starts.
    trail: Vec<Link>,
    starts: Vec<usize>,
}

impl Search {
    /// Whether a beam of this width finds a win.
    pub(super) fn beam_wins(
        &mut self,
        cpu: impl Cpu,
        root: &Node,
        width: u64,
    ) -> Result<bool, Spent> {
        let mut beam = std::mem::take(&mut self.beam);
        beam.layer.clear();
        beam.layer.push(*root);
        beam.trail.clear();
        beam.starts.clear();
        empty(&mut beam.seen);
        let wins = cpu.run(
            #[inline(always)]
            || self.sweep(cpu, &mut beam, width.min(MAX_WIDTH) as usize),
        );
        self.beam = beam;
        wins
    }

    #[inline(always)]
    fn sweep(&mut self, cpu: impl Cpu, beam: &mut Beam, width: usize) -> Result<bool, Spent> {
        let favoured = std::array::from_fn(|_| CardSet::from_bits(jitter(&mut self.noise)));
        loop {
            self.line.clear();
            let won = beam.layer.iter().position(|node| {
                node.need.is_empty()
                    || node.left == 0 && steps::last_round(&self.deck, node, &mut self.line)
            });
            if let Some(mut index) = won {
                for start in beam.starts.iter().rev() {
                    let link = beam.trail[start + index];
                    self.line.push(link.step);
                    index = link.parent as usize;
                }
                return Ok(true);
            } else if beam.layer.first().is_none_or(|node| node.left == 0) {
                return Ok(false);
            }
            match self.deck.players {
                2 => self.offer::<2>(beam, &favoured)?,
                3 => self.offer::<3>(beam, &favoured)?,
                4 => self.offer::<4>(beam, &favoured)?,
                5 => self.offer::<5>(beam, &favoured)?,
                _ => self.offer::<6>(beam, &favoured)?,
            }
            self.choose(cpu, beam, width)?;
        }
    }

    /// Lists and ranks every step from the layer.
    #[inline(always)]
    fn offer<const PLAYERS: usize>(
        &mut self,
        beam: &mut Beam,
        favoured: &[CardSet; MAX_PLAYERS],
    ) -> Result<(), Spent> {
        beam.offers.clear();
        beam.ranks.clear();
        for (parent, node) in (0..).zip(&beam.layer) {
            steps::list(&self.deck, node, &Entry::default(), |_, step| {
                beam.offers.push(Link { parent, step });
            });
        }
        let horizons = Horizons::new(&self.deck, beam.layer[0].left - 1);
        for (index, link) in (0..).zip(&beam.offers) {
            self.spend()?;
            let child = steps::after(&self.deck, &beam.layer[link.parent as usize], link.step);
            let mut promise = horizons.promise::<PLAYERS>(&self.deck, &child);
            let late = horizons.late(&child);
            for (&hand, &favoured) in child.hands[..PLAYERS].iter().zip(favoured) {
                promise += WHIM * (hand & favoured & late).len() as i32;
            }
            beam.ranks.push(i64::from(-promise) << 32 | index);
        }
        Ok(())
    }

    /// Makes the next layer of the best offers that are new and not ruled out.
    #[inline(always)]
    fn choose(&mut self, cpu: impl Cpu, beam: &mut Beam, width: usize) -> Result<(), Spent> {
        beam.next.clear();
        beam.starts.push(beam.trail.len());
        beam.seen.clear();
        beam.ranks.sort_unstable();
        for &rank in &beam.ranks {
            let link = beam.offers[rank as u32 as usize];
            let child = steps::after(&self.deck, &beam.layer[link.parent as usize], link.step);
            let covered = beam.seen.entry(child.key()).or_default();
            if child.half_tokens < covered[usize::from(child.seat)] {
                continue;
            }
            // Passes after the last draw would use up final turns.
            let seats = if child.left == 0 { 1 } else { MAX_PLAYERS };
            cover(covered, steps::movers(&self.deck, &child).take(seats));
            if steps::is_hopeless(&self.deck, &child, link.step.act)
                || !self.next_ending_wins(cpu, &child)?
            {
                continue;
            }
            beam.next.push(child);
            beam.trail.push(link);
            if beam.next.len() == width {
                break;
            }
        }
        std::mem::swap(&mut beam.layer, &mut beam.next);
        Ok(())
    }
}
