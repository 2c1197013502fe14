//! The failures of a stretch of k, in the narrowest numbers that hold them.

use super::trail::Trail;
use crate::model::word::Word;
use crate::search::failure::{Count, Failure};
use rug::Integer;

/// A failure in machine words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<W> {
    pub k: W,
    pub model: usize,
    pub exact: W,
    /// The value, or [`Word::UNDEFINED`].
    pub computed: W,
}

impl<W: Word> From<&Row<W>> for Failure {
    fn from(
        &Row {
            k,
            model,
            exact,
            computed,
        }: &Row<W>,
    ) -> Failure {
        let computed = (computed != W::UNDEFINED).then(|| computed.into());
        Failure {
            k: k.into(),
            model,
            exact: exact.into(),
            computed,
        }
    }
}

/// Failures by ascending k, then by model. At most one of the four lists holds any.
#[derive(Debug, Default)]
pub struct Rows {
    pub narrow: Vec<Row<i64>>,
    pub wide: Vec<Row<i128>>,
    pub big: Vec<Failure>,
    /// Only in a search with one model.
    pub trail: Trail,
}

/// One model's failures in a short stretch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub failures: u64,
    /// With the undefined ones.
    pub not_too_high: u64,
    pub undefined: u64,
}

impl Tally {
    pub fn count(self, first_k: Option<Integer>) -> Count {
        Count {
            too_high: (self.failures - self.not_too_high).into(),
            too_low: (self.not_too_high - self.undefined).into(),
            undefined: self.undefined.into(),
            first_k,
            ..Count::default()
        }
    }

    fn of_words<W: Word>(rows: &[Row<W>]) -> Tally {
        // The mark is the least value, so one pass over the usual rows is enough.
        let not_too_high = rows.iter().filter(|row| row.computed < row.exact).count();
        let undefined = if not_too_high > 0 {
            rows.iter()
                .filter(|row| row.computed == W::UNDEFINED)
                .count()
        } else {
            0
        };
        Tally {
            failures: rows.len() as u64,
            not_too_high: not_too_high as u64,
            undefined: undefined as u64,
        }
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len() + self.big.len() + self.trail.len()
    }

    pub fn get(&self, index: usize) -> Failure {
        let in_words = self
            .narrow
            .get(index)
            .map(Failure::from)
            .or_else(|| self.wide.get(index).map(Failure::from));
        in_words
            .or_else(|| self.trail.get(index))
            .unwrap_or_else(|| self.big[index].clone())
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.narrow.truncate(len);
        self.wide.truncate(len);
        self.big.truncate(len);
        self.trail.truncate(len);
    }

    /// Drops the rows above k.
    pub(super) fn keep_through(&mut self, k: &Integer) {
        self.narrow
            .truncate(self.narrow.partition_point(|row| row.k <= *k));
        self.wide
            .truncate(self.wide.partition_point(|row| row.k <= *k));
        self.big
            .truncate(self.big.partition_point(|row| row.k <= *k));
        let kept = self.trail.failures().take_while(|row| row.k <= *k).count();
        self.trail.truncate(kept);
    }

    /// Stable, so the models keep their order; it merges ascending runs in linear time.
    pub(super) fn sort(&mut self) {
        self.narrow.sort_by_key(|row| row.k);
        self.wide.sort_by_key(|row| row.k);
        self.big.sort_by(|a, b| a.k.cmp(&b.k));
    }

    pub(crate) fn failures(&mut self) -> impl Iterator<Item = Failure> {
        self.narrow
            .iter()
            .map(Failure::from)
            .chain(self.wide.iter().map(Failure::from))
            .chain(self.big.drain(..))
            .chain(self.trail.failures())
    }

    /// The count of a run of rows that belong to one model.
    pub(super) fn count(&self, run: std::ops::Range<usize>) -> Count {
        let tally = match (self.narrow.get(run.clone()), self.wide.get(run.clone())) {
            _ if self.trail.len() > 0 => self.trail.tally(),
            (Some(rows), _) => Tally::of_words(rows),
            (_, Some(rows)) => Tally::of_words(rows),
            _ => {
                let those = |test: fn(&Failure) -> bool| {
                    self.big[run.clone()].iter().filter(|row| test(row)).count()
                };
                Tally {
                    failures: run.len() as u64,
                    not_too_high: those(|row| {
                        row.computed.as_ref().is_none_or(|value| *value < row.exact)
                    }) as u64,
                    undefined: those(|row| row.computed.is_none()) as u64,
                }
            }
        };
        tally.count((!run.is_empty()).then(|| self.get(run.start).k))
    }

    /// Counts the rows anew, after some were dropped. Each count keeps its method.
    pub(super) fn recount(&self, counts: &mut [Count]) {
        let mut tallies = vec![(Tally::default(), None); counts.len()];
        let mut note = |index: usize, model: usize, not_too_high: bool, undefined: bool| {
            let (tally, first) = &mut tallies[model];
            tally.failures += 1;
            tally.not_too_high += u64::from(not_too_high);
            tally.undefined += u64::from(undefined);
            first.get_or_insert(index);
        };
        for (index, row) in self.narrow.iter().enumerate() {
            note(
                index,
                row.model,
                row.computed < row.exact,
                row.computed == i64::UNDEFINED,
            );
        }
        for (index, row) in self.wide.iter().enumerate() {
            note(
                index,
                row.model,
                row.computed < row.exact,
                row.computed == i128::UNDEFINED,
            );
        }
        for (index, row) in self.big.iter().enumerate() {
            note(
                index,
                row.model,
                row.error().is_none_or(|error| error < 0),
                row.computed.is_none(),
            );
        }
        if self.trail.len() > 0 {
            tallies[0] = (self.trail.tally(), Some(0));
        }
        for (count, (tally, first)) in counts.iter_mut().zip(tallies) {
            *count = Count {
                method: count.method.clone(),
                ..tally.count(first.map(|index| self.get(index).k))
            };
        }
    }
}
