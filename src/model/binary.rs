//! The binary models: ⌊RN(RN(k)·c)⌋ with c = RN(α), where RN rounds to p bits, ties to even.
//!
//! MPFR evaluates every format at every size. In machine words, f32 and f64 use the hardware, and
//! f80 uses one 64×64→128 multiplication and one rounding.

use super::{
    Shape, Shortcut, TOO_WIDE, UNDEFINED,
    format::Format,
    trace::{StepValue, Trace},
    word,
};
use crate::exact::{interval::Interval, number::largest, pow2, range::Range, slope::Slope};
use rug::{Assign, Float, Integer, Rational, float::Round};

pub struct Binary {
    pub format: Format,
    pub stored: Float,
    /// The stored constant as a fraction; zero if it overflowed.
    pub constant: Rational,
    /// Encloses constant − α.
    error: Interval,
}

impl Binary {
    pub fn new(format: Format, slope: &Slope) -> Binary {
        // α is irrational, so some enclosure is narrow enough for both ends to round alike.
        let mut bits = format.precision + 64;
        let stored = loop {
            let alpha = slope.enclose(bits);
            let stored = format.round(&alpha.lo);
            if stored == format.round(&alpha.hi) {
                break stored;
            }
            bits *= 2;
        };
        let constant = stored.to_rational().unwrap_or_default();
        Binary { format, error: slope.error_of(&constant), stored, constant }
    }

    /// RN(k) and the rounded product.
    fn rounded(&self, k: &Integer) -> (Float, Float) {
        let factor = self.format.round(k);
        let product = self.format.round(&factor * &self.stored);
        (factor, product)
    }

    /// The least k with no value. Rounding is monotone, so no larger k has one either.
    pub fn overflows_from(&self) -> Option<Integer> {
        let overflows = |k: &Integer| !self.rounded(k).1.is_finite();
        let (mut lo, mut hi) = (Integer::new(), largest());
        if !overflows(&hi) {
            return None;
        }
        while lo < hi {
            let middle = Integer::from(&lo + &hi) >> 1_u32;
            if overflows(&middle) { hi = middle } else { lo = middle + 1 }
        }
        Some(lo)
    }

    /// The stored constant as m·2^-s with m < 2^64, if it has that form for some s in 1..128.
    pub fn as_scaled_word(&self) -> Option<(u64, u32)> {
        let (significand, exponent) = self.stored.to_integer_exp()?;
        Some((significand.to_u64()?, u32::try_from(-exponent).ok().filter(|s| (1..128).contains(s))?))
    }

    fn words_by_mpfr(&self, ks: &[u64], out: &mut [i64]) {
        let (mut value, mut floor) = (Float::new(self.format.precision), Integer::new());
        for (&k, out) in ks.iter().zip(out) {
            // The constant is finite and the product near 2^63 at most, so nothing overflows.
            value.assign(k);
            value *= &self.stored;
            value.floor_mut();
            *out = match value.to_f64() {
                exact if exact < 2_f64.powi(53) => exact as i64,
                _ => {
                    floor.assign(value.to_integer().unwrap_or_default());
                    word(floor.to_i64())
                }
            };
        }
    }
}

/// ⌊RN(k·m)·2^-s⌋ at 64 bits, for k < 2^63, which f80 holds exactly.
#[inline]
fn extended(k: u64, significand: u64, shift: u32) -> i64 {
    let mut product = u128::from(k) * u128::from(significand);
    let dropped = 64 - ((product >> 64) as u64).leading_zeros();
    if dropped > 0 {
        // Just under half a unit, or exactly half if the last kept bit is odd. k < 2^63 leaves room.
        let mask = u64::MAX >> (64 - dropped);
        product += u128::from((mask >> 1) + ((product as u64 >> dropped) & 1));
        product &= !u128::from(mask);
    }
    word(i64::try_from(product >> shift).ok())
}

/// The floor of a hardware product, which is never negative.
#[inline]
fn hardware(product: f64) -> i64 {
    if product < 2_f64.powi(63) { product as i64 } else { TOO_WIDE }
}

impl Shortcut for Binary {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        // Not `to_integer`, which rounds to nearest.
        self.rounded(k).1.to_integer_round(Round::Down).map(|(floor, _)| floor)
    }

    fn compute_words(&self, ks: &[u64], out: &mut [i64]) {
        let pairs = ks.iter().zip(out.iter_mut());
        match (self.format, self.as_scaled_word()) {
            _ if !self.stored.is_finite() => out.fill(UNDEFINED),
            (Format::F32, _) => {
                let c = self.stored.to_f32();
                pairs.for_each(|(&k, out)| *out = hardware(f64::from(k as i64 as f32 * c)));
            }
            (Format::F64, _) => {
                let c = self.stored.to_f64();
                pairs.for_each(|(&k, out)| *out = hardware(k as i64 as f64 * c));
            }
            (Format::F80, Some((m, s))) => pairs.for_each(|(&k, out)| *out = extended(k, m, s)),
            _ => self.words_by_mpfr(ks, out),
        }
    }

    fn bound(&self, range: &Range) -> Option<Interval> {
        let (last, top) = self.rounded(&range.to);
        if !top.is_finite() {
            return None;
        }
        let half_ulp = |x: &Rational| Format::unbounded(self.format.precision).ulp(x) >> 1_u32;
        // The constant: kc = kα + k(c − α).
        let mut error = &self.error * &Interval::of(range);
        if range.to > pow2(self.format.precision) {
            // RN(k) is within half an ulp of k, and the constant multiplies that.
            error = &error + &Interval::within(half_ulp(&Rational::from(&range.to)) * &self.constant);
        }
        // The product x. While its ulp u is below 1, integers are even multiples of u, so RN(x)
        // reaches the next one exactly when x + u/2 does: ⌊RN(x)⌋ = ⌊x + u/2⌋. Otherwise
        // |RN(x) − x| ≤ u/2. A subnormal product is exact, since RN(k) is a whole number.
        let least = half_ulp(&(self.format.round(&range.from).to_rational()? * &self.constant));
        let most = half_ulp(&(last.to_rational()? * &self.constant));
        let rounding = if most < 0.5 { Interval::new(least, most) } else { Interval::within(most) };
        Some(&error + &rounding)
    }

    fn trace(&self, k: &Integer) -> Trace {
        let (factor, product) = self.rounded(k);
        let show = |x: &Float| x.to_rational().map_or_else(|| StepValue::Other(x.to_string()), StepValue::Number);
        let unrounded = factor.to_rational().filter(|_| self.stored.is_finite()).map(|x| x * &self.constant);
        let mut trace = Trace { before_floor: product.to_rational(), ..Trace::default() };
        trace.push(
            "stored constant",
            self.format,
            show(&self.stored),
            self.stored.is_finite().then(|| self.error.lo.clone()),
        );
        trace.push("stored k", self.format, show(&factor), factor.to_rational().map(|x| x - k));
        if let Some(unrounded) = &unrounded {
            trace.push("their product", "exact", StepValue::Number(unrounded.clone()), None);
            trace.ulp = product.is_finite().then(|| self.format.ulp(unrounded));
        }
        trace.push(
            "rounded product",
            self.format,
            show(&product),
            product.to_rational().zip(unrounded).map(|(a, b)| a - b),
        );
        trace
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Binary(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn machine_words_agree_with_mpfr() {
        let mut rng = fastrand::Rng::with_seed(6);
        for text in ["phi", "sqrt(3)", "sqrt(2)/1000", "sqrt(1e12+7)", "(-1e19+sqrt(1e38+1))/1e22", "wythoff:1e19"] {
            let slope: Slope = text.parse().unwrap();
            for format in Format::STANDARD.into_iter().chain([2, 11, 200].map(Format::unbounded)) {
                let model = Binary::new(format, &slope);
                let ks: Vec<u64> = (0..4000)
                    .map(|_| (rng.u64(..) >> rng.u32(1..64)) & (!0 << rng.u32(0..64)).max(rng.u64(..)))
                    .filter(|&k| slope.floor(k) < pow2(63))
                    .collect();
                let mut out = vec![0; ks.len()];
                model.compute_words(&ks, &mut out);
                for (&k, got) in ks.iter().zip(out) {
                    assert_eq!(got, word(model.compute(&k.into()).unwrap().to_i64()), "{format} on {text} at {k}");
                }
            }
        }
    }

    #[test]
    fn overflow_starts_where_the_product_passes_the_largest_value() {
        let model = Binary::new(Format::F32, &Slope::phi());
        let edge = model.overflows_from().unwrap();
        assert!(model.compute(&edge).is_none() && model.compute(&(edge.clone() - 1)).is_some());
        assert!((edge.to_f64() * 1.618_034 / f64::from(f32::MAX) - 1.0).abs() < 1e-6);
        assert!(Binary::new(Format::F80, &Slope::phi()).overflows_from().is_none());
    }
}
