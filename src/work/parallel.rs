//! The only use of threads: rayon's pool with the `threads` feature, and the caller's thread without.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// The result of `work` on each item, in the items' order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    let items = Vec::from_iter(items).into_par_iter().with_max_len(1);
    #[cfg(not(feature = "threads"))]
    let items = items.into_iter();
    items.map(work).collect()
}

/// The results of `work` on 0 to `count - 1`, merged in that order without being kept. A `state`
/// serves a run of them, and the first `None` ends the work.
pub(crate) fn fold<S, R: Send>(
    count: u64,
    state: impl Fn() -> S + Send + Sync,
    work: impl Fn(&mut S, u64) -> Option<R> + Send + Sync,
    merge: impl Fn(R, R) -> R + Send + Sync,
) -> Option<R> {
    #[cfg(feature = "threads")]
    return ((0..count)
        .into_par_iter()
        .map_init(state, work)
        .while_some())
    .reduce_with(merge);
    #[cfg(not(feature = "threads"))]
    (0..count).scan(state(), work).reduce(merge)
}

pub(crate) fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

pub(super) fn on_each_thread(work: impl Fn() + Sync) {
    #[cfg(feature = "threads")]
    rayon::broadcast(|_| work());
    #[cfg(not(feature = "threads"))]
    work();
}
