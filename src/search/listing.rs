//! Writing a list of failures within limits, and saying how far it is complete.

pub use super::pipeline::Encoder;
use super::{
    Search, budget,
    failure::Count,
    pipeline::{Batch, Job},
};
use crate::error::{Error, Result};
use crate::model::Model;
use rug::Integer;
use std::{
    io::Write,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering},
};

/// What ends a listing before its range does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits<'a> {
    pub rows: Option<u64>,
    pub bytes: Option<u64>,
    pub interrupt: Option<&'a AtomicBool>,
}

/// Why a listing ended. Only the row limit can end one between two rows of the same k.
#[derive(Debug)]
pub enum Ending {
    Complete,
    RowLimit,
    SizeLimit,
    Interrupted,
    /// A formula has used up its evaluations.
    Budget(Error),
}

/// What was written.
#[derive(Debug)]
pub struct Listing {
    /// The rows written, for each model.
    pub counts: Vec<Count>,
    /// Every failure up to this k was written. It is below the range if nothing is complete.
    pub through: Integer,
    pub ending: Ending,
}

impl Search {
    /// Refuses a listing that could not be finished.
    #[doc(hidden)]
    pub fn check_listing(&self, models: &[Model], limits: &Limits) -> Result<()> {
        Job::new(self, models)?;
        match limits.rows {
            Some(_) => Ok(()),
            None => budget::shortfall(self, models).map_or(Ok(()), |shortfall| Err(shortfall.error)),
        }
    }

    /// Writes the encoded failures to `out`.
    #[doc(hidden)]
    pub fn list(
        &self,
        models: &[Model],
        encoder: &dyn Encoder,
        mut left: Limits,
        out: &mut dyn Write,
    ) -> Result<Listing> {
        let mut job = Job::new(self, models)?;
        (job.encoder, job.row_limit) = (Some(encoder), left.rows);
        let through = Integer::from(&self.range.from - 1);
        let mut listing = Listing { counts: vec![Count::default(); models.len()], through, ending: Ending::Complete };
        let mut written = Ok(());
        let run = job.run(|mut batch| {
            let ending = cut(&mut batch, &mut left, encoder);
            written = out.write_all(&batch.bytes);
            listing.through = batch.through;
            listing.counts.iter_mut().zip(batch.counts).for_each(|(total, count)| total.absorb(count));
            let interrupted =
                left.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed)) && listing.through < self.range.to;
            match ending.or(interrupted.then_some(Ending::Interrupted)) {
                Some(ending) => listing.ending = ending,
                None if written.is_ok() => return ControlFlow::Continue(()),
                None => {}
            }
            ControlFlow::Break(())
        });
        written.and_then(|()| out.flush()).map_err(Error::io("cannot write the rows"))?;
        if let Err(error) = run {
            listing.ending = Ending::Budget(error);
        }
        Ok(listing)
    }
}

/// Charges a batch to the limits, and shortens it if it passes one.
fn cut(batch: &mut Batch, left: &mut Limits, encoder: &dyn Encoder) -> Option<Ending> {
    let mut ending = None;
    if let Some(rows) = left.rows.filter(|&rows| rows < batch.rows.len() as u64) {
        batch.through = batch.rows.k(rows as usize) - 1;
        batch.rows.truncate(rows as usize);
        rebuild(batch, encoder);
        ending = Some(Ending::RowLimit);
    }
    if let Some(bytes) = left.bytes.filter(|&bytes| bytes < batch.bytes.len() as u64) {
        let fitting = batch.bytes[..bytes as usize].split(|&byte| byte == b'\n').count() - 1;
        batch.through = batch.rows.k(fitting) - 1;
        batch.rows.keep_through(&batch.through);
        rebuild(batch, encoder);
        ending = Some(Ending::SizeLimit);
    }
    left.rows = left.rows.map(|rows| rows - batch.rows.len() as u64);
    left.bytes = left.bytes.map(|bytes| bytes - batch.bytes.len() as u64);
    ending
}

fn rebuild(batch: &mut Batch, encoder: &dyn Encoder) {
    batch.bytes.clear();
    encoder.encode(&batch.rows, &mut batch.bytes);
    let tallies = batch.rows.tally(batch.counts.len());
    for (count, tally) in batch.counts.iter_mut().zip(tallies) {
        *count = Count { method: count.method.clone(), ..tally };
    }
}
