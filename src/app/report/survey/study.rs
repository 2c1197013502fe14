//! Computes a report's figures for one model: its first failures, its safe range and its counts.

use crate::app::judge::exposure::clear_through;
use crate::app::render::provenance::dialect_for;
use crate::exact::floor;
use crate::game::Role;
use crate::model::Pace;
use crate::{
    Checker, Count, Failure, Formula, Integer, Model, Range, Rational, Replacement, Result, Search,
};
use itertools::Itertools;
use rug::Float;

/// How many failures are listed, and at how many points an error is bounded.
const LISTED: usize = 5;
const SAMPLES: u32 = 160;

pub struct Study<'a> {
    pub model: &'a Model,
    /// The line of code behind the model, if it is one.
    pub formula: Option<&'a Formula>,
    /// The part of the report's range that the model takes.
    pub range: Range,
    /// The few failures that are nearest to zero on each side, in ascending order.
    pub failures: Vec<Failure>,
    /// The range in which `failures` is complete.
    pub searched: Range,
    /// The longest range without a failure that holds the k nearest to zero.
    pub safe: Option<Range>,
    /// The count of each decade that was counted. They are consecutive, and in ascending order.
    pub decades: Vec<(Range, Count)>,
    /// The model names the right winner in every position of the game with piles up to this size.
    pub safe_pile: Option<Integer>,
    /// The proved bound on the error at some positive k.
    pub bounds: Vec<(Integer, Rational)>,
}

impl<'a> Study<'a> {
    pub fn new(
        model: &'a Model,
        formula: Option<&'a Formula>,
        decades: &[Range],
        search: &Search,
    ) -> Result<Study<'a>> {
        let taken = search.range().within(&model.arithmetic.domain());
        let range = taken.unwrap_or_else(|| search.range().clone());
        model.admit(&range)?;
        let search = search.over(range.clone());
        let centre = Integer::new().clamp(&range.from, &range.to);
        let upper = search.over(Range::new(&centre, range.to())?).quiet();
        let above = upper.first_few(model, LISTED)?;
        let (below, searched_from) = last_few(model, &search.quiet(), &centre)?;
        let safe_from = below
            .last()
            .map_or(searched_from.clone(), |last| last.k.clone() + 1);
        let safe_to = above
            .failures
            .first()
            .map_or(above.searched_to.clone(), |first| first.k.clone() - 1);
        let safe = Range::between(safe_from, safe_to).filter(|safe| safe.holds(&centre));
        Ok(Study {
            model,
            formula,
            failures: [below, above.failures].concat(),
            searched: Range::new(searched_from, above.searched_to)?,
            decades: count_decades(model, decades, &search, safe.as_ref())?,
            safe,
            safe_pile: safe_pile(model, &search)?,
            bounds: sampled_bounds(model, range.to()),
            range,
        })
    }

    /// The range that was counted.
    pub fn counted(&self) -> Option<Range> {
        let ((first, _), (last, _)) = self.decades.first().zip(self.decades.last())?;
        Range::between(first.from.clone(), last.to.clone())
    }

    /// Gives the failure that is nearest to zero. If two are equally near, it gives the positive one.
    pub fn first(&self) -> Option<&Failure> {
        let descending = self.failures.iter().rev();
        descending.min_by_key(|failure| failure.k.clone().abs())
    }

    /// The least positive k that fails.
    pub fn first_positive(&self) -> Option<&Integer> {
        let mut ks = self.failures.iter().map(|failure| &failure.k);
        ks.find(|k| **k > 0)
    }

    /// For a line of code that fails, finds another that is proved right beyond the first failure.
    pub fn fix(&self) -> Option<Replacement> {
        let first = self.first()?;
        let source = self.model.source()?;
        let checker =
            Checker::line(&source.text, dialect_for(source)).target(self.model.target().clone());
        let mend = checker
            .from(self.range.from())
            .to(self.range.to())
            .mend()
            .ok()??;
        (mend.exact_to >= first.k.clone().abs().min(self.range.to.clone())).then_some(mend)
    }

    pub fn total(&self) -> Count {
        let mut total = Count::default();
        for (_, count) in &self.decades {
            total.absorb(count);
        }
        total
    }
}

/// Finds the last few failures below `end`, and the k from which there is no other. A search only ascends, so
/// this takes blocks downward, and shortens one that holds too many.
fn last_few(model: &Model, search: &Search, end: &Integer) -> Result<(Vec<Failure>, Integer)> {
    let least = search.range().from();
    let mut found = Vec::new();
    let mut searched_from = end.clone();
    let mut length = Integer::from(1);
    while found.len() < LISTED && searched_from > *least {
        let start = (searched_from.clone() - &length).max(least.clone());
        let block = Range::new(&start, searched_from.clone() - 1)?;
        let room = LISTED - found.len();
        let firsts = search.over(block).first_few(model, room + 1)?;
        if firsts.out_of_budget {
            break;
        } else if firsts.failures.len() > room {
            length /= 2;
        } else {
            found.splice(..0, firsts.failures);
            searched_from = start;
            length *= 2;
        }
    }
    Ok((found, searched_from))
}

/// The proved bound on the error at k from 1 to `to`, evenly spaced on a logarithmic axis.
pub fn sampled_bounds(model: &Model, to: &Integer) -> Vec<(Integer, Rational)> {
    let log = Float::with_val(64, to).log2();
    let sample = |i: u32| {
        let k = (log.clone() * i / SAMPLES).exp2().to_rational()?;
        Some(floor(&k).min(to.clone())).filter(|k| *k > 0)
    };
    let bound = |k: Integer| Some((k.clone(), model.bound(&Range::single(&k))?.magnitude()));
    let ks = (0..=SAMPLES).filter_map(sample).dedup();
    ks.filter_map(bound).collect()
}

/// Gives the number of evaluations that take a few seconds. No clock is asked, so that reports are reproducible.
fn counting_budget(model: &Model, decade: &Range) -> u64 {
    let fits_words = decade.magnitude().significant_bits() < i128::BITS - 1;
    match model.arithmetic.pace() {
        Pace::Vector if fits_words => 1_000_000_000,
        Pace::Words if fits_words => 100_000_000,
        _ => 10_000_000,
    }
}

/// Counts the decades outward from zero on each side, as far as `count` would get in a few seconds.
fn count_decades(
    model: &Model,
    all: &[Range],
    search: &Search,
    safe: Option<&Range>,
) -> Result<Vec<(Range, Count)>> {
    let taken = all
        .iter()
        .filter(|decade| search.range().holds(&decade.from));
    let (mut negative, positive): (Vec<_>, Vec<_>) = taken.partition(|decade| decade.from < 0);
    negative.reverse();
    let mut counts = Vec::new();
    for side in [negative, positive] {
        // The decades of this side that need counting, up to the present one.
        let mut span: Option<Range> = None;
        for decade in side {
            let share = counts.len() as f64 / all.len() as f64;
            let search = search.over(decade.clone()).stage(share, share);
            let search = search.budget(counting_budget(model, decade));
            if safe.is_some_and(|safe| safe.holds(&decade.from) && safe.holds(&decade.to)) {
                counts.push((decade.clone(), Count::default()));
                continue;
            }
            let span = span.get_or_insert_with(|| decade.clone());
            span.from = (&span.from).min(&decade.from).clone();
            span.to = (&span.to).max(&decade.to).clone();
            if search.over(span.clone()).quick_count_end(model) < span.to {
                break;
            }
            counts.push((decade.clone(), search.count(model)?));
        }
    }
    counts.sort_by(|a, b| a.0.from.cmp(&b.0.from));
    Ok(counts)
}

/// Finds the largest pile size up to which the model names the right winner, as far as the range of k can tell.
fn safe_pile(model: &Model, search: &Search) -> Result<Option<Integer>> {
    let next = search.range().to.clone() + 1;
    let Some(role) = Role::of(model.target()).filter(|_| next > 1) else {
        return Ok(None);
    };
    let piles = Range {
        from: Integer::new(),
        to: role.position(&next, &model.slope().floor(&next)).b - 1,
    };
    let pile = clear_through(model, &piles, &search.stage(1.0, 1.0))?;
    Ok((pile >= 0).then_some(pile))
}
