//! The binary models: cut(R(R(k)·c)) with c = R(α), where R rounds to p bits.
//!
//! MPFR evaluates every format at every size, and is the definition. Up to 128 bits, the
//! [`kernels`](super::kernels) are much quicker.

use super::{
    Arithmetic, Band, Kernel, Model, Origin, Pace,
    format::Format,
    grid::{Direction, Grid},
    kernels::{Scaled, by_hardware},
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
    stored: Float,
    /// Its constant is zero if the stored one overflowed.
    product: Product,
    /// The stored constant, if the processor has this format and direction.
    hardware: Option<f64>,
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
        // Only a fraction can lie where the rounding changes, and its enclosure is a point.
        let stored = target.slope().refine(format.precision + 64, |alpha| {
            let [lo, hi] = [&alpha.lo, &alpha.hi].map(|end| format.round_toward(end, of_slope));
            (lo == hi).then_some(lo)
        });
        let is_native =
            matches!(format, Format::F32 | Format::F64) && direction == Direction::Nearest;
        let binary = Binary {
            format,
            product: Product {
                grid: Grid {
                    direction,
                    ..Grid::binary(format.precision)
                },
                cut: target.rounding().cut(),
                constant: stored.to_rational().unwrap_or_default(),
            },
            hardware: (is_native && stored.is_finite()).then(|| stored.to_f64()),
            scaled: Scaled::of(&stored, format, direction),
            stored,
        };
        let literal = if of_slope == direction { "" } else { LITERAL };
        let name = format!("{format}{}{literal}", direction.suffix());
        let origin = Origin::Binary(format, direction, of_slope);
        Model::wrap(name, origin, target, binary)
    }
}

impl Binary {
    /// R(k) and the rounded product.
    fn rounded(&self, format: Format, k: &Integer) -> (Float, Float) {
        let direction = self.product.grid.direction;
        let factor = format.round_toward(k, direction);
        let product = format.round_toward(&factor * &self.stored, direction);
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
        match self.product.cut {
            Cut::Floor => product
                .to_integer_round(Round::Down)
                .map(|(floor, _)| floor),
            cut => product.to_rational().map(|x| cut.of(&x)),
        }
    }

    fn compute_narrow(&self, ks: &[i64], out: &mut [i64]) {
        let cut = self.product.cut;
        match (self.hardware, self.scaled) {
            (Some(constant), _) => by_hardware(constant, self.format == Format::F32, cut, ks, out),
            (_, Some(scaled)) if scaled.is_extended() => scaled.extended(cut, ks, out),
            (_, Some(scaled)) => scaled.any(cut, ks, out),
            _ => one_by_one(self, ks, out),
        }
    }

    fn compute_wide(&self, ks: &[i128], out: &mut [i128]) {
        match self.scaled {
            Some(scaled) => scaled.any(self.product.cut, ks, out),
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
        if !matches!(self.product.cut, Cut::Floor | Cut::Trunc) || !self.stored.is_finite() {
            return None;
        }
        if self.format.precision >= Format::F128.precision {
            let scaled = floor(&(self.product.constant.clone() << 127_u32));
            return Some(Kernel::Wide {
                size: self.stored.to_f64(),
                modulo_two: scaled.to_u128_wrapping(),
            });
        }
        if self.format == Format::F64 {
            return self.hardware.map(Kernel::Double);
        }
        let scaled = self.scaled?;
        (scaled.is_extended() && scaled.shift < 64).then_some(Kernel::Extended {
            significand: scaled.significand as u64,
            shift: scaled.shift,
        })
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
        let kind = format!("{}{}", self.format, self.product.grid.direction.suffix());
        self.product
            .trace(k, target, &kind, held, |x| self.format.ulp(x))
    }
}
