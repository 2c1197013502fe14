//! The binary models: cut(RN(RN(k)·c)) with c = RN(α), where RN rounds to p bits, ties to even.
//!
//! MPFR evaluates every format at every size, and is the definition. Up to 128 bits, the
//! [`kernels`](super::kernels) are much quicker.

use super::{
    Arithmetic, Band, Kernel, Model, Origin, Pace,
    format::Format,
    kernels::{Hardware, Scaled, by_hardware},
    linear::{Argument, Behaviour, Linear, RoundedInput},
    one_by_one,
    trace::{StepValue, Trace},
};
use crate::exact::{
    dyadic, interval::Interval, line::Line, pow2, range::Range, rounding::Cut, target::Target,
};
use rug::{Float, Integer, Rational, float::Round};

struct Binary {
    format: Format,
    cut: Cut,
    stored: Float,
    /// The stored constant as a fraction; zero if it overflowed.
    constant: Rational,
    hardware: Option<Hardware>,
    scaled: Option<Scaled>,
}

impl Model {
    pub(crate) fn binary(format: Format, target: &Target) -> Model {
        Model::wrap(
            format.to_string(),
            Origin::Binary(format),
            target,
            Binary::new(format, target),
        )
    }
}

impl Binary {
    fn new(format: Format, target: &Target) -> Binary {
        // Only a fraction can be a tie, and its enclosure is a point.
        let stored = target.slope().refine(format.precision + 64, |alpha| {
            Some(format.round(&alpha.lo)).filter(|stored| *stored == format.round(&alpha.hi))
        });
        let single = format == Format::F32;
        let hardware =
            ((single || format == Format::F64) && stored.is_finite()).then(|| Hardware {
                constant: stored.to_f64(),
                single,
            });
        let scaled = stored.to_integer_exp().and_then(|(significand, exponent)| {
            let shift = u32::try_from(-exponent)
                .ok()
                .filter(|shift| (1..256).contains(shift))?;
            Some(Scaled {
                significand: significand.to_u128()?,
                shift,
                precision: format.precision,
            })
        });
        let constant = stored.to_rational().unwrap_or_default();
        Binary {
            format,
            cut: target.rounding().cut(),
            stored,
            constant,
            hardware,
            scaled,
        }
    }

    /// RN(k) and the rounded product.
    fn rounded(&self, k: &Integer) -> (Float, Float) {
        let factor = self.format.round(k);
        let product = self.format.round(&factor * &self.stored);
        (factor, product)
    }

    fn has_value(&self, k: &Integer) -> bool {
        self.rounded(k).1.is_finite()
    }
}

/// The k nearest to zero and the k furthest from it, in a range of one sign.
fn near_and_far(range: &Range) -> (&Integer, &Integer) {
    if range.from < 0 {
        (&range.to, &range.from)
    } else {
        (&range.from, &range.to)
    }
}

impl Arithmetic for Binary {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        let product = self.rounded(k).1;
        match self.cut {
            Cut::Floor => product
                .to_integer_round(Round::Down)
                .map(|(floor, _)| floor),
            cut => product.to_rational().map(|x| cut.of(&x)),
        }
    }

    fn compute_narrow(&self, ks: &[i64], out: &mut [i64]) {
        match (self.hardware, self.scaled) {
            (Some(hardware), _) => by_hardware(hardware, self.cut, ks, out),
            (_, Some(scaled)) if scaled.is_extended() => scaled.extended(self.cut, ks, out),
            (_, Some(scaled)) => scaled.any(self.cut, ks, out),
            _ => one_by_one(self, ks, out),
        }
    }

    fn compute_wide(&self, ks: &[i128], out: &mut [i128]) {
        match self.scaled {
            Some(scaled) => scaled.any(self.cut, ks, out),
            None => one_by_one(self, ks, out),
        }
    }

    fn band(&self, range: &Range) -> Option<Band> {
        let (near, far) = near_and_far(range);
        let (last, top) = self.rounded(far);
        if !top.is_finite() {
            return None;
        }
        let half_ulp = |x: &Rational| Format::unbounded(self.format.precision).ulp(x) >> 1_u32;
        // The product x has an ulp u. While u is small, the points where the cut changes are even
        // multiples of u, so RN(x) reaches one exactly when x comes within u/2: ⌊RN(x)⌋ = ⌊x + u/2⌋
        // and ⌈RN(x)⌉ = ⌈x − u/2⌉. Otherwise |RN(x) − x| ≤ u/2. A subnormal product is exact, since
        // RN(k) is a whole number.
        let least = half_ulp(&(self.format.round(near).to_rational()? * &self.constant));
        let most = half_ulp(&(last.to_rational()? * &self.constant));
        let cut = self.cut.on_side(range.from < 0);
        let small = most
            < if matches!(cut, Cut::Floor | Cut::Ceil) {
                0.5
            } else {
                0.25
            };
        let ties_go_up = matches!(cut, Cut::Floor | Cut::HalfUp);
        let mut offsets = match (small, ties_go_up) {
            _ if cut == Cut::HalfEven => Interval::within(most),
            (true, true) => Interval::new(least, most),
            (true, false) => Interval::new(-most, -least),
            (false, _) => Interval::within(most),
        };
        if *far.as_abs() > pow2(self.format.precision) {
            // RN(k) is within half an ulp of k, and the constant multiplies that.
            offsets = &offsets + &Interval::within(half_ulp(&Rational::from(far)) * &self.constant);
        }
        if !ties_go_up {
            // ⌈y⌉ = ⌊y + 1 − η⌋ for every small enough η > 0.
            offsets.lo -= dyadic(-2 * self.format.precision as i32 - 64);
        }
        Some(Band {
            slope: self.constant.clone(),
            offsets: offsets.shifted(&cut.shift(false)),
        })
    }

    /// Rounding is monotone, so the k without a value are those from some size on.
    fn behaviour(&self, range: &Range) -> Behaviour {
        let (near, far) = near_and_far(range);
        let precision = self.format.precision;
        if !self.has_value(far) {
            return if self.has_value(near) {
                Behaviour::Unknown
            } else {
                Behaviour::Undefined
            };
        }
        let input = Some(RoundedInput {
            line: Line::k(),
            precision,
        });
        let x = Argument {
            input,
            line: Line {
                slope: self.constant.clone(),
                offset: Rational::new(),
            },
        };
        Behaviour::Linear(Box::new(Linear {
            x,
            precision: Some(precision),
            cut: self.cut,
            whole: Line::default(),
        }))
    }

    fn is_always_linear(&self) -> bool {
        true
    }

    fn kernel(&self) -> Option<Kernel> {
        match (self.hardware, self.scaled) {
            _ if !matches!(self.cut, Cut::Floor | Cut::Trunc) => None,
            (
                Some(Hardware {
                    constant,
                    single: false,
                }),
                _,
            ) => Some(Kernel::Double(constant)),
            (
                _,
                Some(Scaled {
                    significand,
                    shift: shift @ ..=63,
                    precision: 64,
                }),
            ) => Some(Kernel::Extended {
                significand: significand as u64,
                shift,
            }),
            _ => None,
        }
    }

    fn pace(&self) -> Pace {
        if self.hardware.is_some() || self.scaled.is_some() {
            Pace::Words
        } else {
            Pace::Slow
        }
    }

    fn trace(&self, k: &Integer, target: &Target) -> Trace {
        let (factor, product) = self.rounded(k);
        let show = |x: &Float| {
            x.to_rational()
                .map_or_else(|| StepValue::Other(x.to_string()), StepValue::Number)
        };
        let unrounded = factor
            .to_rational()
            .filter(|_| self.stored.is_finite())
            .map(|x| x * &self.constant);
        let mut trace = Trace {
            before_cut: product.to_rational().map(|x| (x, self.cut)),
            ..Trace::default()
        };
        let error = self
            .stored
            .is_finite()
            .then(|| target.slope().error_of(&self.constant));
        trace.push("stored constant", self.format, show(&self.stored), error);
        trace.push(
            "stored k",
            self.format,
            show(&factor),
            factor.to_rational().map(|x| x - k),
        );
        if let Some(unrounded) = &unrounded {
            trace.push(
                "their product",
                "exact",
                StepValue::Number(unrounded.clone()),
                None,
            );
            trace.ulp = product.is_finite().then(|| self.format.ulp(unrounded));
        }
        let error = product.to_rational().zip(unrounded).map(|(a, b)| a - b);
        trace.push("rounded product", self.format, show(&product), error);
        trace
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::rounding::Rounding;
    use crate::model::word::Word;

    /// Long runs of zeros make ties.
    fn any_k(rng: &mut fastrand::Rng, bits: u32) -> i128 {
        let size =
            (rng.u128(..) >> rng.u32(129 - bits..128)) & (!0 << rng.u32(0..bits)).max(rng.u128(..));
        if rng.bool() {
            size as i128
        } else {
            -(size as i128)
        }
    }

    #[test]
    fn machine_words_agree_with_mpfr() {
        let mut rng = fastrand::Rng::with_seed(6);
        for text in [
            "phi",
            "sqrt(2)/1000",
            "sqrt(1e12+7)",
            "(-1e19+sqrt(1e38+1))/1e22",
            "wythoff:1e19",
            "0.75",
            "1.15",
        ] {
            let formats = Format::STANDARD
                .into_iter()
                .chain([2, 11, 64, 128, 200].map(Format::unbounded));
            for (format, rounding) in
                formats.flat_map(|format| Rounding::ALL.map(|rounding| (format, rounding)))
            {
                let target = Target::new(text.parse().unwrap(), rounding);
                let model = Binary::new(format, &target);
                let fits = |k: &i128, bits: u32| target.slope().floor(*k).significant_bits() < bits;
                let start = any_k(&mut rng, 60).abs() as i64;
                let random = (0..600)
                    .map(|_| any_k(&mut rng, 63))
                    .filter(|k| fits(k, 63))
                    .map(|k| k as i64);
                let near = (start..start + 200).filter(|k| fits(&(*k).into(), 63));
                for ks in [random.collect::<Vec<i64>>(), near.collect()] {
                    let mut out = vec![0; ks.len()];
                    model.compute_narrow(&ks, &mut out);
                    for (&k, got) in ks.iter().zip(out) {
                        assert_eq!(
                            got,
                            i64::of(model.compute(&k.into())),
                            "{format} on {target} at {k}"
                        );
                    }
                }
                let ks: Vec<i128> = (0..400)
                    .map(|_| any_k(&mut rng, 127))
                    .filter(|k| fits(k, 127))
                    .collect();
                let mut out = vec![0; ks.len()];
                model.compute_wide(&ks, &mut out);
                for (&k, got) in ks.iter().zip(out) {
                    assert_eq!(
                        got,
                        i128::of(model.compute(&k.into())),
                        "{format} on {target} at {k}"
                    );
                }
            }
        }
    }
}
