//! Which share of a search is done. Failures grow denser with k, so that is not the share of k.

use super::{Observer, Search, plan::Pricer};
use crate::exact::range::Range;
use crate::model::Model;
use rug::{Integer, Rational};
use std::time::{Duration, Instant};

const SLICES: usize = 64;
/// Shorter searches are not worth pricing.
const QUIET: Duration = Duration::from_millis(200);

pub struct Meter<'a> {
    observer: Option<&'a Observer>,
    search: &'a Search,
    models: &'a [Model],
    range: &'a Range,
    started: Instant,
    /// The cost of each of the equal slices of the range.
    costs: Vec<f64>,
}

impl<'a> Meter<'a> {
    pub fn new(search: &'a Search, models: &'a [Model], range: &'a Range) -> Meter<'a> {
        Meter { observer: search.observer.as_ref(), search, models, range, started: Instant::now(), costs: Vec::new() }
    }

    /// Tells the observer that everything up to k is done, and at least the share `least`.
    pub fn reach(&mut self, k: &Integer, least: f64) {
        let Some(observer) = self.observer.filter(|_| self.started.elapsed() > QUIET) else { return };
        let Range { from, to } = self.range;
        if self.costs.is_empty() {
            let pricers: Vec<Pricer> = self.models.iter().map(|model| Pricer::new(model, self.search.engine)).collect();
            let edge = |i: usize| Integer::from(to - from) * i / SLICES + from;
            let cost =
                |slice: Range| pricers.iter().map(|pricer| pricer.price(&slice).1).sum::<f64>().clamp(1.0, 1e300);
            self.costs = (0..SLICES).map(|i| cost(Range { from: edge(i), to: edge(i + 1) })).collect();
        }
        let slices = Rational::from((Integer::from(k - from) * SLICES, self.range.len())).to_f64();
        let done: f64 = self.costs.iter().enumerate().map(|(i, cost)| cost * (slices - i as f64).clamp(0.0, 1.0)).sum();
        observer(least.max(done / self.costs.iter().sum::<f64>()));
    }
}
