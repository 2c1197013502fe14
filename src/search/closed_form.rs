//! Exact counts without listing.
//!
//! The range is cut into pieces on which the product x = RN(k)·c is linear in k and has one ulp u.
//! Above 2^p, k rounds to a multiple of some v, and RN(k) − k depends only on k mod 2v, so each
//! residue is a piece of its own. On a piece the computed value is
//!
//! - for u < 1, the i with x + u/2 − 1 < i ≤ x + u/2 (`dec:D` is the case u = 0);
//! - for u ≥ 1, the multiple ju with |x − ju| ≤ u/2, where equality counts for even j only.
//!
//! Those are lattice points in strips. A value is too high when it is above the line kα, and too
//! low unless it is above kα − 1.

use super::{failure::Count, lattice::Strip};
use crate::exact::{ceil, dyadic, exponent, floor, number::largest, pow2, range::Range, slope::Slope};
use crate::model::{Model, Shape, binary::Binary, format::Format};
use rug::{Integer, Rational};

/// Up to this precision, counting goes on for [`ROUNDED_BINADES`] past 2^p.
const MOST_BITS: u32 = 128;
/// Each further binade doubles the number of pieces.
const ROUNDED_BINADES: u32 = 12;

/// The largest k up to which the model is counted in closed form.
pub fn limit(model: &Model) -> Option<Integer> {
    match model.shortcut.shape() {
        Shape::Binary(binary) => {
            let bits = binary.format.precision;
            Some(pow2(if bits <= MOST_BITS { bits + ROUNDED_BINADES } else { bits }).min(largest()))
        }
        Shape::Decimal(_) => Some(largest()),
        Shape::Formula(_) => None,
    }
}

/// The k = first + t·stride for 0 ≤ t < len, on which x = (k + rounding)·constant.
#[derive(Clone)]
pub struct Piece<'a> {
    first: Integer,
    stride: Integer,
    len: Integer,
    rounding: Integer,
    constant: &'a Rational,
    ulp: Rational,
}

/// The pieces of a range within the model's [`limit`], and how many k lie past its overflow.
pub fn pieces<'a>(model: &'a Model, range: &Range) -> (Vec<Piece<'a>>, Integer) {
    let mut pieces = Vec::new();
    let mut undefined = Integer::new();
    match model.shortcut.shape() {
        Shape::Decimal(decimal) => pieces.push(Piece::unrounded(range, &decimal.constant)),
        Shape::Binary(binary) => {
            let overflow = model.shortcut.compute(&range.to).is_none().then(|| binary.overflows_from()).flatten();
            let last = overflow.map_or(range.to.clone(), |k| k - 1);
            undefined = range.after(&last).map_or(undefined, |rest| rest.len());
            // k = 0 has no binade, and does not fail if it has a value.
            if let Some(range) = range.through(&last).and_then(|range| range.after(&Integer::ZERO)) {
                split_by_rounding(binary, range, &mut pieces);
            }
        }
        Shape::Formula(_) => unreachable!("a formula has no closed-form limit"),
    }
    (pieces, undefined)
}

/// The count of a range within the model's [`limit`], on one thread and without its first k.
pub fn count(model: &Model, range: &Range) -> Count {
    let (pieces, undefined) = pieces(model, range);
    let mut total = Count { undefined, ..Count::default() };
    pieces.iter().for_each(|piece| total.absorb(piece.count(model.slope())));
    total
}

fn split_by_rounding<'a>(binary: &'a Binary, range: Range, pieces: &mut Vec<Piece<'a>>) {
    let format = Format::unbounded(binary.format.precision);
    let mut rest = Some(range);
    for doubling in 0.. {
        let Some(range) = rest else { break };
        let end = pow2(format.precision + doubling);
        rest = range.after(&end);
        let Some(part) = range.through(&end) else { continue };
        let stride = if doubling == 0 { Integer::from(1) } else { pow2(doubling + 1) };
        let mut first = part.from.clone();
        while first <= part.to && Integer::from(&first - &part.from) < stride {
            let class = Piece {
                len: Integer::from(&part.to - &first) / &stride + 1,
                rounding: format.round(&first).to_integer().unwrap_or_default() - &first,
                first: first.clone(),
                stride: stride.clone(),
                ..Piece::unrounded(&part, &binary.constant)
            };
            class.split_by_ulp(format, pieces);
            first += 1;
        }
    }
}

impl<'a> Piece<'a> {
    fn unrounded(range: &Range, constant: &'a Rational) -> Piece<'a> {
        Piece {
            first: range.from.clone(),
            stride: 1.into(),
            len: range.len(),
            rounding: 0.into(),
            constant,
            ulp: Rational::new(),
        }
    }

    fn product(&self) -> Rational {
        self.constant.clone() * Integer::from(&self.first + &self.rounding)
    }

    fn split_by_ulp(mut self, format: Format, pieces: &mut Vec<Piece<'a>>) {
        while self.len > 0 {
            let product = self.product();
            let in_binade = |e: i32| ceil(&((dyadic(e) - &product) / self.constant / &self.stride));
            let len = exponent(&product).map_or(self.len.clone(), |e| in_binade(e).min(self.len.clone()));
            pieces.push(Piece { len: len.clone(), ulp: format.ulp(&product), ..self.clone() });
            self.first += &len * &self.stride;
            self.len -= len;
        }
    }

    /// How many of the piece's values are too high and too low.
    pub fn count(&self, slope: &Slope) -> Count {
        // Everything is counted in units of 1/scale. The scale makes c and u/2 whole, and is fine
        // enough that α cut off to a unit gives every kα its true floor.
        let size = Integer::from(&self.len * &self.stride + &self.first).significant_bits();
        let bits = (size + slope.separation_bits(size)).max(self.ulp.denom().significant_bits());
        let scale = self.constant.denom().clone() << bits;
        let units = |x: Rational| floor(&(x * &scale));
        let (x, half) = (units(self.product()), units(self.ulp.clone() >> 1));
        let strip = |denominator: Integer, lower: Integer, upper: Integer| Strip {
            columns: self.len.clone(),
            slope: units(self.constant.clone() * &self.stride),
            denominator,
            lower: lower + &x,
            upper: upper + &x,
        };
        // Each strip comes with the offset of its values: i, or 2u·i, or 2u·i + u.
        let strips = if self.ulp < 1 {
            vec![(strip(scale.clone(), half.clone() - &scale, half), Integer::new())]
        } else {
            let even = strip(half.clone() * 4, -half.clone() - 1, half.clone());
            let odd = strip(half.clone() * 4, half.clone() * -3, -half.clone() - 1);
            vec![(even, Integer::new()), (odd, half * 2)]
        };
        let alpha = slope.floor(&scale);
        let (rise, start) = (alpha.clone() * &self.stride, alpha * &self.first);
        let above = |start: Integer| -> Integer {
            strips.iter().map(|(strip, offset)| strip.above(&rise, &(&start - offset).into())).sum()
        };
        Count { too_low: &self.len - above(start.clone() - &scale), too_high: above(start), ..Count::default() }
    }
}
