//! Counting: in closed form where that reaches, otherwise by listing and tallying.

mod lattice;
mod piece;
mod pieces;
pub mod safe;
pub mod segments;
mod snap;
mod steps;
mod tally;

use super::{Engine, Search, failure::Count};
use crate::error::{Error, Result};
use crate::exact::range::Range;
use crate::model::{Model, linear::Behaviour};
use crate::text::digits::brief;
use rug::Integer;
use segments::{Reach, Segment, segments};

/// Past its closed form, a named model is visited at this many values at most.
const SHORT: u64 = 100_000_000;

impl Search {
    /// The exact number of failures, never an estimate.
    ///
    /// A closed form covers `dec:D`, every binary model up to |k| = 2^p, those with p ≤ 128 up to
    /// 2^(p+12), and `f16`, `bf16` and `f32` at every k. Up to 10^8 further values are visited. It also covers a
    /// formula wherever that is a chain of roundings of a line whose errors repeat soon enough. The rest of a
    /// formula is listed and tallied, and so is any model when the engine is not [`Engine::Auto`].
    ///
    /// # Errors
    /// [`Error::Refused`], before any work, if the range is past those limits or listing it takes
    /// more than 10^10 evaluations; [`Search::countable`] gives the range that is not, and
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
        let segments = self.segments(model);
        let countable = self.countable_in(model, &segments);
        if countable != self.range {
            return Err(self.uncountable(model, &countable));
        }
        let mut confirmed = segments.iter().any(Segment::is_listed);
        let mut count = self.count_segments(model, segments, |range, tally| {
            confirmed &= self.confirm(model, range, tally)?;
            Ok(())
        })?;
        count.method.confirmed = confirmed;
        Ok(count)
    }

    /// The part of the range that [`Search::count`] does not refuse.
    ///
    /// ```
    /// use phloor::{Model, Range, Search, Slope};
    /// let search = Search::new(Range::new(1, 10_u128.pow(30))?);
    /// assert_eq!(*search.countable(&Model::new("f64", &Slope::phi())?).to(), (1_u128 << 65) + 100_000_000);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn countable(&self, model: &Model) -> Range {
        let search = self.over(
            self.range
                .within(&model.arithmetic.domain())
                .unwrap_or_else(|| self.range.prefix(0)),
        );
        search.countable_in(model, &search.segments(model))
    }

    /// Counts as much of the range as takes few evaluations, and at most `binades` past 2^p.
    pub(crate) fn count_quickly(&self, model: &Model, binades: u32) -> Result<(Range, Count)> {
        let mut segments = segments(
            model,
            &self.range,
            Reach {
                binades,
                ..Reach::within(self.budget)
            },
        );
        let range = self.within_budget(model, |range| listed(&segments, range));
        segments.retain_mut(|segment| {
            segment
                .range
                .within(&range)
                .map(|part| segment.range = part)
                .is_some()
        });
        Ok((range, self.count_segments(model, segments, |_, _| Ok(()))?))
    }

    /// How far the model is counted in closed form or, if it needs one, within the budget.
    pub(crate) fn quick_count_end(&self, model: &Model) -> Integer {
        let segments = self.segments(model);
        match segments.iter().find(|segment| segment.is_listed()) {
            Some(listed) if model.arithmetic.is_always_linear() => listed.range.from.clone() - 1,
            _ => self.countable_in(model, &segments).to,
        }
    }

    pub(crate) fn uncountable(&self, model: &Model, countable: &Range) -> Error {
        if !model.arithmetic.is_always_linear() || self.engine != Engine::Auto {
            return self.over_budget(model, &countable.to);
        }
        Error::Refused(format!(
            "{} has no closed form this far, and the rest of the range is too long to visit: it gets as far as k = {}",
            model.name(),
            brief(&countable.to)
        ))
    }

    fn segments(&self, model: &Model) -> Vec<Segment> {
        if self.engine == Engine::Auto {
            let reach = Reach::within(self.budget);
            let quick = segments(model, &self.range, reach);
            // Long periods take seconds, so they are counted only where listing does not get through.
            if model.arithmetic.is_always_linear() || self.countable_in(model, &quick) == self.range
            {
                return quick;
            }
            return segments(model, &self.range, reach.patient());
        }
        model
            .parts(&self.range)
            .into_iter()
            .map(|range| Segment {
                range,
                behaviour: Behaviour::Unknown,
            })
            .collect()
    }

    fn countable_in(&self, model: &Model, segments: &[Segment]) -> Range {
        match self.engine {
            Engine::Exhaustive => self.range.clone(),
            Engine::Auto if model.arithmetic.is_always_linear() => {
                let mut left = Integer::from(SHORT);
                for part in listed(segments, &self.range) {
                    if part.len() > left {
                        return Range {
                            from: self.range.from.clone(),
                            to: part.from + left - 1,
                        };
                    }
                    left -= part.len();
                }
                self.range.clone()
            }
            _ => self.within_budget(model, |range| listed(segments, range)),
        }
    }

    /// `check` sees the tally of each range that is listed.
    fn count_segments(
        &self,
        model: &Model,
        segments: Vec<Segment>,
        mut check: impl FnMut(&Range, &Count) -> Result<()>,
    ) -> Result<Count> {
        let mut total = Count::default();
        for mut segment in segments {
            let search = self.over(segment.range.clone());
            if segment.is_listed() {
                let tally = search.tally(model)?;
                check(&segment.range, &tally)?;
                total.absorb(&tally);
                continue;
            }
            total.method.closed_form = true;
            if total.first_k.is_none() {
                total.first_k = match &segment.behaviour {
                    Behaviour::Linear(form) => search.first_of_form(model, form)?,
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

/// The parts of a range that have no closed form.
fn listed(segments: &[Segment], range: &Range) -> Vec<Range> {
    segments
        .iter()
        .filter(|segment| segment.is_listed())
        .filter_map(|segment| segment.range.within(range))
        .collect()
}
