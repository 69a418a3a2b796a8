//! The caller's hold on long work.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

/// How far one step of a task has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted, such as `games` or `orders`.
    pub unit: &'static str,
    /// How many are finished.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

/// Hears of a task's progress, and can cancel it. The default does neither.
///
/// Both functions are called from whichever thread is working, so they should be quick.
#[derive(Clone, Default)]
pub struct Hook {
    progress: Option<Shared<dyn Fn(Progress) + Send + Sync>>,
    cancelled: Option<Shared<dyn Fn() -> bool + Send + Sync>>,
}

/// Asserted, so that a type which holds a hook can still cross `catch_unwind`.
type Shared<F> = Arc<AssertUnwindSafe<Box<F>>>;

impl Hook {
    /// Calls `listen` as the work goes on.
    #[must_use]
    pub fn on_progress(mut self, listen: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(AssertUnwindSafe(Box::new(listen))));
        self
    }

    /// Stops the work soon after `cancelled` turns true, which it must then stay. The task returns
    /// what it has: a range for a score, fewer games, a property left undecided.
    #[must_use]
    pub fn cancel_when(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancelled = Some(Arc::new(AssertUnwindSafe(Box::new(cancelled))));
        self
    }

    /// Whether the caller has asked to stop.
    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.as_ref().is_some_and(|ask| (ask.0)())
    }

    /// Reports a running total, to which any thread adds what it has finished of how many in all.
    pub(crate) fn counter(&self, unit: &'static str) -> impl Fn(u64, u64) + Sync {
        let done = Mutex::new(0);
        move |more, total| {
            // Held through the report, so that the count never goes back.
            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
            *done += more;
            self.report(unit, *done, Some(total));
        }
    }

    pub(crate) fn report(&self, unit: &'static str, done: u64, total: Option<u64>) {
        if let Some(listen) = &self.progress {
            (listen.0)(Progress { unit, done, total });
        }
    }
}

impl std::fmt::Debug for Hook {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hook").finish_non_exhaustive()
    }
}
