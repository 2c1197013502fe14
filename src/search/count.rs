//! Counting: in closed form where that reaches, otherwise by listing and tallying.

use super::{Engine, Search, budget, closed_form, failure::Count, pipeline::Job};
use crate::error::{Error, Result};
use crate::exact::{digits::brief, range::Range};
use crate::model::Model;
use rayon::prelude::*;
use rug::Integer;
use std::{
    io,
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering},
};

/// Past the closed form, a range counts as short up to this many values.
const SHORT: u64 = 100_000_000;

impl Search {
    /// The exact number of failures, never an estimate.
    ///
    /// A closed form covers `dec:D`, every binary model up to k = 2^p, and those with p ≤ 128 up to
    /// 2^(p+12). Up to 10^8 further values are visited. A formula is listed and tallied, and so is
    /// any model when the engine is not [`Engine::Auto`].
    ///
    /// # Errors
    /// [`Error::Refused`], before any work, if the range is past those limits or listing it takes
    /// more than 10^10 evaluations; [`Engine::Exhaustive`] is never refused. [`Error::Input`] if
    /// the range passes the model's [largest k](Model::largest_k).
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// let count = Search::new(Range::new(1, 10_u64.pow(15))?).count(&Model::new("f64", &Slope::phi())?)?;
    /// assert_eq!(count.too_high, 94_173_541_821_825_u64);
    /// assert_eq!(count.method.to_string(), "closed-form");
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn count(&self, model: &Model) -> Result<Count> {
        self.check_count(std::slice::from_ref(model))?;
        let limit = self.closed_form_limit(model).unwrap_or(Integer::from(-1));
        let mut total = Count::default();
        if let Some(range) = self.range.through(&limit) {
            total.absorb(self.over(range).in_closed_form(model)?);
        }
        if let Some(range) = self.range.after(&limit) {
            let _ = Job::new(&self.over(range), std::slice::from_ref(model))?.run(|batch| {
                batch.counts.into_iter().for_each(|count| total.absorb(count));
                ControlFlow::Continue(())
            })?;
        }
        Ok(total)
    }

    /// Refuses what [`Search::count`] would, naming an end that works for all the models.
    #[doc(hidden)]
    pub fn check_count(&self, models: &[Model]) -> Result<()> {
        models.iter().try_for_each(|model| model.admit(&self.range.to))?;
        let refusals = models.iter().filter_map(|model| self.count_refusal(model));
        refusals.min_by(|a, b| a.0.cmp(&b.0)).map_or(Ok(()), |(_, error)| Err(error))
    }

    /// How far the model is counted in closed form or, if it has none, within the budget.
    pub(crate) fn quick_count_end(&self, model: &Model) -> Integer {
        let end = self.closed_form_limit(model).or_else(|| self.count_refusal(model).map(|(end, _)| end));
        end.map_or(self.range.to.clone(), |end| end.min(self.range.to.clone()))
    }

    fn closed_form_limit(&self, model: &Model) -> Option<Integer> {
        closed_form::limit(model).filter(|_| self.engine == Engine::Auto)
    }

    fn count_refusal(&self, model: &Model) -> Option<(Integer, Error)> {
        let Some(limit) = self.closed_form_limit(model) else {
            return budget::shortfall_of(self, model).map(|shortfall| (shortfall.affordable.to, shortfall.error));
        };
        let end: Integer = self.range.after(&limit)?.from + (SHORT - 1);
        (end < self.range.to).then(|| {
            let message = format!(
                "{} has a closed form up to k = 2^{}, and the rest of the range is too long to visit: the largest that works is --to {}",
                model.name(),
                limit.significant_bits() - 1,
                brief(&end)
            );
            (end, Error::Refused(message))
        })
    }

    fn in_closed_form(&self, model: &Model) -> Result<Count> {
        let first_k = Search { observer: None, ..self.clone() }.first(model)?.map(|failure| failure.k);
        let mut total = Count { first_k: first_k.clone(), ..Count::default() };
        total.method.closed_form = true;
        let Some(from) = first_k else { return Ok(total) };
        let (pieces, undefined) = closed_form::pieces(model, &Range { from, to: self.range.to.clone() });
        total.undefined = undefined;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(io::Error::other).map_err(Error::io("cannot start threads"))?;
        let done = AtomicUsize::new(0);
        let count = |piece: &closed_form::Piece| {
            let count = piece.count(model.slope());
            if let Some(observer) = &self.observer {
                observer((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / pieces.len() as f64);
            }
            count
        };
        let counts: Vec<Count> = pool.install(|| pieces.par_iter().map(count).collect());
        counts.into_iter().for_each(|count| total.absorb(count));
        Ok(total)
    }
}
