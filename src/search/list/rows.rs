//! One model's failures in a stretch of k, in the form that is quickest to find and to write.

use super::trail::Trail;
use crate::model::word::Word;
use crate::search::failure::{Count, Failure};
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

    /// The failures from this place on, as those of model 0.
    pub fn failures(&self, first: usize) -> Box<dyn Iterator<Item = Failure> + '_> {
        match self {
            Rows::Narrow(rows) => Box::new(rows[first..].iter().map(Row::failure)),
            Rows::Wide(rows) => Box::new(rows[first..].iter().map(Row::failure)),
            Rows::Big(rows) => Box::new(rows[first..].iter().cloned()),
            Rows::Trail(trail) => Box::new(trail.failures(first)),
        }
    }

    /// The k at this place, which may be the end.
    pub(super) fn k(&self, place: usize) -> Option<Integer> {
        self.failures(place).next().map(|failure| failure.k)
    }

    pub(super) fn truncate(&mut self, len: usize) {
        match self {
            Rows::Narrow(rows) => rows.truncate(len),
            Rows::Wide(rows) => rows.truncate(len),
            Rows::Big(rows) => rows.truncate(len),
            Rows::Trail(trail) => trail.truncate(len),
        }
    }

    /// Drops the rows above k.
    pub(super) fn keep_through(&mut self, last: &Integer) {
        let mut kept = 0;
        let mut dropped = self.len();
        while kept < dropped {
            let middle = kept.midpoint(dropped);
            if self.k(middle).is_some_and(|k| k <= *last) {
                kept = middle + 1;
            } else {
                dropped = middle;
            }
        }
        self.truncate(kept);
    }

    /// Counts the rows by their kind. The count's method is left empty.
    pub(super) fn count(&self) -> Count {
        // No value is less than any value, both as a mark and as `None`.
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
            first_k: self.k(0),
            ..Count::default()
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
