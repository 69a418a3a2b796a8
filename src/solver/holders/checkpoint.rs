//! What one attempt on a goal hands on to the next.

use super::graph::Graph;
use super::impacts::Impacts;
use super::problem::{Choices, Problem};
use crate::solver::deck::Deck;
use crate::solver::memory;
use crate::solver::node::Node;

/// This holds the buffers under 100 MB.
const MAX_VERTICES: usize = 1 << 19;
/// The most bytes for the buffers of a fixed size, and for a vertex with its edges and its copies.
const FIXED_BYTES: u64 = 4 << 20;
const VERTEX_BYTES: usize = 400;
/// The nodes for each vertex that pay for enough sweeps to reach a line or two.
const NODES_PER_VERTEX: u64 = 8;

pub(in crate::solver) struct Checkpoint {
    pub(super) problem: Problem,
    /// About how many vertices its graph has.
    pub(super) size: usize,
    /// What is not yet refuted, with the next to try last.
    pub(super) cases: Vec<Choices>,
    pub(super) impacts: Impacts,
    pub(super) restarts: u32,
}

impl Checkpoint {
    /// With a case for each suit, and one more.
    pub(in crate::solver) const BYTES: u64 = (size_of::<Self>() + 8 * size_of::<Choices>()) as u64;

    /// `None` if this search does not cover the rules, or the graph is too large or needs more bytes.
    pub(in crate::solver) fn new(
        deck: &Deck,
        root: &Node,
        cap_discards: u8,
        bytes: u64,
    ) -> Option<Box<Self>> {
        let most = memory::fitting(bytes.checked_sub(FIXED_BYTES)?, VERTEX_BYTES, MAX_VERTICES);
        let problem = Problem::new(deck, root, cap_discards)?;
        let size = Some(Graph::estimate(&problem)).filter(|&size| size <= most)?;
        Some(Box::new(Self {
            size,
            cases: vec![Choices::new(&problem)],
            impacts: Impacts::new(&problem),
            restarts: 0,
            problem,
        }))
    }

    /// Whether a search of this many nodes is worth starting.
    pub(in crate::solver) fn is_worth(&self, nodes: u64) -> bool {
        nodes >= NODES_PER_VERTEX * self.size as u64
    }
}
