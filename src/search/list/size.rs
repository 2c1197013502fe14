//! Works out how large a listing will be, before it is written.

use super::{Encoder, Quota};
use crate::error::Result;
use crate::exact::{ceil, floor, pow10, range::Range};
use crate::model::{Model, linear::Behaviour};
use crate::search::{
    Search, budget,
    count::{
        plan::Nanoseconds,
        segments::{Segment, clipped, segments},
    },
    failure::Count,
};
use crate::text::digits::length;
use rug::Integer;

/// Past this many bits of k, counting a whole range only to name the figure takes too long.
const QUICK_BITS: u32 = 400;
/// So does a closed form that takes longer than this.
const QUICK: Nanoseconds = 150e6;

/// Proved lower bounds on the size of a listing.
#[derive(Debug, Default)]
pub struct Size {
    pub rows: Integer,
    /// The bytes are close to the true size when the rows are exact.
    pub bytes: Integer,
    /// Whether `rows` is the true number.
    pub exact: bool,
}

impl Search {
    /// Quickly finds a number of bytes that the listing cannot be far above.
    pub(crate) fn rough_size(
        &self,
        models: &[Model],
        encoder: &dyn Encoder,
        quota: &Quota,
    ) -> Integer {
        let mut rows = Integer::new();
        let mut longest = 0;
        for (index, model) in models.iter().enumerate() {
            for part in model.parts(&self.range) {
                rows += budget::evaluations(model, &part);
            }
            for k in [&self.range.from, &self.range.to] {
                longest = longest.max(encoder.least_bytes(index, k, &model.target().at(k), false));
            }
        }
        if let Some(limit) = quota.rows {
            rows = rows.min(limit.into());
        }
        rows * longest * 2
    }

    /// Counts the rows and the bytes of the listing. Far past the byte limit, the rest may be left uncounted.
    pub(crate) fn size(
        &self,
        models: &[Model],
        encoder: &dyn Encoder,
        quota: &Quota,
    ) -> Result<Size> {
        let quiet = Search::new(self.range.clone()).threads(self.threads);
        let mut segmented = Vec::new();
        for model in models {
            // A named model's first failure is found at once, and nothing before it needs counting.
            let start = match model.arithmetic.is_always_linear() {
                true => quiet.first(model)?.map(|failure| failure.k),
                false => Some(self.range.from.clone()),
            };
            let failing = start.and_then(|k| self.range.starting(&k));
            segmented.push(failing.map_or(Vec::new(), |range| segments(model, &range, QUICK)));
        }
        let small = self.range.magnitude().significant_bits() <= QUICK_BITS;
        let count_all = small && !segmented.iter().flatten().any(Segment::is_listed);
        let mut size = Size {
            exact: true,
            ..Size::default()
        };
        let start = segmented.iter().flatten().map(|it| &it.range.from).min();
        let mut rest = start.and_then(|k| self.range.starting(k));
        while let Some(range) = rest {
            if quota.bytes.is_some_and(|most| size.bytes > most) && !count_all {
                size.exact = false;
                break;
            }
            let stretch = same_digits(models, &range);
            rest = range.after(&stretch.to);
            let mut part = Size::default();
            let mut shortest = usize::MAX;
            for (index, (model, segments)) in models.iter().zip(&segmented).enumerate() {
                let mut count = Count::default();
                for segment in clipped(segments, &stretch) {
                    if segment.is_listed() {
                        size.exact = false;
                        count.too_high += surely_wrong(model, &segment.range);
                    } else {
                        count.absorb(&quiet.in_closed_form(model, &segment)?);
                    }
                }
                let value = model.target().at(&stretch.from);
                let line =
                    |undefined: bool| encoder.least_bytes(index, &stretch.from, &value, undefined);
                part.bytes += (count.failures() - &count.undefined) * line(false)
                    + count.undefined.clone() * line(true);
                part.rows += count.failures();
                shortest = shortest.min(line(false)).min(line(true));
            }
            match quota.rows {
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

/// A lower bound on the failures in a range.
///
/// Far above 2^p the rounded input takes few values, and each is right for at most ⌈1/α⌉ of the k.
fn surely_wrong(model: &Model, range: &Range) -> Integer {
    let Behaviour::Linear(form) = model.arithmetic.behaviour(range) else {
        return Integer::new();
    };
    let Some(input) = form.x.input.filter(|_| form.whole.slope == 0) else {
        return Integer::new();
    };
    let [first, last] = [&range.from, &range.to].map(|k| input.line.at(k));
    let nearest_to_zero = Integer::new().clamp(&first, &last);
    let spacing = floor(&input.grid.ulp(&nearest_to_zero.abs().into())).max(1.into());
    let right = ((last - first) / spacing + 2) * ceil(&model.slope().enclose(1200).lo.recip());
    Integer::max(range.len() - right, Integer::ZERO)
}

/// A prefix of the range on which k and the exact values keep their signs and numbers of digits.
fn same_digits(models: &[Model], range: &Range) -> Range {
    let next_length = |n: &Integer| {
        if *n < 0 {
            1 - pow10(length(n) as u32 - 1)
        } else {
            pow10(length(n) as u32)
        }
    };
    let mut stretch = range
        .through(&(next_length(&range.from) - 1))
        .unwrap_or_else(|| range.prefix(0));
    for model in models {
        stretch = model.parts(&stretch).swap_remove(0);
        let line = model.target().staircase(&stretch);
        if let Some(end) = line.reaches(&next_length(&line.at(&stretch.from))) {
            stretch.to = (end - 1_u32).clamp(&stretch.from, &stretch.to);
        }
    }
    stretch
}
