//! How large a listing will be, before it is written.

use super::{
    Search, budget, closed_form,
    failure::Count,
    listing::{Encoder, Limits},
};
use crate::error::Result;
use crate::exact::{ceil, digits::length, floor, pow2, pow10, range::Range};
use crate::model::{Model, Shape};
use rug::{Integer, Rational};

/// Past this many bits of k, counting a whole range only to name the figure takes too long.
const QUICK_BITS: u32 = 400;
/// So does counting more than this many binades above 2^p.
const QUICK_BINADES: u32 = 8;

/// Proved lower bounds on the size of a listing.
#[derive(Debug, Default)]
pub struct Size {
    pub rows: Integer,
    /// Close to the true size when the rows are exact.
    pub bytes: Integer,
    /// Whether `rows` is the true number.
    pub exact: bool,
}

impl Search {
    /// A size that the listing cannot be far above, found at once.
    #[doc(hidden)]
    pub fn rough_size(&self, models: &[Model], encoder: &dyn Encoder, limits: &Limits) -> Integer {
        let Range { to, .. } = &self.range;
        let rows: Integer = models.iter().map(|model| budget::evaluations(model, &self.range)).sum();
        let rows = limits.rows.map_or(rows.clone(), |limit| rows.min(limit.into()));
        let row = models
            .iter()
            .enumerate()
            .map(|(index, model)| encoder.least_bytes(index, to, &model.slope().floor(to), false));
        rows * row.max().unwrap_or(0) * 2
    }

    /// The size of the listing. Far past the byte limit, the rest may be left uncounted.
    #[doc(hidden)]
    pub fn size(&self, models: &[Model], encoder: &dyn Encoder, limits: &Limits) -> Result<Size> {
        let quiet = Search::new(self.range.clone()).threads(self.threads);
        let mut starts = Vec::new();
        for model in models {
            starts.push(match model.formula() {
                Some(_) => Some(self.range.from.clone()),
                None => quiet.first(model)?.map(|failure| failure.k),
            });
        }
        let countable = |model: &Model| quick_limit(model).is_some_and(|limit| self.range.to <= limit);
        let count_all = self.range.to.significant_bits() <= QUICK_BITS && models.iter().all(countable);
        let mut size = Size { exact: true, ..Size::default() };
        let mut rest = starts.iter().flatten().min().and_then(|first| self.range.after(&(first - 1_u32).into()));
        while let Some(range) = rest {
            if limits.bytes.is_some_and(|most| size.bytes > most) && !count_all {
                size.exact = false;
                break;
            }
            let stretch = same_digits(models, &range);
            rest = range.after(&stretch.to);
            let (mut part, mut shortest) = (Size::default(), usize::MAX);
            for (index, (model, start)) in models.iter().zip(&starts).enumerate() {
                let Some(stretch) = start.as_ref().and_then(|k| stretch.after(&(k - 1_u32).into())) else { continue };
                let (count, exact) = at_least(&quiet, model, &stretch)?;
                let line = |undefined: bool| {
                    encoder.least_bytes(index, &stretch.from, &model.slope().floor(&stretch.from), undefined)
                };
                part.bytes +=
                    (count.failures() - &count.undefined) * line(false) + count.undefined.clone() * line(true);
                part.rows += count.failures();
                shortest = shortest.min(line(false)).min(line(true));
                size.exact &= exact;
            }
            match limits.rows {
                // Rows that were not counted would push longer, counted ones past the limit.
                Some(limit) if !size.exact || part.rows.clone() + &size.rows >= limit => {
                    let rows = part.rows.min(limit - size.rows.clone());
                    size.bytes += rows.clone() * shortest;
                    size.rows += rows;
                    break;
                }
                _ => (size.rows, size.bytes) = (size.rows + part.rows, size.bytes + part.bytes),
            }
        }
        Ok(size)
    }
}

/// A prefix of the range on which k and the exact values keep their numbers of digits.
fn same_digits(models: &[Model], range: &Range) -> Range {
    let next_power = |n: &Integer| pow10(length(n) as u32);
    let ends = models.iter().map(|model| {
        let alpha = model.slope().enclose(range.from.significant_bits() + 512).lo;
        ceil(&(Rational::from(next_power(&model.slope().floor(&range.from))) / alpha))
    });
    let end = ends.fold(next_power(&range.from), Integer::min) - 1_u32;
    Range { from: range.from.clone(), to: end.clamp(&range.from, &range.to) }
}

/// How far the model is counted here.
fn quick_limit(model: &Model) -> Option<Integer> {
    closed_form::limit(model).map(|limit| match model.shortcut.shape() {
        Shape::Binary(binary) => limit.min(pow2(binary.format.precision + QUICK_BINADES)),
        _ => limit,
    })
}

/// A count that the true one is not under, and whether it is the true one.
fn at_least(search: &Search, model: &Model, range: &Range) -> Result<(Count, bool)> {
    let Some(limit) = quick_limit(model) else { return Ok((Count::default(), false)) };
    let mut count = range.through(&limit).map(|part| search.over(part).count(model)).transpose()?.unwrap_or_default();
    let (Some(rest), Shape::Binary(binary)) = (range.after(&limit), model.shortcut.shape()) else {
        return Ok((count, true));
    };
    if model.shortcut.compute(&rest.from).is_none() {
        count.undefined += rest.len();
        return Ok((count, true));
    }
    // RN(k) takes few values here, and each computed value is right for at most ⌈1/α⌉ of the k.
    let spacing = floor(&binary.format.ulp(&rest.from.clone().into()));
    let right = (rest.len() / spacing + 2) * ceil(&model.slope().enclose(512).lo.recip());
    let wrong = Integer::max(rest.len() - right, Integer::ZERO);
    // An undefined row is the shorter kind once a model overflows.
    *if model.shortcut.compute(&rest.to).is_none() { &mut count.undefined } else { &mut count.too_high } += wrong;
    Ok((count, false))
}
