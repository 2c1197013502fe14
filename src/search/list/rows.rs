//! One model's failures in a stretch of k, in the form that is quickest to find and to write.

use super::trail::Trail;
use crate::model::word::Word;
use crate::search::failure::{Count, Failure, Method};
use rug::Integer;

/// A failure in machine words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<W> {
    pub k: W,
    pub exact: W,
    /// The value, or [`Word::UNDEFINED`].
    pub computed: W,
}

impl<W: Word> Row<W> {
    pub fn failure(&self) -> Failure {
        Failure {
            k: self.k.into(),
            model: 0,
            exact: self.exact.into(),
            computed: (self.computed != W::UNDEFINED).then(|| self.computed.into()),
        }
    }
}

/// One model's failures by ascending k, in the narrowest numbers that hold them.
#[derive(Debug)]
pub enum Rows {
    Narrow(Vec<Row<i64>>),
    Wide(Vec<Row<i128>>),
    Big(Vec<Failure>),
    Trail(Box<Trail>),
}

impl Default for Rows {
    fn default() -> Rows {
        Rows::Narrow(Vec::new())
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        match self {
            Rows::Narrow(rows) => rows.len(),
            Rows::Wide(rows) => rows.len(),
            Rows::Big(rows) => rows.len(),
            Rows::Trail(trail) => trail.len(),
        }
    }

    /// Iterates over the failures, as those of model 0.
    pub fn failures(&self) -> Box<dyn Iterator<Item = Failure> + '_> {
        match self {
            Rows::Narrow(rows) => Box::new(rows.iter().map(Row::failure)),
            Rows::Wide(rows) => Box::new(rows.iter().map(Row::failure)),
            Rows::Big(rows) => Box::new(rows.iter().cloned()),
            Rows::Trail(trail) => Box::new(trail.failures()),
        }
    }

    /// Drops the rows above the k `last`.
    pub(super) fn keep_through(&mut self, last: &Integer) {
        match self {
            Rows::Narrow(rows) => rows.truncate(rows.partition_point(|row| row.k <= *last)),
            Rows::Wide(rows) => rows.truncate(rows.partition_point(|row| row.k <= *last)),
            Rows::Big(rows) => rows.truncate(rows.partition_point(|row| row.k <= *last)),
            Rows::Trail(trail) => trail.keep_through(last),
        }
    }

    /// Counts the rows by their kind.
    pub(super) fn count(&self, method: Method) -> Count {
        // An undefined value compares as less than the exact one, both as a mark in a word and as `None`.
        let (below, undefined) = match self {
            Rows::Narrow(rows) => below_and_undefined(rows),
            Rows::Wide(rows) => below_and_undefined(rows),
            Rows::Big(rows) => (
                rows.iter()
                    .filter(|row| row.computed.as_ref() < Some(&row.exact))
                    .count(),
                rows.iter().filter(|row| row.computed.is_none()).count(),
            ),
            Rows::Trail(trail) => (trail.too_low(), 0),
        };
        Count {
            too_high: (self.len() - below).into(),
            too_low: (below - undefined).into(),
            undefined: undefined.into(),
            first_k: self.failures().next().map(|failure| failure.k),
            method,
        }
    }
}

fn below_and_undefined<W: Word>(rows: &[Row<W>]) -> (usize, usize) {
    rows.iter().fold((0, 0), |(below, undefined), row| {
        (
            below + usize::from(row.computed < row.exact),
            undefined + usize::from(row.computed == W::UNDEFINED),
        )
    })
}
