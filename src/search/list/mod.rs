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

use super::{
    Search,
    failure::{Count, Failure},
};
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

impl Quota {
    /// Takes so many rows and bytes from the quota. If that would pass a limit, it takes nothing and names the limit.
    fn spend(&mut self, rows: usize, bytes: usize) -> Result<(), Ending> {
        let less = |left: Option<u64>, amount: usize, limit: Ending| {
            left.map(|left| left.checked_sub(amount as u64).ok_or(limit))
                .transpose()
        };
        *self = Quota {
            rows: less(self.rows, rows, Ending::RowLimit)?,
            bytes: less(self.bytes, bytes, Ending::SizeLimit)?,
        };
        Ok(())
    }

    /// Charges a batch to the quota. If it does not fit, gives the first row that does not, and the limit that it passes.
    fn charge(&mut self, batch: &Batch) -> Option<(Failure, Ending)> {
        self.spend(batch.len(), batch.text.len()).err()?;
        let mut places = vec![0; batch.streams.len()];
        batch.failures().find_map(|row| {
            let bytes = batch.text.line_len(row.model, places[row.model]);
            places[row.model] += 1;
            Some((row, self.spend(1, bytes).err()?))
        })
    }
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
        // With a row limit, it may well end in time.
        if quota.rows.is_none()
            && let Some((model, range)) = self.shortest_listable(models)
        {
            return Err(self.over_budget(model, &range.to));
        }
        Ok(())
    }

    /// Writes the encoded failures to `out`, once [`Search::check_listing`] has passed them.
    pub(crate) fn list(
        &self,
        models: &[Model],
        encoder: &dyn Encoder,
        mut quota: Quota,
        out: &mut dyn Write,
    ) -> Result<Listing> {
        let job = Job {
            encoder: Some(encoder),
            row_limit: quota.rows,
            ignores_budget: quota.rows.is_none(),
            stops_early: false,
        };
        let mut listing = Listing {
            counts: vec![Count::default(); models.len()],
            through: Integer::from(&self.range.from - 1),
            ending: Ending::Complete,
        };
        let mut written = Ok(());
        // The row limit may leave so many of the first models complete for one k more than the others.
        let mut models_ahead = 0;
        let outcome = self.run(models, job, |batch| {
            if let Some((next, limit)) = quota.charge(batch) {
                if matches!(limit, Ending::RowLimit) {
                    models_ahead = next.model;
                }
                listing.ending = limit;
                listing.through = next.k.clone() - 1;
                batch.drop_from(&next.k, models_ahead);
                batch.encode(encoder);
            } else {
                listing.through.clone_from(&batch.through);
            }
            written = batch
                .text
                .pieces()
                .try_for_each(|piece| out.write_all(piece));
            for (total, stream) in listing.counts.iter_mut().zip(&batch.streams) {
                total.absorb(&stream.count);
            }
            match (&written, &listing.ending) {
                (Ok(()), Ending::Complete) => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
        written
            .and_then(|()| out.flush())
            .map_err(Error::io("cannot write the rows"))?;
        match outcome {
            Err(Error::Interrupted) => {
                listing.ending = Ending::Interrupted;
                return Ok(listing);
            }
            Err(error @ Error::Refused(_)) => listing.ending = Ending::Budget(error),
            other => other?,
        }
        for (place, (model, count)) in models.iter().zip(&mut listing.counts).enumerate() {
            let end = listing.through.clone() + u32::from(place < models_ahead);
            if let Some(range) = self.range.through(&end) {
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
