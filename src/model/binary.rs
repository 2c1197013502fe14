//! The binary models: cut(R(R(k)·c)) with c = R(α), where R rounds to p bits.
//!
//! MPFR evaluates every format at every size, and is the definition. Up to 128 bits, the
//! [`kernels`](super::kernels) are much quicker.

use super::{
    Arithmetic, Band, Kernel, Model, Origin, Pace,
    format::Format,
    grid::{Direction, Grid},
    kernels::{Hardware, Scaled, by_hardware},
    linear::{Behaviour, Linear},
    one_by_one,
    product::{Held, Product, near_and_far},
    trace::{StepValue, Trace},
};
use crate::exact::{floor, range::Range, rounding::Cut, target::Target};
use rug::{Float, Integer, Rational, float::Round};

/// The end of the name of a directed model whose constant is rounded to nearest.
pub const LITERAL: &str = ":literal";

struct Binary {
    format: Format,
    direction: Direction,
    cut: Cut,
    stored: Float,
    /// Its constant is zero if the stored one overflowed.
    product: Product,
    hardware: Option<Hardware>,
    scaled: Option<Scaled>,
}

impl Model {
    pub(crate) fn binary(format: Format, target: &Target) -> Model {
        Model::directed(format, Direction::Nearest, Direction::Nearest, target)
    }

    /// A binary model that rounds in a direction. The constant's direction `of_slope` is the same, or to nearest for a
    /// literal.
    pub(crate) fn directed(
        format: Format,
        direction: Direction,
        of_slope: Direction,
        target: &Target,
    ) -> Model {
        let literal = if of_slope == direction { "" } else { LITERAL };
        Model::wrap(
            format!("{format}{}{literal}", direction.suffix()),
            Origin::Binary(format, direction, of_slope),
            target,
            Binary::new(format, direction, of_slope, target),
        )
    }
}

impl Binary {
    fn new(format: Format, direction: Direction, of_slope: Direction, target: &Target) -> Binary {
        // Only a fraction can lie where the rounding changes, and its enclosure is a point.
        let stored = target.slope().refine(format.precision + 64, |alpha| {
            let [lo, hi] = [&alpha.lo, &alpha.hi].map(|end| format.round_toward(end, of_slope));
            (lo == hi).then_some(lo)
        });
        let single = format == Format::F32;
        let is_native = (single || format == Format::F64) && direction == Direction::Nearest;
        let hardware = (is_native && stored.is_finite()).then(|| Hardware {
            constant: stored.to_f64(),
            single,
        });
        // Those kernels know no overflow, so the format must reach past their words.
        let holds_words = format.max_exponent.is_none_or(|max| max >= 128);
        let scaled =
            stored
                .to_integer_exp()
                .filter(|_| holds_words)
                .and_then(|(significand, exponent)| {
                    let shift = u32::try_from(-exponent)
                        .ok()
                        .filter(|shift| (1..256).contains(shift))?;
                    Some(Scaled {
                        significand: significand.to_u128()?,
                        shift,
                        precision: format.precision,
                        direction,
                    })
                });
        let cut = target.rounding().cut();
        let product = Product {
            grid: Grid {
                direction,
                ..Grid::binary(format.precision)
            },
            cut,
            constant: stored.to_rational().unwrap_or_default(),
        };
        Binary {
            format,
            direction,
            cut,
            stored,
            product,
            hardware,
            scaled,
        }
    }

    /// R(k) and the rounded product.
    fn rounded(&self, format: Format, k: &Integer) -> (Float, Float) {
        let factor = format.round_toward(k, self.direction);
        let product = format.round_toward(&factor * &self.stored, self.direction);
        (factor, product)
    }

    /// Rounding is monotone, so this holds for the k from some size on.
    fn overflows(&self, k: &Integer) -> bool {
        let Some(max) = self.format.max_exponent else {
            return false;
        };
        let (factor, product) = self.rounded(Format::unbounded(self.format.precision), k);
        !product.is_finite() || factor.get_exp() > Some(max) || product.get_exp() > Some(max)
    }
}

impl Arithmetic for Binary {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        let product = self.rounded(self.format, k).1;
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
        (!self.overflows(near_and_far(range).1)).then(|| self.product.band(range))
    }

    /// Past an overflow there is no value or, where rounding goes toward zero, always the same one.
    fn behaviour(&self, range: &Range) -> Behaviour {
        let (near, far) = near_and_far(range);
        if !self.overflows(far) {
            return self.product.behaviour();
        }
        if !self.overflows(near) {
            return Behaviour::Unknown;
        }
        match self.compute(near) {
            Some(value) => {
                let level = Linear::exact(Rational::new(), value.into(), Cut::Floor);
                Behaviour::Linear(Box::new(level))
            }
            None => Behaviour::Undefined,
        }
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
                    direction: Direction::Nearest,
                }),
            ) => Some(Kernel::Extended {
                significand: significand as u64,
                shift,
            }),
            _ if self.format.precision >= Format::F128.precision && self.stored.is_finite() => {
                Some(Kernel::Wide {
                    size: self.stored.to_f64(),
                    modulo_two: floor(&(self.product.constant.clone() << 127_u32))
                        .to_u128_wrapping(),
                })
            }
            _ => None,
        }
    }

    fn pace(&self) -> Pace {
        match (self.hardware, self.scaled) {
            (Some(_), _) => Pace::Vector,
            (_, Some(_)) => Pace::Words,
            _ => Pace::Slow,
        }
    }

    fn trace(&self, k: &Integer, target: &Target) -> Trace {
        let (factor, product) = self.rounded(self.format, k);
        let show = |x: &Float| {
            x.to_rational()
                .map_or_else(|| StepValue::Other(x.to_string()), StepValue::Number)
        };
        let held = Held {
            constant: show(&self.stored),
            factor: show(&factor),
            product: show(&product),
        };
        let kind = format!("{}{}", self.format, self.direction.suffix());
        self.product
            .trace(k, target, &kind, held, |x| self.format.ulp(x))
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
                .chain([Format::F16, Format::BF16])
                .chain([2, 11, 64, 128, 200].map(Format::unbounded));
            for (format, rounding) in
                formats.flat_map(|format| Rounding::ALL.map(|rounding| (format, rounding)))
            {
                let target = Target::new(text.parse().unwrap(), rounding);
                let directions = [
                    Direction::Nearest,
                    Direction::Up,
                    Direction::Down,
                    Direction::Zero,
                ];
                let is_directed = rng.u8(..3) == 0;
                let direction = directions[if is_directed { rng.usize(1..4) } else { 0 }];
                let model = Binary::new(format, direction, direction, &target);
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
