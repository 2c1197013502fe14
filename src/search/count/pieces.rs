//! Counting a linear form exactly, without listing.
//!
//! The range is cut into pieces on which x is linear in k, and has one sign and one ulp u. Above
//! 2^p, the input n rounds to a multiple of some v, and RN(n) − n depends only on n mod 2v, so each
//! residue is a piece of its own.
//!
//! On a piece the computed values are the multiples of w = max(u, 1). The value is at least i·w from
//! some threshold θ(i) of x on, and θ(i + 2) = θ(i) + 2w, because ties look only at parity. So the
//! pairs of k and computed value are the lattice points of two strips, or of one if the thresholds
//! are evenly spaced. A value is too high when it is above the truth's line, and too low unless it
//! is above that line less 1. Nothing here asks the radix to be 2, or the rounding to be to nearest.

use super::lattice::Strip;
use crate::exact::{
    ceil, exponent, floor, pow2, range::Range, rounding::Cut, staircase::Staircase, target::Target,
};
use crate::model::{
    grid::Direction,
    linear::{Linear, RoundedInput},
};
use crate::search::failure::Count;
use rug::{Integer, Rational, ops::DivRounding};

/// The k = first + t·stride for 0 ≤ t < len, on which x = start + t·step.
#[derive(Clone)]
pub struct Piece {
    first: Integer,
    stride: Integer,
    len: Integer,
    start: Rational,
    step: Rational,
    /// Zero if x is not rounded.
    ulp: Rational,
}

/// The spacing of the rounded input where it is widest on the range.
fn spacing(input: &RoundedInput, range: &Range) -> Integer {
    let largest = input
        .line
        .at(&range.from)
        .abs()
        .max(input.line.at(&range.to).abs());
    floor(&input.grid.ulp(&(largest - 1_u32).into())).max(1.into())
}

/// How many bits the rounded input loses on the range: in binary, how many binades it reaches above 2^p.
pub fn rounded_binades(form: &Linear, range: &Range) -> u32 {
    form.x
        .input
        .as_ref()
        .map_or(0, |input| spacing(input, range).significant_bits() - 1)
}

/// About how many pieces a range has, without making them.
pub fn estimate(form: &Linear, range: &Range) -> u64 {
    let residues = match rounded_binades(form, range) {
        0 => 0,
        binades => pow2(binades.min(60) + 2).min(range.len()).to_u64_wrapping(),
    };
    let size = |k: &Integer| exponent(&form.x.at(k));
    let binades = match (form.grid, size(&range.from), size(&range.to)) {
        (None, ..) => 0,
        (_, Some(a), Some(b)) => a.abs_diff(b).min(range.len().significant_bits()),
        _ => range.len().significant_bits(),
    };
    2 * residues + u64::from(binades) + 1
}

/// The pieces of a range.
pub fn of(form: &Linear, range: &Range) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut add = |first: Integer, stride: &Integer, last: &Integer, n_step: Integer| {
        let len = Integer::from(last - &first) / stride + 1;
        let start = form.x.at(&first);
        let step = form.x.line.slope.clone() * n_step;
        Piece {
            first,
            stride: stride.clone(),
            len,
            start,
            step,
            ulp: Rational::new(),
        }
        .split(form, &mut pieces);
    };
    let Some(input @ RoundedInput { line, grid }) = &form.x.input else {
        add(range.from.clone(), Integer::ONE, &range.to, 1.into());
        return pieces;
    };
    // A new part starts where n reaches −2^e, and where it passes 2^e.
    let widest = spacing(input, range);
    let edges = (0..)
        .map(|binade| floor(&grid.radix.power(binade)))
        .take_while(|spacing| *spacing < widest)
        .map(|spacing| spacing * grid.exact_to());
    let starts = edges
        .flat_map(|edge| [-edge.clone(), edge + 1])
        .map(|n| (n - &line.offset).div_ceil(&line.slope));
    for part in range.split(starts) {
        let period = match spacing(input, &part) {
            one if one == 1 => one,
            spacing => spacing * 2,
        };
        let stride = period.clone() / period.gcd(&line.slope);
        let mut first = part.from.clone();
        while first <= part.to && Integer::from(&first - &part.from) < stride {
            add(
                first.clone(),
                &stride,
                &part.to,
                Integer::from(&stride * &line.slope),
            );
            first += 1;
        }
    }
    pieces
}

impl Piece {
    /// Cuts it where x changes its sign or, if x is rounded, its binade.
    fn split(mut self, form: &Linear, pieces: &mut Vec<Piece>) {
        while self.len > 0 {
            let len = self
                .alike(form)
                .map_or(self.len.clone(), |len| len.min(self.len.clone()));
            let ulp = form
                .grid
                .map_or(Rational::new(), |grid| grid.ulp(&self.start));
            pieces.push(Piece {
                len: len.clone(),
                ulp,
                ..self.clone()
            });
            self.first += &len * &self.stride;
            self.start += self.step.clone() * &len;
            self.len -= len;
        }
    }

    /// For how many steps x keeps the sign and the binade of its start. `None` if it does for ever.
    fn alike(&self, form: &Linear) -> Option<Integer> {
        if self.step == 0 || (form.grid.is_none() && !form.cut.looks_at_sign()) {
            return None;
        }
        let size = self.start.clone().abs();
        let speed = self.step.clone().abs();
        let grows = (self.start < 0) == (self.step < 0);
        let Some(grid) = form.grid else {
            return if size == 0 {
                Some(1.into())
            } else {
                (!grows).then(|| ceil(&(size / speed)))
            };
        };
        Some(match grid.radix.exponent(&size) {
            None => 1.into(),
            Some(e) if grows => ceil(&((grid.radix.power(e) - size) / speed)),
            Some(e) => floor(&((size - grid.radix.power(e - 1)) / speed)) + 1,
        })
    }

    /// θ(i) in units of 1/scale: the least x whose value is at least i·w.
    fn threshold(&self, cut: Cut, direction: Direction, i: u32, scale: &Integer) -> Integer {
        let value = self.ulp.clone().max(1.into()) * i;
        // The cut of y is at least that value from this edge on, or from just after it.
        let edge = value.clone() - cut.shift(false);
        let at_edge = cut.of(&edge) >= value;
        if self.ulp == 0 {
            return floor(&(edge * scale)) + u32::from(!at_edge);
        }
        // The rounded x must be j·u or more. To nearest, the tie before that goes to it if j is even.
        let steps = edge / &self.ulp;
        let j = if at_edge {
            ceil(&steps)
        } else {
            floor(&steps) + 1
        };
        let (halves_before, is_open) = match direction {
            Direction::Nearest => (1, j.is_odd()),
            Direction::Up => (2, true),
            Direction::Down | Direction::Zero => (0, false),
        };
        floor(&((j - Rational::from((halves_before, 2))) * &self.ulp * scale)) + u32::from(is_open)
    }

    /// How many of the piece's values are too high and too low.
    pub fn count(&self, form: &Linear, target: &Target) -> Count {
        let last = Integer::from(&self.len - 1) * &self.stride + &self.first;
        let truth = target.staircase(&Range {
            from: self.first.clone(),
            to: last,
        });
        let mut count = self.count_against(form, &truth);
        if let Some(ties) = self.odd_ties(&truth) {
            let lowered = Staircase {
                start: truth.start.clone() - 1,
                ..truth.clone()
            };
            let counted = ties.count_against(form, &truth);
            let due = ties.count_against(form, &lowered);
            count.too_high += due.too_high - counted.too_high;
            count.too_low += due.too_low - counted.too_low;
        }
        count
    }

    /// The part of it where a truth with ties to even is 1 below its line's floor.
    fn odd_ties(&self, truth: &Staircase) -> Option<Piece> {
        if !truth.to_even {
            return None;
        }
        let (t, period) = truth.odd_ties(&self.first, &self.stride)?;
        (t < self.len).then(|| Piece {
            first: Integer::from(&t * &self.stride) + &self.first,
            stride: Integer::from(&period * &self.stride),
            len: Integer::from(&self.len - &t).div_ceil(&period),
            start: self.step.clone() * &t + &self.start,
            step: self.step.clone() * &period,
            ulp: self.ulp.clone(),
        })
    }

    /// The count against the plain floor of a line.
    fn count_against(&self, form: &Linear, truth: &Staircase) -> Count {
        // Everything is counted in units of 1/scale, which make x, u/2, 1/2 and the truth whole.
        let denominators = [
            self.start.denom(),
            self.step.denom(),
            &(self.ulp.denom().clone() * 2),
        ];
        let scale = denominators
            .into_iter()
            .fold(truth.scale.clone(), Integer::lcm);
        let units = |x: &Rational| floor(&(x.clone() * &scale));
        let x = units(&self.start);
        let width = units(&self.ulp.clone().max(1.into()));
        let cut = form.cut.on_side(self.start < 0);
        let direction = form.grid.map_or(Direction::Nearest, |grid| {
            grid.direction.on_side(self.start < 0)
        });
        let [even, odd, next] = [0, 1, 2].map(|i| self.threshold(cut, direction, i, &scale));
        // The points (t, i) with from ≤ x − i·period < to.
        let strip = |period: Integer, from: &Integer, to: &Integer| Strip {
            columns: self.len.clone(),
            slope: units(&self.step),
            denominator: period,
            lower: (&x - to).into(),
            upper: (&x - from).into(),
        };
        // Each strip comes with the offset of its values: i·w, or 2i·w and 2i·w + w.
        let strips = if Integer::from(&odd - &even) == width {
            vec![(strip(width, &even, &odd), Integer::new())]
        } else {
            let period: Integer = width.clone() * 2;
            vec![
                (strip(period.clone(), &even, &odd), Integer::new()),
                (strip(period, &odd, &next), width),
            ]
        };
        // The truth, less the whole line that the model adds after its cut.
        let finer = Integer::from(&scale / &truth.scale);
        let rise = (truth.rise.clone() * &finer - form.whole.slope.clone() * &scale) * &self.stride;
        let start = truth.numerator(&self.first) * finer - form.whole.at(&self.first) * &scale;
        let above = |start: Integer| -> Integer {
            strips
                .iter()
                .map(|(strip, offset)| strip.above(&rise, &(&start - offset).into()))
                .sum()
        };
        Count {
            too_low: &self.len - above(start.clone() - &scale),
            too_high: above(start),
            ..Count::default()
        }
    }
}
