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

#[derive(Default)]
pub(super) struct Table(HashMap<Key, Entry>);

impl Table {
    /// This many entries take 51 MB.
    const LIMIT: usize = 900_000;

    pub(super) fn clear(&mut self) {
        empty(&mut self.0);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: &Key) -> Entry {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// The entry in which to record a result that took `nodes` to find.
    #[inline(always)]
    pub(super) fn entry(&mut self, key: Key, nodes: u64) -> &mut Entry {
        if self.0.len() >= Self::LIMIT {
            self.forget_the_cheapest();
        }
        let entry = self.0.entry(key).or_default();
        entry.work = entry.work.max((u64::BITS - nodes.leading_zeros()) as u8);
        entry
    }

    /// Leaves the map under half full, where it reuses its memory rather than growing.
    #[cold]
    fn forget_the_cheapest(&mut self) {
        let mut work = 0;
        while self.0.len() >= Self::LIMIT / 2 {
            work += 1;
            self.0.retain(|_, entry| entry.work > work);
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
