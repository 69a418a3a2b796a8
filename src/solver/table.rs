//! What the search has learned of each node.

use hashbrown::HashMap;

use super::node::Key;
use crate::game::MAX_PLAYERS;

/// What is known of the nodes that share a key.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// For each seat: with fewer half tokens than this, no act of that seat wins.
    pub(super) fails_below: [u8; MAX_PLAYERS],
    /// For each seat of an ending: it wins if it lacks fewer half tokens than this.
    pub(super) wins_short: [u8; MAX_PLAYERS],
    /// The binary length of the number of nodes that it took to learn this.
    work: u8,
}

pub(super) struct Table {
    map: HashMap<Key, Entry>,
    limit: usize,
}

impl Table {
    /// This many entries nearly fill a map of 51 MB.
    const SMALLEST: usize = 900_000;

    /// A table for searches of up to `budget` nodes. One that is too small for its search forgets
    /// faster than it learns, so it doubles with the budget from 50 million nodes, up to 820 MB.
    pub(super) fn new(budget: u64) -> Self {
        let doublings = (budget / 25_000_000).checked_ilog2().unwrap_or(0).min(4);
        Self {
            map: HashMap::new(),
            limit: Self::SMALLEST << doublings,
        }
    }

    pub(super) fn clear(&mut self) {
        empty(&mut self.map);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: &Key) -> Entry {
        self.map.get(key).copied().unwrap_or_default()
    }

    /// The entry in which to record a result that took `nodes` to find.
    #[inline(always)]
    pub(super) fn entry(&mut self, key: Key, nodes: u64) -> &mut Entry {
        if self.map.len() >= self.limit {
            self.forget_the_cheapest();
        }
        let entry = self.map.entry(key).or_default();
        entry.work = entry.work.max((u64::BITS - nodes.leading_zeros()) as u8);
        entry
    }

    /// Leaves the map under half full, where it reuses its memory rather than growing.
    #[cold]
    fn forget_the_cheapest(&mut self) {
        let mut work = 0;
        while self.map.len() >= self.limit / 2 {
            work += 1;
            self.map.retain(|_, entry| entry.work > work);
        }
    }
}

/// Empties a map. Clearing takes time in proportion to capacity, so a large one is let go.
pub(super) fn empty<K, V>(map: &mut HashMap<K, V>) {
    if map.capacity() > 1 << 11 {
        *map = HashMap::with_capacity(1 << 10);
    } else {
        map.clear();
    }
}
