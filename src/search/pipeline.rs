//! Running spans on threads, and handing their rows on in order, in bounded memory.
//!
//! A worker takes the next span, queues a channel for it, and sends the span's batches down that
//! channel. The caller reads the channels in the order of the queue. Both are bounded, so a slow
//! reader stops the workers, and dropping them ends the run.

use super::{
    Search, budget,
    failure::{Count, Method, Rows},
    hunt::{Hunter, hunt},
    plan::{Plan, Planner, Pricer, Span},
    progress::Meter,
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::model::Model;
use rug::Integer;
use std::{
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

/// The expected bytes of one span, and of all spans in flight together.
const SPAN_BYTES: f64 = 1e6;
const BYTES_IN_FLIGHT: f64 = 8e6;
/// A span holds about this many rows when the caller wants only the first few.
const EARLY_ROWS: f64 = 64.0;

/// Turns rows into bytes. Workers call it in parallel.
pub trait Encoder: Sync {
    /// Appends the rows to `out`, one line each.
    fn encode(&self, rows: &Rows, out: &mut Vec<u8>);

    /// A size that no line is under, for a model's row with this k and exact value or larger ones.
    fn least_bytes(&self, model: usize, k: &Integer, exact: &Integer, undefined: bool) -> usize;
}

/// All the failures of a stretch of k.
pub struct Batch {
    pub through: Integer,
    pub rows: Rows,
    pub bytes: Vec<u8>,
    /// One for each model.
    pub counts: Vec<Count>,
}

pub struct Job<'a> {
    search: &'a Search,
    models: &'a [Model],
    pub encoder: Option<&'a dyn Encoder>,
    /// The number of rows after which the caller will stop, for the progress meter.
    pub row_limit: Option<u64>,
    threads: usize,
    stops_early: bool,
}

impl<'a> Job<'a> {
    pub fn new(search: &'a Search, models: &'a [Model]) -> Result<Job<'a>> {
        models.iter().try_for_each(|model| model.admit(&search.range.to))?;
        Ok(Job { search, models, encoder: None, row_limit: None, threads: search.threads, stops_early: false })
    }

    /// Works in small steps, and does not look ahead.
    pub fn expect_to_stop_early(&mut self) {
        (self.threads, self.stops_early) = (1, true);
    }

    /// Gives `each` the batches in order until it breaks.
    ///
    /// Fails if it gets to the end of a formula's budget before the end of the range.
    pub fn run(&self, mut each: impl FnMut(Batch) -> ControlFlow<()>) -> Result<ControlFlow<()>> {
        let shortfall = budget::shortfall(self.search, self.models);
        let range = shortfall.as_ref().map_or(&self.search.range, |shortfall| &shortfall.affordable);
        let mut meter = Meter::new(self.search, self.models, range);
        let mut rows = 0;
        let flow = self.run_range(range, &mut |batch| {
            rows += batch.rows.len();
            meter.reach(&batch.through, self.row_limit.map_or(0.0, |limit| rows as f64 / limit as f64));
            each(batch)
        });
        match shortfall {
            Some(shortfall) if flow.is_continue() => Err(shortfall.error),
            _ => Ok(flow),
        }
    }

    fn run_range(&self, range: &Range, each: &mut dyn FnMut(Batch) -> ControlFlow<()>) -> ControlFlow<()> {
        let Some(model) = self.models.first() else { return ControlFlow::Continue(()) };
        let pricer = Pricer::new(model, self.search.engine);
        let in_flight = 2 * self.threads;
        let target = if self.stops_early {
            EARLY_ROWS * pricer.row_bytes(range)
        } else {
            SPAN_BYTES.min(BYTES_IN_FLIGHT / in_flight as f64)
        };
        let mut planner = Planner::new(self.models, self.search.engine, range.clone(), target);
        let hunters: Vec<Hunter> =
            self.models.iter().enumerate().map(|(index, model)| Hunter::new(model, index, &range.to)).collect();
        let work = |span: Span, send: &mut dyn FnMut(Batch) -> ControlFlow<()>| {
            let cap = (1.5 * target / pricer.row_bytes(&span.range)) as usize + 2;
            let mut rest = Some(span.range);
            while let Some(range) = rest {
                let (rows, through) = hunt(&hunters, &span.plans, &range, cap);
                rest = range.after(&through);
                send(self.batch(rows, Range { from: range.from, to: through }, &span.plans))?;
            }
            ControlFlow::Continue(())
        };
        if self.threads == 1 {
            return planner.try_for_each(|span| work(span, each));
        }
        let (queue, queued) = mpsc::sync_channel(in_flight);
        let planner = Mutex::new(planner);
        thread::scope(|scope| {
            for queue in std::iter::repeat_n(queue, self.threads) {
                let (planner, work) = (&planner, &work);
                let take = move || {
                    // The lock is held until the channel is queued, which keeps the order.
                    let mut planner = planner.lock().ok()?;
                    let (span, (sender, receiver)) = (planner.next()?, mpsc::sync_channel(1));
                    queue.send(receiver).ok().map(|()| (span, sender))
                };
                scope.spawn(move || {
                    std::iter::from_fn(take).try_for_each(|(span, sender)| {
                        work(span, &mut |batch| {
                            sender.send(batch).map_or(ControlFlow::Break(()), ControlFlow::Continue)
                        })
                    })
                });
            }
            queued.into_iter().flatten().try_for_each(each)
        })
    }

    fn batch(&self, rows: Rows, range: Range, plans: &[Plan]) -> Batch {
        let mut counts = rows.tally(self.models.len());
        for (count, plan) in counts.iter_mut().zip(plans) {
            count.method = match *plan {
                Plan::Skip | Plan::Sieve(_) => Method { sieve: true, ..Method::default() },
                Plan::Visit { unbounded } => Method {
                    exhaustive: true,
                    unbounded: range.len().to_u64_wrapping() * u64::from(unbounded),
                    ..Method::default()
                },
            };
        }
        let mut bytes = Vec::new();
        if let Some(encoder) = self.encoder {
            encoder.encode(&rows, &mut bytes);
        }
        Batch { through: range.to, rows, bytes, counts }
    }
}
