//! Batches, which hold all the failures of a stretch of k, in a stream for each model.

use super::{rows::Rows, text::Text};
use crate::exact::range::Range;
use crate::search::failure::{Count, Failure};
use itertools::Itertools;
use rug::Integer;

/// Turns rows into lines. Workers call it in parallel.
pub trait Encoder: Sync {
    /// Adds a line for each of a model's rows.
    fn encode(&self, model: usize, rows: &Rows, text: &mut Text);

    /// A size that no line is under, for a model's row with this k and exact value.
    fn least_bytes(&self, model: usize, k: &Integer, exact: &Integer, undefined: bool) -> usize;
}

/// One model's part of a batch.
#[derive(Default)]
pub struct Stream {
    pub rows: Rows,
    pub count: Count,
    pub evaluations: u64,
}

/// The failures of a stretch of k, as numbers and as text. A batch is used again and again, so its memory stays in the
/// cache.
#[derive(Default)]
pub struct Batch {
    pub from: Integer,
    pub through: Integer,
    pub streams: Vec<Stream>,
    pub text: Text,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.streams.iter().map(|stream| stream.rows.len()).sum()
    }

    /// The failures of all models, by ascending k and then by model.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        let of_models = self.streams.iter().enumerate().map(|(model, stream)| {
            let rows = stream.rows.failures();
            rows.map(move |failure| Failure { model, ..failure })
        });
        of_models.kmerge_by(|a: &Failure, b: &Failure| (&a.k, a.model) < (&b.k, b.model))
    }

    pub fn encode(&mut self, encoder: &dyn Encoder) {
        let range = Range {
            from: self.from.clone(),
            to: self.through.clone(),
        };
        self.text.fill(&range, self.streams.len(), |model, text| {
            encoder.encode(model, &self.streams[model].rows, text);
        });
    }

    /// Drops the row of this k and this model, and all that come after it. The text must then be written again.
    pub fn drop_from(&mut self, k: &Integer, model: usize) {
        for (place, stream) in self.streams.iter_mut().enumerate() {
            let last = k.clone() - u32::from(place >= model);
            stream.rows.keep_through(&last);
            stream.count = stream.rows.count(stream.count.method.clone());
        }
    }
}
