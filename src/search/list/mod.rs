//! Writes a list of failures within limits, says how far it is complete, and checks its count.

mod batch;
mod hunt;
pub mod pipeline;
mod plan;
mod progress;
pub mod rows;
mod screen;
pub mod size;
pub mod text;
pub mod trail;

use super::{Search, failure::Count};
use crate::error::{Error, Result};
use crate::model::Model;
use batch::Batch;
pub use batch::Encoder;
use pipeline::Job;
use rug::Integer;
use std::{io::Write, ops::ControlFlow};

/// The limits on rows and bytes that can end a listing before its range does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    pub rows: Option<u64>,
    pub bytes: Option<u64>,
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

/// A summary of what a listing wrote.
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
    pub(crate) fn check_listing(&self, models: &[Model], quota: &Quota) -> Result<()> {
        self.admit(models)?;
        let cut = if quota.rows.is_some() {
            None
        } else {
            self.shortest_listable(models)
        };
        cut.map_or(Ok(()), |(model, range)| {
            Err(self.over_budget(model, &range.to))
        })
    }

    /// Writes the encoded failures to `out`, once [`Search::check_listing`] has passed them.
    pub(crate) fn list(
        &self,
        models: &[Model],
        encoder: &dyn Encoder,
        quota: Quota,
        out: &mut dyn Write,
    ) -> Result<Listing> {
        let job = Job {
            encoder: Some(encoder),
            row_limit: quota.rows,
            ignores_budget: quota.rows.is_none(),
            stops_early: false,
        };
        let through = Integer::from(&self.range.from - 1);
        let mut listing = Listing {
            counts: vec![Count::default(); models.len()],
            through,
            ending: Ending::Complete,
        };
        let mut left = quota;
        let mut written = Ok(());
        // Whether each model has a row at the k after the last complete one.
        let mut overhangs = vec![false; models.len()];
        let outcome = self.run(models, job, |batch| {
            (listing.through, listing.ending) = cut(batch, &mut left, encoder);
            written = batch
                .text
                .pieces()
                .try_for_each(|piece| out.write_all(piece));
            for (total, stream) in listing.counts.iter_mut().zip(&batch.streams) {
                total.absorb(&stream.count);
            }
            if written.is_ok() && matches!(listing.ending, Ending::Complete) {
                return ControlFlow::Continue(());
            }
            for (overhangs, stream) in overhangs.iter_mut().zip(&batch.streams) {
                let last = stream.rows.k(stream.rows.len().saturating_sub(1));
                *overhangs = last.is_some_and(|k| k > listing.through);
            }
            ControlFlow::Break(())
        });
        written
            .and_then(|()| out.flush())
            .map_err(Error::io("cannot write the rows"))?;
        match outcome {
            Err(Error::Interrupted) => listing.ending = Ending::Interrupted,
            Err(error @ Error::Refused(_)) => listing.ending = Ending::Budget(error),
            other => other?,
        }
        for (place, (model, count)) in models.iter().zip(&mut listing.counts).enumerate() {
            let end = listing.through.clone() + u32::from(overhangs[place]);
            if let Some(range) = self
                .range
                .through(&end)
                .filter(|_| !matches!(listing.ending, Ending::Interrupted))
            {
                count.method.confirmed = self.confirm(model, &range, count)?;
            }
        }
        Ok(listing)
    }

    /// Counts failures by finding each one. Nothing is written, refused or confirmed.
    pub(crate) fn tally(&self, model: &Model) -> Result<Count> {
        let mut total = Count::default();
        let job = Job {
            ignores_budget: true,
            ..Job::default()
        };
        self.run(std::slice::from_ref(model), job, |batch| {
            total.absorb(&batch.streams[0].count);
            ControlFlow::Continue(())
        })?;
        Ok(total)
    }
}

/// Charges a batch to the quota, and shortens it if it passes that. Gives the k up to which it is complete.
fn cut(batch: &mut Batch, left: &mut Quota, encoder: &dyn Encoder) -> (Integer, Ending) {
    let mut outcome = (batch.through.clone(), Ending::Complete);
    if let Some(rows) = left.rows.filter(|&rows| rows < batch.len() as u64) {
        outcome = (batch.keep(rows as usize, false, encoder), Ending::RowLimit);
    }
    if let Some(bytes) = left.bytes.filter(|&bytes| bytes < batch.text.len() as u64) {
        let ends = batch.text.order().scan(0, |end, (_, len)| {
            *end += len as u64;
            Some(*end)
        });
        let fitting = ends.take_while(|end| *end <= bytes).count();
        outcome = (batch.keep(fitting, true, encoder), Ending::SizeLimit);
    }
    left.rows = left.rows.map(|rows| rows - batch.len() as u64);
    left.bytes = left.bytes.map(|bytes| bytes - batch.text.len() as u64);
    outcome
}
