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
