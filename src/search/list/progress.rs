//! Keeps track of a running search: it charges the budgets of the formulas, and tells the watcher which share is done.

use super::{
    batch::Batch,
    pipeline::Job,
    plan::{Pricer, total_cost},
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::search::Search;
use rug::Integer;
use std::time::{Duration, Instant};

/// The searched part of the range is priced again after this time, so short searches never pay for that.
const PRICING_INTERVAL: Duration = Duration::from_millis(200);

pub struct Meter<'a> {
    search: &'a Search,
    job: Job<'a>,
    pricers: &'a [Pricer<'a>],
    /// The range, split at the seams of all models.
    parts: &'a [Range],
    rows: usize,
    /// The evaluations that each model has used.
    spent: Vec<f64>,
    /// The share of the work that is done. It never falls.
    done: f64,
    last_priced: Instant,
}

impl<'a> Meter<'a> {
    pub fn new(
        search: &'a Search,
        job: Job<'a>,
        pricers: &'a [Pricer<'a>],
        parts: &'a [Range],
    ) -> Meter<'a> {
        Meter {
            search,
            job,
            pricers,
            parts,
            rows: 0,
            spent: vec![0.0; pricers.len()],
            done: 0.0,
            last_priced: Instant::now(),
        }
    }

    /// Accounts for a batch that is not the last. Fails if a budget is used up, or if the watcher cancels.
    pub fn record(&mut self, batch: &Batch) -> Result<()> {
        let search = self.search;
        self.rows += batch.len();
        if let Some(limit) = self.job.row_limit {
            self.done = self.done.max(self.rows as f64 / limit as f64);
        }
        let is_proof = batch.streams.iter().all(|stream| stream.evaluations == 0);
        for (place, Pricer { model, .. }) in self.pricers.iter().enumerate() {
            if self.job.ignores_budget || !search.has_budget(model) {
                continue;
            }
            let spent = &mut self.spent[place];
            *spent += if is_proof {
                search.proof_cost()
            } else {
                batch.streams[place].evaluations as f64
            };
            if *spent >= search.budget as f64 {
                return Err(search.over_budget(model, &batch.through));
            }
            self.done = self.done.max(*spent / search.budget as f64);
        }
        if search.watcher.is_some() && self.last_priced.elapsed() > PRICING_INTERVAL {
            let share = self.cost_through(&batch.through) / self.cost_through(&search.range.to);
            self.done = self.done.max(share);
            self.last_priced = Instant::now();
        }
        search.report(self.done.min(1.0))
    }

    /// What the search costs up to k. Failures grow denser with |k|, so that is not in proportion to the number of k.
    fn cost_through(&self, k: &Integer) -> f64 {
        let parts = self.parts.iter().filter_map(|part| part.through(k));
        let cost: f64 = parts.map(|part| total_cost(self.pricers, &part)).sum();
        cost.clamp(1.0, 1e300)
    }
}
