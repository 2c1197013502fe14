//! Searches spans on several threads, and hands their rows on in order, in bounded memory.
//!
//! The caller plans a few spans ahead, each with a channel for its batches, and reads those channels
//! in order. Helpers take the spans from a queue, and so does the caller when it would have to wait.
//! Every batch goes back to its thread for another span. All is bounded, so a slow reader stops the
//! helpers, and dropping the channels ends the run.

use super::{
    batch::{Batch, Encoder},
    hunt::hunt,
    plan::{Planner, Pricer, Span},
    progress::Meter,
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::model::Model;
use crate::search::Search;
use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

/// The expected bytes of a span for each model, which must set out anew in each, and of all spans in flight together.
const SPAN_BYTES: f64 = 2e6;
const BYTES_IN_FLIGHT: f64 = 12e6;
/// How many spans are in flight for each thread.
const AHEAD: usize = 3;
/// A span holds about this many rows when the caller wants only the first few.
const EARLY_ROWS: f64 = 64.0;

/// The options of one run of a search.
#[derive(Clone, Copy, Default)]
pub struct Job<'a> {
    pub encoder: Option<&'a dyn Encoder>,
    /// The number of rows after which the caller will stop, for the progress meter.
    pub row_limit: Option<u64>,
    /// Whether the caller has already made sure that the range is within the budget.
    pub ignores_budget: bool,
    /// Whether to work in small steps on one thread, since the caller wants only the first few failures.
    pub stops_early: bool,
}

/// Takes each batch. It breaks with the result of the whole run.
type Each<'a> = &'a mut dyn FnMut(&mut Batch) -> ControlFlow<Result<()>>;

impl Search {
    /// Gives `each` the batches in order until it breaks. The errors are those of [`Search::scan`].
    pub(in crate::search) fn run(
        &self,
        models: &[Model],
        job: Job,
        mut each: impl FnMut(&mut Batch) -> ControlFlow<()>,
    ) -> Result<()> {
        self.admit(models)?;
        if models.is_empty() {
            return Ok(());
        }
        let seams = models.iter().flat_map(|model| model.target().seams());
        let parts = self.range.split(seams);
        let pricers: Vec<Pricer> = models.iter().map(|it| Pricer::new(it, self)).collect();
        let mut meter = Meter::new(self, job, &pricers, &parts);
        let mut take = |batch: &mut Batch| {
            if each(batch).is_break() || batch.through == self.range.to {
                return ControlFlow::Break(Ok(()));
            }
            match meter.record(batch) {
                Ok(()) => ControlFlow::Continue(()),
                error => ControlFlow::Break(error),
            }
        };
        parts
            .iter()
            .try_for_each(|part| self.run_part(job, &pricers, part, &mut take))
            .break_value()
            .expect("the last batch ends the range")
    }

    fn run_part(
        &self,
        job: Job,
        pricers: &[Pricer],
        range: &Range,
        each: Each,
    ) -> ControlFlow<Result<()>> {
        let row_bytes = |range: &Range| {
            let of_models = pricers.iter().map(|pricer| pricer.row_bytes(range));
            of_models.fold(0.0, f64::max)
        };
        let (threads, aim) = if job.stops_early {
            (1, EARLY_ROWS * row_bytes(range))
        } else {
            let most = BYTES_IN_FLIGHT / (AHEAD * self.threads) as f64;
            (self.threads, most.min(SPAN_BYTES * pricers.len() as f64))
        };
        let planner = Planner::new(pricers.to_vec(), range.clone(), aim);
        let work = |span: Span, batch: &mut Batch| {
            let cap = (1.5 * aim / row_bytes(&span.range)) as usize + 2;
            hunt(pricers, &span.plans, &span.range, cap, batch);
            if let Some(encoder) = job.encoder {
                batch.encode(encoder);
            }
            span.after(&batch.through)
        };
        in_order(planner, threads, &work, each)
    }
}

/// A batch on its way to the caller.
struct Delivery {
    batch: Batch,
    /// The thread that gets the batch back. The caller is 0.
    worker: usize,
    /// What is left of the span, for the caller to search.
    rest: Option<Span>,
}

/// Searches all spans. `work` fills a batch from the front of a span, and gives what is left of the span.
fn in_order(
    mut planner: Planner,
    threads: usize,
    work: &(impl Fn(Span, &mut Batch) -> Option<Span> + Sync),
    each: Each,
) -> ControlFlow<Result<()>> {
    let (queue, queued) = mpsc::channel::<(Span, mpsc::SyncSender<Delivery>)>();
    let queued = &Mutex::new(queued);
    // Each thread has a stack of batches, since the one that came back last is the likeliest to be in its cache still.
    let stacks: Vec<Mutex<Vec<Batch>>> = (0..threads).map(|_| Mutex::default()).collect();
    let spares = &|worker: usize| stacks[worker].lock().expect("no holder panics");
    let fill = &|span: Span, worker: usize| {
        let mut batch = spares(worker).pop().unwrap_or_default();
        Delivery {
            rest: work(span, &mut batch),
            batch,
            worker,
        }
    };
    let help = &|worker: usize| -> Option<()> {
        loop {
            let (span, sender) = queued.lock().ok()?.recv().ok()?;
            let mut rest = Some(span);
            while let Some(span) = rest {
                let mut delivery = fill(span, worker);
                rest = delivery.rest.take();
                sender.send(delivery).ok()?;
            }
        }
    };
    // The caller fills one batch at most, since it cannot wait for itself to make room.
    let lend_a_hand = || {
        let (span, sender) = queued.try_lock().ok()?.try_recv().ok()?;
        sender.send(fill(span, 0)).ok()
    };
    let in_flight = if threads == 1 { 1 } else { AHEAD * threads };
    thread::scope(move |scope| {
        for worker in 1..threads {
            scope.spawn(move || help(worker));
        }
        let mut channels = VecDeque::new();
        loop {
            for span in planner.by_ref().take(in_flight - channels.len()) {
                let (sender, receiver) = mpsc::sync_channel(1);
                queue
                    .send((span, sender))
                    .expect("the queue outlives the run");
                channels.push_back(receiver);
            }
            let Some(channel) = channels.front() else {
                return ControlFlow::Continue(());
            };
            let delivery = match channel.try_recv() {
                Err(mpsc::TryRecvError::Empty) if lend_a_hand().is_some() => continue,
                ready => ready.or_else(|_| channel.recv()),
            };
            let Ok(mut delivery) = delivery else {
                channels.pop_front();
                continue;
            };
            each(&mut delivery.batch)?;
            while let Some(span) = delivery.rest {
                delivery.rest = work(span, &mut delivery.batch);
                each(&mut delivery.batch)?;
            }
            spares(delivery.worker).push(delivery.batch);
        }
    })
}
