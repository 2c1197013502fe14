//! Runs independent pieces of work on several threads.

use std::{
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Limits a number of threads to at least one, and at most four a core.
pub fn within_limits(threads: usize) -> usize {
    threads.clamp(1, 4 * cores())
}

/// Applies `each` to the items on several threads, and gives the results in order. After an error no further item is begun,
/// and the error of the earliest item is given.
pub fn map<T: Sync, R: Send, E: Send>(
    items: &[T],
    threads: usize,
    each: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    map_until(items, threads, each, |_| false)
}

/// Like [`map`], but ends with the first result that `is_last`, whatever the number of threads.
pub fn map_until<T: Sync, R: Send, E: Send>(
    items: &[T],
    threads: usize,
    each: impl Fn(&T) -> Result<R, E> + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Result<Vec<R>, E> {
    let next = AtomicUsize::new(0);
    let end = AtomicUsize::new(items.len());
    let work = || {
        let mut results = Vec::new();
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            if place >= end.load(Ordering::Relaxed) {
                return results;
            }
            let result = each(&items[place]);
            if result.as_ref().map_or(true, &is_last) {
                end.fetch_min(place + 1, Ordering::Relaxed);
            }
            results.push((place, result));
        }
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.min(items.len()))
            .map(|_| scope.spawn(work))
            .collect();
        let mut results = work();
        results.extend(helpers.into_iter().flat_map(joined));
        results
    });
    results.sort_by_key(|(place, _)| *place);
    results
        .into_iter()
        .take(end.into_inner())
        .map(|(_, result)| result)
        .collect()
}

/// Waits for a thread, and gives its result. If it panicked, so does the caller.
pub fn joined<R>(thread: thread::ScopedJoinHandle<R>) -> R {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
