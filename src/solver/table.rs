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

/// Raises each mover's entry above its half tokens, so that it covers that count and every smaller.
#[inline(always)]
pub(super) fn cover(below: &mut [u8; MAX_PLAYERS], movers: impl Iterator<Item = (u8, u8, u8)>) {
    for (_, seat, half_tokens) in movers {
        let below = &mut below[usize::from(seat)];
        *below = (half_tokens + 1).max(*below);
    }
}

pub(super) struct Table {
    map: HashMap<Key, Entry>,
    limit: usize,
}

impl Table {
    /// This many entries nearly fill a map of 51 MB.
    const USUAL: usize = 900_000;
    /// The budget that the usual table serves, and how many times its size the largest is.
    const USUAL_BUDGET: u64 = 25_000_000;
    const LARGEST: u64 = 16;
    /// The most that an entry takes: its bucket, and half an entry while the table forgets.
    const BYTES: u64 = 82;

    /// A table for searches of up to `budget` nodes. One that is too small for its search forgets
    /// faster than it learns, so it doubles with the budget from 50 million nodes, up to 820 MB.
    /// It halves until it fits in `bytes`.
    pub(super) fn new(budget: u64, bytes: u64) -> Self {
        let doublings = (budget / Self::USUAL_BUDGET)
            .clamp(1, Self::LARGEST)
            .ilog2();
        let mut limit = Self::USUAL << doublings;
        while limit as u64 * Self::BYTES > bytes {
            limit /= 2;
        }
        let map = HashMap::new();
        Self { map, limit }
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
        } else if self.map.len() == self.limit / 4 {
            // The last doubling would hold a half-size map beside the full one.
            self.map.reserve(self.limit - self.map.len());
        }
        let entry = self.map.entry(key).or_default();
        entry.work = entry.work.max((u64::BITS - nodes.leading_zeros()) as u8);
        entry
    }

    /// Leaves the map under half full. It is emptied and refilled, since removing entries would leave
    /// tombstones, for which it would grow.
    #[cold]
    fn forget_the_cheapest(&mut self) {
        let dearer_than = |work| self.map.values().filter(|it| it.work > work).count();
        let work = (1..)
            .find(|&work| dearer_than(work) < self.limit / 2)
            .unwrap_or(u8::MAX);
        let mut kept = Vec::with_capacity(dearer_than(work));
        kept.extend(self.map.drain().filter(|(_, it)| it.work > work));
        self.map.extend(kept);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{CardSet, Deal, Options, Position, Rules, Variant};
    use crate::solver::node::Node;

    #[test]
    fn a_full_table_keeps_its_dearest_entries_and_its_size() {
        let rules = Rules::new(Variant::standard(), 2, Options::default()).unwrap();
        let position = Position::new(&rules, &Deal::random(rules.variant(), 0, 0));
        let key = |bits| Node::new(&position, CardSet::from_bits(bits)).key();
        let mut table = Table {
            map: HashMap::new(),
            limit: 3_500,
        };
        table.entry(key(0), 1 << 20).fails_below[0] = 7;
        for bits in 1..100_000 {
            table.entry(key(bits), (bits % 50).into());
            assert!(table.map.len() <= 3_500 && table.map.capacity() < 4_096);
        }
        assert_eq!(table.get(&key(0)).fails_below[0], 7);
    }
}
