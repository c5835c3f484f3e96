//! Spreads a stage's work over the threads, and reports its progress.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::report::{Progress, Stage};

/// Is told of progress, from any thread.
pub(crate) type Observer<'a> = &'a (dyn Fn(Progress) + Send + Sync);

/// For work that a user need not see.
pub(crate) const UNOBSERVED: Observer<'static> = &|_| {};

/// Runs `work` on each item, on all threads, and gives the results in the items' order.
///
/// Threads take items from the front one at a time. With the largest items first, all threads finish at about once.
pub(crate) fn map_in_order<T: Send, R: Send>(
    items: Vec<T>,
    stage: Stage,
    observer: Observer<'_>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let total = items.len();
    let done = AtomicUsize::new(0);
    let step = |(index, item)| {
        let result = work(item);
        observer(Progress { stage, done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
        (index, result)
    };
    let mut results: Vec<_> = items.into_iter().enumerate().par_bridge().map(step).collect();
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
