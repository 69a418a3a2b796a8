//! How a limit on memory is shared out. Each table turns its share into a size, and allows for the
//! moment of growth when its old and new allocations both stand.

/// The bytes that each table may take.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub(super) table: u64,
    pub(super) graphs: u64,
    pub(super) beam: u64,
    pub(super) pooled: u64,
    pub(super) checkpoints: u64,
    pub(super) legal: u64,
}

impl Memory {
    pub(super) const UNLIMITED: Self = Self::new(u64::MAX);
    const FLOOR: u64 = 1 << 20;
    /// For the list of goals, the lines and the steps of the current path.
    const LISTS: u64 = 1 << 18;

    pub(super) const fn new(bytes: u64) -> Self {
        let part = (bytes.saturating_sub(Self::FLOOR) + Self::FLOOR - Self::LISTS) / 64;
        Self {
            table: 28 * part,
            graphs: 26 * part,
            beam: 6 * part,
            pooled: 2 * part,
            checkpoints: part,
            legal: part,
        }
    }
}

/// How many items of `size` bytes fit, up to `most`.
pub(super) fn fitting(bytes: u64, size: usize, most: usize) -> usize {
    (bytes / size as u64).min(most as u64) as usize
}

/// The same for the entries of a hash table, which has 3.5 buckets for each while it doubles.
pub(super) fn entries<T>(bytes: u64, most: usize) -> usize {
    fitting(bytes, (size_of::<T>() + 1) * 7 / 2, most)
}
