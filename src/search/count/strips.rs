//! Counts a piece of single k by floor sums.
//!
//! Adding their period to x adds it to the value of the snaps. So for each value v that they give in one period, the
//! pairs of t and computed value v + i·period are the lattice points of a strip. A value is too high when it is above
//! the exact line, and too low unless it is above that line less 1.

use super::{Poll, piece::Piece, snap};
use crate::error::Result;
use crate::exact::{floor, sieve::floor_sum::floor_sum, staircase::Staircase};
use crate::search::failure::Count;
use rug::{Integer, Rational, ops::DivRounding};

pub fn count(piece: &Piece, truth: &Staircase, poll: Poll) -> Result<Count> {
    // Everything is counted in units of 1/scale, which make x and the exact line whole. The period is whole too.
    let scale = truth
        .scale
        .clone()
        .lcm(piece.x.offset.denom())
        .lcm(piece.x.slope.denom());
    let unit = Rational::from((1, &scale));
    let in_units = |x: &Rational| floor(&(x.clone() * &scale));
    let x = in_units(&piece.x.offset);
    let finer = Integer::from(&scale / &truth.scale);
    let rise = truth.rise.clone() * &finer * &piece.stride;
    let start = truth.numerator(&piece.first) * finer;
    let slope = in_units(&piece.x.slope);
    let period = in_units(&snap::period(&piece.snaps));
    let mut count = Count {
        too_low: piece.len.clone(),
        ..Count::default()
    };
    for level in snap::levels(&piece.snaps) {
        poll()?;
        let strip = Strip {
            columns: piece.len.clone(),
            slope: slope.clone(),
            denominator: period.clone(),
            lower: &x - level.to.first(Rational::ZERO, &unit),
            upper: &x - level.from.first(Rational::ZERO, &unit),
        };
        let line = &start - in_units(&level.value);
        count.too_high += strip.above(&rise, &line);
        count.too_low -= strip.above(&rise, &(line - &scale));
    }
    Ok(count)
}

/// The points (t, i) with 0 ≤ t < `columns` and slope·t + lower < i·denominator ≤ slope·t + upper.
struct Strip {
    columns: Integer,
    denominator: Integer,
    slope: Integer,
    lower: Integer,
    upper: Integer,
}

/// The t with start ≤ t < end.
type Columns = (Integer, Integer);

impl Strip {
    /// How many of the points have i·denominator > slope·t + offset.
    fn above(&self, slope: &Integer, offset: &Integer) -> Integer {
        // The line is under the strip, then inside it, then over it, or the other way round.
        let drift = Integer::from(slope - &self.slope);
        let under = self.at_most(&drift, Integer::from(&self.lower - offset));
        let not_over = self.at_most(&drift, Integer::from(&self.upper - offset));
        let inside = if drift < 0 {
            (not_over.0, under.0.clone())
        } else {
            (under.1.clone(), not_over.1)
        };
        let whole = if Integer::from(&self.upper - &self.lower) == self.denominator {
            under.1 - under.0
        } else {
            self.sum(&under, &self.slope, &self.upper) - self.sum(&under, &self.slope, &self.lower)
        };
        whole + self.sum(&inside, &self.slope, &self.upper) - self.sum(&inside, slope, offset)
    }

    /// The columns with drift·t ≤ limit.
    fn at_most(&self, drift: &Integer, limit: Integer) -> Columns {
        let clamp = |t: Integer| t.clamp(&Integer::ZERO, &self.columns);
        match drift.cmp0() {
            std::cmp::Ordering::Less => (clamp(limit.div_ceil(drift)), self.columns.clone()),
            std::cmp::Ordering::Greater => (Integer::new(), clamp(limit.div_floor(drift) + 1)),
            std::cmp::Ordering::Equal => {
                (Integer::new(), self.columns.clone() * u32::from(limit >= 0))
            }
        }
    }

    /// Σ ⌊(slope·t + offset)/denominator⌋ over the columns.
    fn sum(&self, (start, end): &Columns, slope: &Integer, offset: &Integer) -> Integer {
        if start >= end {
            return Integer::new();
        }
        floor_sum(
            &(end - start).into(),
            &self.denominator,
            slope,
            &(slope * start + offset).into(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_point() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..5000 {
            let n = rng.i64(0..30);
            let m = rng.i64(1..12);
            let a = rng.i64(-9..9);
            let lower = rng.i64(-20..20);
            let upper = lower + rng.i64(0..=m);
            let c = a + rng.i64(-3..4);
            let offset = rng.i64(-30..30);
            let points = (0..n).flat_map(|t| (-400..400).map(move |i| (t, i * m)));
            let plain = points
                .filter(|&(t, y)| a * t + lower < y && y <= a * t + upper && y > c * t + offset)
                .count();
            let strip = Strip {
                columns: n.into(),
                denominator: m.into(),
                slope: a.into(),
                lower: lower.into(),
                upper: upper.into(),
            };
            assert_eq!(strip.above(&c.into(), &offset.into()), plain);
        }
    }
}
