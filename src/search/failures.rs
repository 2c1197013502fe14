//! A lazy iterator over the failures of one model.

use super::{Search, failure::Failure, list::pipeline::Job};
use crate::error::Result;
use crate::model::Model;
use rug::Integer;
use std::{collections::VecDeque, iter::FusedIterator, ops::ControlFlow};

/// The failures of one model, by ascending k. [`Search::failures`] makes it, and has an example.
#[derive(Debug)]
#[must_use = "nothing is searched until the iterator is used"]
pub struct Failures {
    search: Search,
    model: Model,
    /// What the last search found and has not handed out yet.
    found: VecDeque<Failure>,
    searched_to: Integer,
    has_failed: bool,
}

impl Search {
    /// Iterates over the failures of a model, by ascending k.
    ///
    /// The iterator searches only when it has run out of failures, on the calling thread, and holds a few megabytes at
    /// most. For a long list, [`Search::scan`] and [`write_csv`](crate::write_csv) are quicker, since they use every core.
    ///
    /// # Errors
    /// An item is an error in the cases that [`Search::scan`] names, and is then the last. A formula gets its 10^10
    /// evaluations anew for each failure. After a refusal, [`Failures::searched_to`] says how far the search got.
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// let search = Search::new(Range::try_from(1..=10_u64.pow(18))?);
    /// let mut ks = Vec::new();
    /// for failure in search.failures(&Model::new("f80", &Slope::phi())?).take(3) {
    ///     ks.push(failure?.k);
    /// }
    /// assert_eq!(ks, [4_807_526_976_u64, 6_643_838_879, 9_615_053_952]);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn failures(&self, model: &Model) -> Failures {
        Failures {
            search: self.clone().threads(1),
            model: model.clone(),
            found: VecDeque::new(),
            searched_to: self.range.from.clone() - 1,
            has_failed: false,
        }
    }
}

impl Failures {
    /// The k up to which the range has been searched. Once the iterator has ended, it has given every failure up to here.
    pub fn searched_to(&self) -> &Integer {
        &self.searched_to
    }

    /// Searches on to the end of the first stretch that holds a failure, or to the end of the range.
    fn search_on(&mut self) -> Result<()> {
        let Some(rest) = self.search.range.after(&self.searched_to) else {
            return Ok(());
        };
        let search = self.search.over(rest);
        search.report(0.0)?;
        search.run(std::slice::from_ref(&self.model), Job::default(), |batch| {
            self.searched_to.clone_from(&batch.through);
            self.found = batch.failures().collect();
            match self.found.len() {
                0 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        })
    }
}

impl Iterator for Failures {
    type Item = Result<Failure>;

    fn next(&mut self) -> Option<Result<Failure>> {
        if self.found.is_empty()
            && !self.has_failed
            && let Err(error) = self.search_on()
        {
            self.has_failed = true;
            return Some(Err(error));
        }
        self.found.pop_front().map(Ok)
    }
}

impl FusedIterator for Failures {}
