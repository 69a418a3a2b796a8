//! Counts each thread's allocations. The bench shares this file.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::games::Table;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The allocations made in dealing and playing games, given a log with this much room.
pub fn allocations(table: &Table, games: u64, room: usize) -> u64 {
    let mut log = Vec::with_capacity(room);
    let before = ALLOCATIONS.get();
    for index in 0..games {
        table.play(index, &mut log);
    }
    ALLOCATIONS.get() - before
}
