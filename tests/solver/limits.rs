//! The limit on memory, and cancelling.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hanahat::Hook;
use hanahat::game::{Card, Deal, Options, Position, Rules, Variant};
use hanahat::solver::{Solution, Solver};

use crate::{assert_consistent, shared};

const MIB: usize = 1 << 20;

/// Hard deals with their best scores: a very long proof, crowded hands, and a line that is hard to find.
const HARD: [(&str, usize, u8, &str); 3] = [
    (
        "black",
        4,
        29,
        "y4 r3 y1 g3 y3 g2 y3 p3 r3 g5 p1 m5 b5 m4 g2 p5 b1 m3 p1 r1 r4 p4 y4 m2 y1 g3 r5 r1 b3 b4 r1 r2 g4 p2 r2 b1 m1 p4 b3 b2 y1 y2 b1 b2 g4 g1 g1 g1 p2 r4 p3 y2 b4 p1 y5",
    ),
    (
        "six",
        2,
        28,
        "m2 y2 p2 p3 b2 r3 g2 y3 b3 p5 r2 b1 g4 r2 p4 y4 r3 m3 m4 b5 y3 g3 g3 m3 p4 b1 y5 y1 g1 g4 b4 p1 b4 g5 p1 m2 g1 y4 g1 m5 b1 m1 p2 r4 p1 r4 b2 r1 m1 y1 y1 m1 r1 r5 m4 b3 g2 y2 r1 p3",
    ),
    (
        "six",
        5,
        30,
        "y3 r1 y4 m1 p5 r2 g4 b1 b1 b3 g3 m4 m2 y1 b4 r5 g2 m2 g1 r3 m1 y1 y3 b3 p4 p1 r1 r2 b4 r4 y1 g2 g3 r4 p3 g1 r1 m1 p1 y5 m4 p4 p3 r3 g1 g4 m3 b1 y4 g5 p2 b5 m3 p1 b2 b2 y2 y2 m5 p2",
    ),
];

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

/// It has no `realloc` of its own, so a list that grows counts at both its sizes.
struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (held, peak) = BYTES.get();
        let held = held + layout.size() as isize;
        BYTES.set((held, peak.max(held)));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let (held, peak) = BYTES.get();
        BYTES.set((held - layout.size() as isize, peak));
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn peak_bytes(work: impl FnOnce()) -> usize {
    BYTES.set((0, 0));
    work();
    BYTES.get().1 as usize
}

/// Solves a hard deal, and checks that the answer is true.
fn solve(solver: &mut Solver, (name, players, best, deal): (&str, usize, u8, &str)) -> Solution {
    let rules = Rules::new(Variant::named(name).unwrap(), players, Options::default()).unwrap();
    let cards: Vec<Card> = deal.split(' ').map(|card| card.parse().unwrap()).collect();
    let start = Position::new(&rules, &Deal::new(rules.variant(), &cards).unwrap());
    let solution = solver.solve(&start);
    assert!(
        (solution.best..=solution.upper).contains(&best),
        "{solution:?}"
    );
    assert_consistent(&start, &solution);
    solution
}

#[test]
fn hard_deals_get_true_answers_within_the_memory() {
    let peak = |bytes| {
        let mut solver = Solver::with_budget(250_000).with_memory(bytes);
        peak_bytes(|| drop(HARD.map(|deal| solve(&mut solver, deal))))
    };
    assert!(peak(usize::MAX) > 3 * MIB, "the deals are too easy");
    for bytes in [0, 3 * MIB] {
        let peak = peak(bytes);
        assert!(peak <= bytes.max(MIB), "{peak} bytes of {bytes}");
    }
}

/// The search by holders needs 11 MiB to start, and more for the larger graphs.
#[test]
#[ignore = "needs ../shared"]
fn shared_deals_get_true_answers_within_the_memory() {
    for bytes in [1, 4, 11, 32].map(|size| size * MIB) {
        let (mut solver, mut open, mut nodes) =
            (Solver::with_budget(300_000).with_memory(bytes), 0, 0);
        let peak = peak_bytes(|| {
            shared::solve_files("hard-", &mut solver, |_, start, solution| {
                assert_consistent(start, solution);
                open += u32::from(!solution.proven());
                nodes += solution.nodes;
            });
        });
        println!(
            "{} MiB: {peak} bytes, {nodes} nodes, {open} open",
            bytes / MIB
        );
        assert!(peak <= bytes);
    }
}

/// A solver whose hook cancels once it has been asked this often, and the count of questions.
fn cancelled_after(questions: u64) -> (Solver, Arc<AtomicU64>) {
    let asked = Arc::new(AtomicU64::new(0));
    let count = Arc::clone(&asked);
    let hook =
        Hook::default().cancel_when(move || count.fetch_add(1, Ordering::Relaxed) >= questions);
    (
        Solver::with_budget(u64::MAX)
            .with_hook(hook)
            .with_memory(256 * MIB),
        asked,
    )
}

#[test]
fn a_cancelled_solver_stops_at_once_with_a_true_range() {
    for questions in [0, 1, 2, 5, 11, 30, 90] {
        let (mut solver, asked) = cancelled_after(questions);
        let solution = solve(&mut solver, HARD[0]);
        assert!(!solution.proven());
        assert!(
            solution.nodes <= questions * 3_000,
            "{questions}: {solution:?}"
        );
        // A few for each lower score.
        assert!(asked.load(Ordering::Relaxed) < questions + 100);
        assert_eq!(solve(&mut solver, HARD[2]).nodes, 0);
    }
}

#[test]
fn a_hook_is_seldom_asked_and_ample_memory_changes_nothing() {
    let (mut solver, asked) = cancelled_after(u64::MAX);
    let solution = solve(&mut solver, HARD[1]);
    assert_eq!(solution, solve(&mut Solver::new(), HARD[1]));
    assert!((1..solution.nodes / 1_000).contains(&asked.load(Ordering::Relaxed)));
}
