//! Batches, which hold all the failures of a stretch of k, in a stream for each model.

use super::{rows::Rows, text::Text};
use crate::exact::range::Range;
use crate::search::failure::{Count, Failure, Method};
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

impl Stream {
    pub fn recount(&mut self, method: Method) {
        self.count = Count {
            method,
            ..self.rows.count()
        };
    }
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
    pub fn failures(&self) -> Vec<Failure> {
        let mut all = Vec::new();
        for (model, stream) in self.streams.iter().enumerate() {
            all.extend(
                stream
                    .rows
                    .failures(0)
                    .map(|failure| Failure { model, ..failure }),
            );
        }
        all.sort_by(|a, b| a.k.cmp(&b.k));
        all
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

    /// Keeps the first lines of its text, or with `whole_k` only those of the k that they complete. Gives the
    /// last such k.
    pub fn keep(&mut self, lines: usize, whole_k: bool, encoder: &dyn Encoder) -> Integer {
        let mut kept = vec![0; self.streams.len()];
        self.text
            .order()
            .take(lines)
            .for_each(|(model, _)| kept[model] += 1);
        let dropped = self
            .streams
            .iter()
            .zip(&kept)
            .filter_map(|(stream, kept)| stream.rows.k(*kept));
        let complete = dropped.min().map_or(self.through.clone(), |k| k - 1);
        for (stream, kept) in self.streams.iter_mut().zip(kept) {
            stream.rows.truncate(kept);
            if whole_k {
                stream.rows.keep_through(&complete);
            }
            stream.recount(stream.count.method.clone());
        }
        self.encode(encoder);
        complete
    }
}
