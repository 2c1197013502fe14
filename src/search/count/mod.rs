//! Counts failures: in closed form where that is quick enough, and otherwise by listing them.
//!
//! `segments` finds where a model has a linear form, and `pieces` cuts that into pieces with fixed units of rounding.
//! For each piece, `plan` chooses among floor sums (`strips`), Barvinok's method (`solids`) and `steps`.

mod piece;
mod pieces;
pub mod plan;
pub mod safe;
pub mod segments;
mod snap;
mod solids;
mod steps;
mod strips;
mod tally;

use super::{Engine, Search, budget::evaluations, failure::Count};
use crate::error::{Error, Result};
use crate::exact::range::Range;
use crate::model::{Model, linear::Behaviour};
use plan::Nanoseconds;
use rug::Integer;
use segments::{Segment, clipped, segments};

/// Past its closed form, a named model is evaluated at this many values at most.
const SHORT: u64 = 100_000_000;
/// The closed forms of one count may take about a minute.
const LONGEST: Nanoseconds = 60e9;
/// A listing takes about this long to set out and to be confirmed.
const LISTING: Nanoseconds = 50e6;
/// A report counts a model for this long, which is a few seconds on two cores.
const QUICK: Nanoseconds = 8e9;

/// Fails if the count has been cancelled.
type Poll<'a> = &'a dyn Fn() -> Result<()>;

impl Search {
    /// Counts a model's failures exactly. The result is never an estimate.
    ///
    /// A closed form covers the named models, and formulas that are a chain of roundings of a line, as far as its
    /// estimated time is a minute of one core. That takes every standard type past 2^128, and lines with two
    /// factors past 10^15. Up to 10^8 further values of a named model are evaluated. The rest of a formula is listed and
    /// tallied, and so is any model when the engine is not [`Engine::Auto`].
    ///
    /// # Errors
    /// [`Error::Refused`], before any work, if the range is past those limits or listing it takes
    /// more than 10^10 evaluations; [`Error::reach`] says how far it can go, and
    /// [`Engine::Exhaustive`] is never refused. [`Error::Input`] if the range holds a k that the
    /// model [does not take](Model::largest_k). [`Error::Interrupted`] if the watcher cancels.
    /// [`Error::Inconsistent`] if what was listed fails its [check](crate::Method::confirmed).
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// let count = Search::new(Range::new(1, 10_u64.pow(15))?).count(&Model::new("f64", &Slope::phi())?)?;
    /// assert_eq!(count.too_high, 94_173_541_821_825_u64);
    /// assert_eq!(count.method.to_string(), "closed-form");
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn count(&self, model: &Model) -> Result<Count> {
        model.admit(&self.range)?;
        let segments = self.segments(model, LONGEST);
        let countable = self.countable_in(model, &segments);
        if countable != self.range {
            return Err(self.uncountable(model, &countable));
        }
        self.count_segments(model, segments, true)
    }

    /// A prefix of the range that [`Search::count`] accepts. It is the whole range unless that would be refused.
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// let search = Search::new(Range::new(1, phloor::parse_whole("1e300")?)?);
    /// let countable = search.countable(&Model::new("f64", &Slope::phi())?);
    /// assert!(*countable.to() > u128::MAX && countable != *search.range());
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn countable(&self, model: &Model) -> Range {
        let search = self.over(self.taken_by(model));
        search.countable_in(model, &search.segments(model, LONGEST))
    }

    /// Counts as much of the range as takes few evaluations, and closed forms of about this time.
    pub(crate) fn count_quickly(&self, model: &Model, time: Nanoseconds) -> Result<(Range, Count)> {
        let segments = self.segments(model, time);
        let range = self.within_budget(model, &listed(&segments));
        let segments = clipped(&segments, &range);
        Ok((range, self.count_segments(model, segments, false)?))
    }

    /// How far the model is counted by a quick closed form or, if it needs one, within the budget.
    pub(crate) fn quick_count_end(&self, model: &Model) -> Integer {
        let segments = self.segments(model, QUICK);
        match segments.iter().find(|segment| segment.is_listed()) {
            Some(listed) if model.arithmetic.is_always_linear() => listed.range.from.clone() - 1,
            _ => self.countable_in(model, &segments).to,
        }
    }

    pub(crate) fn uncountable(&self, model: &Model, countable: &Range) -> Error {
        if !model.arithmetic.is_always_linear() || self.engine != Engine::Auto {
            return self.over_budget(model, &countable.to);
        }
        let why = format!(
            "counting {} on this range would take more than about a minute",
            model.name()
        );
        Error::too_far(&why, &countable.to)
    }

    /// The segments of the range for this search's engine, with closed forms of about this time.
    fn segments(&self, model: &Model, time: Nanoseconds) -> Vec<Segment> {
        if self.engine != Engine::Auto {
            let parts = model.parts(&self.range);
            return parts.into_iter().map(Segment::listed).collect();
        }
        let mut segments = segments(model, &self.range, time);
        // A formula with few candidates is listed more quickly than it is counted.
        for Segment { range, behaviour } in &mut segments {
            if let Behaviour::Linear(form) = behaviour
                && !model.arithmetic.is_always_linear()
            {
                let counting = pieces::time(form, model.target(), range);
                let spare = (counting - LISTING).min(self.budget as f64);
                if spare > 0.0 && evaluations(model, range).to_f64() * 2.0 < spare {
                    *behaviour = Behaviour::Unknown;
                }
            }
        }
        segments
    }

    fn countable_in(&self, model: &Model, segments: &[Segment]) -> Range {
        let budget = match self.engine {
            Engine::Exhaustive => return self.range.clone(),
            Engine::Auto if model.arithmetic.is_always_linear() => SHORT,
            _ => self.budget,
        };
        let search = self.clone().budget(budget);
        search.within_budget(model, &listed(segments))
    }

    /// Counts each segment in its own way. If it `confirms`, what is listed is checked by a second count.
    fn count_segments(
        &self,
        model: &Model,
        segments: Vec<Segment>,
        confirms: bool,
    ) -> Result<Count> {
        let mut total = Count::default();
        total.method.confirmed = confirms && segments.iter().any(Segment::is_listed);
        for mut segment in segments {
            let search = self.over(segment.range.clone());
            if segment.is_listed() {
                let tally = search.tally(model)?;
                total.method.confirmed &=
                    confirms && self.confirm(model, &segment.range, &tally)?;
                total.absorb(&tally);
                continue;
            }
            total.method.closed_form = true;
            if total.first_k.is_none() {
                total.first_k = match &segment.behaviour {
                    // The search leaps by counts, so it needs no budget.
                    Behaviour::Linear(_) => {
                        let first = search.quiet().budget(u64::MAX).first(model)?;
                        first.map(|failure| failure.k)
                    }
                    _ => Some(segment.range.from.clone()),
                };
                // Nothing before the first failure needs counting.
                let Some(first) = &total.first_k else {
                    continue;
                };
                segment.range.from.clone_from(first);
            }
            total.absorb(&self.in_closed_form(model, &segment)?);
        }
        Ok(total)
    }
}

/// The ranges of the segments that have no closed form.
fn listed(segments: &[Segment]) -> Vec<Range> {
    let listed = segments.iter().filter(|segment| segment.is_listed());
    listed.map(|segment| segment.range.clone()).collect()
}
