//! Tasks done on every thread, with their results handed over in order.
//!
//! Threads take the next task as they fall free, so a slow one holds up nobody until the others are
//! a whole window ahead of it. The window is what keeps memory flat.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use super::parallel;

struct Queue<R, C> {
    /// The number of the task whose result is due next.
    due: usize,
    early: BTreeMap<usize, R>,
    commit: C,
    stopped: bool,
}

/// Runs `work` on each task on the threads and `commit` on each result, until that breaks.
///
/// Each thread makes one `worker`, which sees its tasks in increasing order.
pub(crate) fn in_order<T, W, R: Send>(
    tasks: impl Iterator<Item = T> + Send,
    window: usize,
    worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> R + Sync,
    commit: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let tasks = Mutex::new(tasks.fuse().enumerate());
    let queue = Mutex::new(Queue {
        due: 0,
        early: BTreeMap::new(),
        commit,
        stopped: false,
    });
    let moved = Condvar::new();
    let serve = || {
        let _alarm = OnPanic(|| {
            queue.lock().unwrap_or_else(PoisonError::into_inner).stopped = true;
            moved.notify_all();
        });
        let mut state = worker();
        loop {
            let (number, task) = tasks.lock().ok()?.next()?;
            let result = work(&mut state, task);
            let mut queue = queue.lock().ok()?;
            queue.early.insert(number, result);
            let full = queue.early.len() >= window;
            queue.drain();
            if full {
                moved.notify_all();
            }
            let crowded = |queue: &mut Queue<_, _>| queue.early.len() >= window && !queue.stopped;
            if moved.wait_while(queue, crowded).ok()?.stopped {
                return Some(());
            }
        }
    };
    parallel::on_each_thread(|| _ = serve());
}

impl<R, C: FnMut(R) -> ControlFlow<()>> Queue<R, C> {
    fn drain(&mut self) {
        while !self.stopped
            && let Some(result) = self.early.remove(&self.due)
        {
            self.due += 1;
            self.stopped = (self.commit)(result).is_break();
        }
    }
}

/// Wakes the other threads, which would otherwise wait for ever on a result that will not come.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::Duration;

    use super::*;

    fn on_threads<R: Send>(threads: usize, job: impl FnOnce() -> R + Send) -> R {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(job)
    }

    #[test]
    fn results_come_in_order_and_never_run_far_ahead() {
        let (started, mut seen) = (AtomicUsize::new(0), Vec::new());
        let work = |(): &mut (), task: usize| {
            started.fetch_add(1, Relaxed);
            if task.is_multiple_of(100) {
                std::thread::sleep(Duration::from_millis(10));
            }
            task
        };
        let commit = |task| {
            assert!(started.load(Relaxed) <= task + 8 + 4);
            seen.push(task);
            if task == 450 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        on_threads(4, || in_order(0.., 8, || (), work, commit));
        assert_eq!(seen, Vec::from_iter(0..=450));
    }

    #[test]
    #[should_panic(expected = "task 3")]
    fn a_panic_reaches_the_caller() {
        let work = |(): &mut (), task: usize| assert!(task != 3, "task 3");
        on_threads(3, || in_order(0.., 4, || (), work, ControlFlow::Continue));
    }
}
