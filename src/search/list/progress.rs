//! Estimates which share of a search is done. Failures grow denser with |k|, so that is not the share of k.

use super::plan::Pricer;
use crate::exact::range::Range;
use crate::search::Search;
use rug::{Integer, Rational};
use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

const SLICES: u32 = 64;
/// Shorter searches are not worth pricing.
const QUIET: Duration = Duration::from_millis(200);

pub struct Meter<'a> {
    search: &'a Search,
    pricers: &'a [Pricer<'a>],
    parts: &'a [Range],
    started: Instant,
    /// Equal slices of each part, with their costs.
    slices: Vec<(Range, f64)>,
}

impl<'a> Meter<'a> {
    pub fn new(search: &'a Search, pricers: &'a [Pricer<'a>], parts: &'a [Range]) -> Meter<'a> {
        Meter {
            search,
            pricers,
            parts,
            started: Instant::now(),
            slices: Vec::new(),
        }
    }

    /// Tells the watcher that everything up to k is done, and at least the share `least`.
    pub fn reach(&mut self, k: &Integer, least: f64) -> ControlFlow<()> {
        let Some(watcher) = &self.search.watcher else {
            return ControlFlow::Continue(());
        };
        if self.started.elapsed() < QUIET {
            return watcher(least.min(1.0));
        }
        if self.slices.is_empty() {
            let slices = |part: &Range| {
                part.split((1..SLICES).map(|i| part.len() * i / SLICES + &part.from))
            };
            let cost = |slice: &Range| {
                self.pricers
                    .iter()
                    .map(|pricer| pricer.cost(slice))
                    .sum::<f64>()
            };
            let priced = |slice: Range| (slice.clone(), cost(&slice).clamp(1.0, 1e300));
            self.slices = self.parts.iter().flat_map(slices).map(priced).collect();
        }
        let done = |(slice, cost): &(Range, f64)| match slice {
            _ if slice.to <= *k => *cost,
            _ if slice.from > *k => 0.0,
            _ => cost * Rational::from((Integer::from(k - &slice.from), slice.len())).to_f64(),
        };
        let total: f64 = self.slices.iter().map(|(_, cost)| cost).sum();
        watcher(
            (self.slices.iter().map(done).sum::<f64>() / total)
                .max(least)
                .min(1.0),
        )
    }
}
