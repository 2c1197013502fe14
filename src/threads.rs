//! Independent pieces of work on several threads.

use std::{
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The result for each item, in order. After an error no further item is begun, and the error of
/// the earliest item is given.
pub fn map<T: Sync, R: Send, E: Send>(
    items: &[T],
    threads: usize,
    each: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut results = Vec::new();
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(result) = items.get(place).map(&each) else { return results };
            if result.is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
            results.push((place, result));
        }
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.min(items.len())).map(|_| scope.spawn(work)).collect();
        let mut results = work();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(place, _)| *place);
    results.into_iter().map(|(_, result)| result).collect()
}
