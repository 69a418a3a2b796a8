//! What searches have proven, by position.

use super::bounds::{Bounds, Wins};

/// All that a position's value depends on. Keys are compared whole, so a hash never decides a result.
pub(super) trait Key: Copy + Eq + Send + Sync {
    fn hash(&self) -> u32;
    /// The cards undrawn.
    fn depth(&self) -> u8;
}

#[inline(always)]
pub(super) fn hash_words(words: impl IntoIterator<Item = u64>) -> u64 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = words.into_iter().fold(0, mix);
    mix(hash, hash >> 32).rotate_left(26)
}

/// With a packed key, this takes 64 bytes.
#[derive(Clone, Copy)]
struct Entry<K> {
    key: K,
    lower_words: [u64; 2],
    upper_words: [u32; 2],
}

impl<K> Entry<K> {
    #[inline(always)]
    fn new(key: K, Bounds { low, high }: Bounds) -> Self {
        debug_assert_eq!(high >> 96, 0);
        Self {
            key,
            lower_words: [low as u64, high as u64],
            upper_words: [(low >> 64) as u32, (high >> 64) as u32],
        }
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        let end =
            |i: usize| Wins::from(self.upper_words[i]) << 64 | Wins::from(self.lower_words[i]);
        let (low, high) = (end(0), end(1));
        Bounds { low, high }
    }
}

/// A hash, and its entry's number from 1. A vacant slot has number 0.
type Slot = [u32; 2];

/// A hash table of its own, because a search waits on memory unless it can ask for all the draws of
/// a move at once. The entries lie in the order of their making, so related ones are near each other.
pub(super) struct Memo<K> {
    /// A power of two of them, at most half taken.
    slots: Vec<Slot>,
    entries: Vec<Entry<K>>,
    /// For each entry, the logarithm of the nodes that it took.
    costs: Vec<u8>,
    most: usize,
}

impl<K> Default for Memo<K> {
    fn default() -> Self {
        Self {
            slots: vec![[0; 2]; 64],
            entries: Vec::new(),
            costs: Vec::new(),
            most: usize::MAX,
        }
    }
}

impl<K: Key> Memo<K> {
    /// A memo that stays within `bytes`, even while its lists grow, if it is given no more than
    /// its [`Self::room`].
    pub(super) fn within(bytes: usize) -> Self {
        let (slot, entry) = (size_of::<Slot>() * 3 / 2, size_of::<Entry<K>>() * 9 / 8 + 3);
        let slots = 1 << (bytes / (slot + entry / 3)).clamp(1 << 10, 1 << 30).ilog2();
        let most = (bytes.saturating_sub(slots * slot) / entry).clamp(slots / 3, slots / 2);
        Self {
            most,
            ..Self::default()
        }
    }

    /// How many entries it can take now. It forgets what it must to make that a sixteenth of all.
    pub(super) fn room(&mut self) -> usize {
        if self.entries.len() > self.most / 8 * 7 {
            self.forget_half();
        }
        self.most / 16
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// The first of two hints that a key is about to be looked up.
    #[inline(always)]
    pub(super) fn fetch_slot(&self, hash: u32) {
        prefetch(&self.slots[self.home(hash)]);
    }

    #[inline(always)]
    pub(super) fn fetch_entry(&self, hash: u32) {
        let number = self.slots[self.home(hash)][1] as usize;
        let entry = self.entries.as_ptr().wrapping_add(number).cast::<u8>();
        prefetch(entry.wrapping_sub(size_of::<Entry<K>>()));
        prefetch(entry.wrapping_sub(1));
    }

    /// The key's place among the entries, or else the slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u32, key: &K) -> Result<usize, usize> {
        let mut place = self.home(hash);
        loop {
            match self.slots[place] {
                [_, 0] => return Err(place),
                [its, number] if its == hash && self.entries[number as usize - 1].key == *key => {
                    return Ok(number as usize - 1);
                }
                _ => place = self.home(place as u32 + 1),
            }
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u32, key: &K) -> Option<Bounds> {
        self.find(hash, key)
            .ok()
            .map(|place| self.entries[place].bounds())
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, hash: u32, key: K, bounds: Bounds, cost: u8) {
        match self.find(hash, &key) {
            Ok(place) => {
                self.entries[place] = Entry::new(key, self.entries[place].bounds().and(bounds));
                self.costs[place] = self.costs[place].max(cost);
            }
            Err(place) => {
                // One last step of growth, from an eighth, never holds two large lists at once.
                if self.entries.len() == self.entries.capacity()
                    && self.entries.len() > self.most / 16
                {
                    self.entries
                        .reserve_exact(self.most.saturating_sub(self.entries.len()));
                }
                self.entries.push(Entry::new(key, bounds));
                self.costs.push(cost);
                self.slots[place] = [hash, self.entries.len() as u32];
                if 2 * self.entries.len() > self.slots.len() {
                    self.grow();
                }
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![[0; 2]; 2 * self.slots.len()];
        let slots = std::mem::replace(&mut self.slots, larger);
        slots
            .into_iter()
            .filter(|slot| slot[1] != 0)
            .for_each(|slot| self.seat(slot));
    }

    fn seat(&mut self, slot: Slot) {
        let mut place = self.home(slot[0]);
        while self.slots[place][1] != 0 {
            place = self.home(place as u32 + 1);
        }
        self.slots[place] = slot;
    }

    /// Takes over all that another memo knows.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        for (batch, costs) in other.entries.chunks(16).zip(other.costs.chunks(16)) {
            batch.iter().for_each(|it| self.fetch_slot(it.key.hash()));
            for (entry, &cost) in batch.iter().zip(costs) {
                self.learn(entry.key.hash(), entry.key, entry.bounds(), cost);
            }
        }
        other.entries.clear();
        other.costs.clear();
        other.slots.fill([0; 2]);
    }

    /// Keeps the newest eighth, and of the rest the entries that cost the most.
    #[cold]
    fn forget_half(&mut self) {
        let (old, half) = (self.entries.len() / 8 * 7, self.entries.len() / 2);
        let mut costs = self.costs[..old].to_vec();
        let (cheaper, &mut bar, _) = costs.select_nth_unstable(half);
        let (mut surplus, mut kept) = (cheaper.iter().filter(|&&cost| cost == bar).count(), 0);
        for place in 0..self.entries.len() {
            let cost = self.costs[place];
            if place >= old || cost > bar || cost == bar && surplus == 0 {
                (self.entries[kept], self.costs[kept]) = (self.entries[place], cost);
                kept += 1;
            } else if cost == bar {
                surplus -= 1;
            }
        }
        self.entries.truncate(kept);
        self.costs.truncate(kept);
        self.slots.fill([0; 2]);
        for place in 0..self.entries.len() {
            self.seat([self.entries[place].key.hash(), place as u32 + 1]);
        }
    }
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, and it faults on no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(address.cast(), _MM_HINT_T0);
    }
}
