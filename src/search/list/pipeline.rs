//! Running spans on threads, and handing their rows on in order, in bounded memory.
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
use crate::error::{Error, Result};
use crate::exact::range::Range;
use crate::model::Model;
use crate::search::{Engine, Search};
use rug::Integer;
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

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Finished,
    ByCaller,
    /// The model at this place has used up its evaluations. All up to this k was handed on.
    Budget(usize, Integer),
}

pub struct Job<'a> {
    search: &'a Search,
    models: &'a [Model],
    pub encoder: Option<&'a dyn Encoder>,
    /// The number of rows after which the caller will stop, for the progress meter.
    pub row_limit: Option<u64>,
    /// The evaluations that each model gets if it needs a budget.
    pub budget: Option<u64>,
    stops_early: bool,
}

type Each<'a> = &'a mut dyn FnMut(&mut Batch) -> ControlFlow<()>;

impl<'a> Job<'a> {
    pub fn new(search: &'a Search, models: &'a [Model]) -> Result<Job<'a>> {
        models
            .iter()
            .try_for_each(|model| model.admit(&search.range))?;
        let budget = (search.engine != Engine::Exhaustive).then_some(search.budget);
        Ok(Job {
            search,
            models,
            encoder: None,
            row_limit: None,
            budget,
            stops_early: false,
        })
    }

    /// Makes the job work in small steps on one thread, since the caller wants only the first few failures.
    pub fn expect_to_stop_early(&mut self) {
        self.stops_early = true;
    }

    /// Gives `each` the batches in order until it breaks. Fails only if the watcher cancels.
    pub fn run(&self, mut each: impl FnMut(&mut Batch) -> ControlFlow<()>) -> Result<Stop> {
        let range = &self.search.range;
        let parts = range.split(self.models.iter().flat_map(|model| model.target().seams()));
        let pricers: Vec<Pricer> = self
            .models
            .iter()
            .map(|model| Pricer::new(model, self.search))
            .collect();
        let mut meter = Meter::new(self.search, &pricers, &parts);
        let mut rows = 0;
        let mut spent = vec![0; self.models.len()];
        let mut stop = Ok(Stop::Finished);
        let mut take = |batch: &mut Batch| {
            rows += batch.len();
            spent
                .iter_mut()
                .zip(&batch.streams)
                .for_each(|(spent, stream)| *spent += stream.evaluations);
            let (place, used) = self.most_used(&spent);
            let share = self
                .row_limit
                .map_or(0.0, |limit| rows as f64 / limit as f64)
                .max(used);
            stop = match each(batch) {
                ControlFlow::Break(()) => Ok(Stop::ByCaller),
                _ if batch.through == range.to => return ControlFlow::Continue(()),
                _ if meter.reach(&batch.through, share).is_break() => Err(Error::Interrupted),
                _ if used >= 1.0 => Ok(Stop::Budget(place, batch.through.clone())),
                _ => return ControlFlow::Continue(()),
            };
            ControlFlow::Break(())
        };
        if !self.models.is_empty() {
            let _ = parts
                .iter()
                .try_for_each(|part| self.run_part(&pricers, part, &mut take));
        }
        stop
    }

    /// The model that has used the largest share of its budget, and that share.
    fn most_used(&self, spent: &[u64]) -> (usize, f64) {
        let budgeted = |place: &usize| !self.models[*place].arithmetic.is_always_linear();
        let place = (0..spent.len())
            .filter(budgeted)
            .max_by_key(|&place| spent[place]);
        place.zip(self.budget).map_or((0, 0.0), |(place, budget)| {
            (place, spent[place] as f64 / budget as f64)
        })
    }

    fn run_part(&self, pricers: &[Pricer], range: &Range, each: Each) -> ControlFlow<()> {
        let threads = if self.stops_early {
            1
        } else {
            self.search.threads
        };
        let row_bytes = |range: &Range| {
            pricers
                .iter()
                .map(|pricer| pricer.row_bytes(range))
                .fold(0.0, f64::max)
        };
        let aim = match self.stops_early {
            true => EARLY_ROWS * row_bytes(range),
            false => {
                (SPAN_BYTES * pricers.len() as f64).min(BYTES_IN_FLIGHT / (AHEAD * threads) as f64)
            }
        };
        let mut planner = Planner::new(pricers.to_vec(), range.clone(), aim);
        // Fills the batch from the front of a span, and gives what is left of the span.
        let work = |span: Span, batch: &mut Batch| {
            let cap = (1.5 * aim / row_bytes(&span.range)) as usize + 2;
            hunt(pricers, &span.plans, &span.range, cap, batch);
            if let Some(encoder) = self.encoder {
                batch.encode(encoder);
            }
            span.range.after(&batch.through).map(|range| Span {
                range,
                plans: span.plans,
            })
        };
        if threads > 1 {
            return in_order(planner, threads, &work, each);
        }
        let mut batch = Batch::default();
        let mut rest = None;
        while let Some(span) = rest.or_else(|| planner.next()) {
            rest = work(span, &mut batch);
            each(&mut batch)?;
        }
        ControlFlow::Continue(())
    }
}

/// A batch on its way to the caller.
struct Delivery {
    batch: Batch,
    /// Who gets it back: the caller is 0.
    worker: usize,
    /// What is left of a span that the caller began.
    rest: Option<Span>,
}

/// The batches that have come back to one thread.
struct Spares {
    returned: mpsc::Receiver<Batch>,
    stack: Vec<Batch>,
}

impl Spares {
    /// The one that came back last is the likeliest to be in the cache still.
    fn take(&mut self) -> Batch {
        self.stack.extend(self.returned.try_iter());
        self.stack.pop().unwrap_or_default()
    }
}

fn in_order(
    mut planner: Planner,
    threads: usize,
    work: &(impl Fn(Span, &mut Batch) -> Option<Span> + Sync),
    each: Each,
) -> ControlFlow<()> {
    let (queue, queued) = mpsc::channel::<(Span, mpsc::SyncSender<Delivery>)>();
    let queued = &Mutex::new(queued);
    let ends = (0..threads).map(|_| mpsc::channel::<Batch>());
    let (returns, mut spares): (Vec<_>, Vec<_>) = ends
        .map(|(sender, returned)| {
            (
                sender,
                Spares {
                    returned,
                    stack: Vec::new(),
                },
            )
        })
        .unzip();
    let mut own_spare = spares.remove(0);
    thread::scope(move |scope| {
        for (mut spare, worker) in spares.into_iter().zip(1..) {
            scope.spawn(move || -> Option<()> {
                loop {
                    let (span, sender) = queued.lock().ok()?.recv().ok()?;
                    let mut rest = Some(span);
                    while let Some(span) = rest {
                        let mut batch = spare.take();
                        rest = work(span, &mut batch);
                        sender
                            .send(Delivery {
                                batch,
                                worker,
                                rest: None,
                            })
                            .ok()?;
                    }
                }
            });
        }
        // One batch at most, since the caller cannot wait for itself to make room.
        let mut lend_a_hand = || {
            let (span, sender) = queued.try_lock().ok()?.try_recv().ok()?;
            let mut batch = own_spare.take();
            let rest = work(span, &mut batch);
            sender
                .send(Delivery {
                    batch,
                    worker: 0,
                    rest,
                })
                .ok()
        };
        let mut channels = VecDeque::new();
        loop {
            for span in planner.by_ref().take(AHEAD * threads - channels.len()) {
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
            let Ok(Delivery {
                mut batch,
                worker,
                mut rest,
            }) = delivery
            else {
                channels.pop_front();
                continue;
            };
            each(&mut batch)?;
            while let Some(span) = rest {
                rest = work(span, &mut batch);
                each(&mut batch)?;
            }
            // A helper that has finished needs none.
            let _ = returns[worker].send(batch);
        }
    })
}
