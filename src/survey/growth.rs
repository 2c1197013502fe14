//! The law by which a named model's failures grow, derived and not fitted.
//!
//! For an irrational slope the fractions of kα are spread evenly, so a k fails with a chance that is
//! the size of its error: |kδ + u/2|, where δ is the constant's error and u the ulp of the product.
//! The sum up to N is C·N². Since u doubles with each binade, C is periodic in log N.

use crate::exact::{exponent, floor, pow10, rounding::Rounding};
use crate::model::{Model, Origin};
use rug::{Integer, Rational};

/// Smaller binades add less than 2^-(2·this) of the sum.
const BINADES: i32 = 30;
/// How many points of one period give its median and its ends.
const SAMPLES: u32 = 255;

pub struct Growth {
    /// δ, and u/2 for a product from 1 to 2, in units of α·`unit`.
    constant_error: f64,
    half_ulp: f64,
    unit: Rational,
    slope: Rational,
}

impl Growth {
    pub fn of(model: &Model) -> Option<Growth> {
        let slope = model
            .slope()
            .as_rational()
            .is_none()
            .then(|| model.slope())?;
        let alpha = slope.error_of(&Rational::new()).abs();
        let (constant, unit, half_ulp) = match model.origin {
            Origin::Binary(format) => {
                let stored = slope.refine(format.precision + 64, |x| {
                    Some(format.round(&x.lo)).filter(|c| *c == format.round(&x.hi))
                });
                let direction = if model.target().rounding() == Rounding::Ceil {
                    -1.0
                } else {
                    1.0
                };
                (
                    stored.to_rational()?,
                    alpha.clone() >> format.precision,
                    direction,
                )
            }
            Origin::Decimal(decimals) => {
                let unit = Rational::from((1, pow10(decimals)));
                (unit.clone() * slope.floor(pow10(decimals)), unit, 0.0)
            }
            _ => return None,
        };
        let constant_error = (slope.error_of(&constant) / &unit).to_f64();
        constant_error.is_finite().then_some(Growth {
            constant_error,
            half_ulp,
            unit,
            slope: alpha,
        })
    }

    /// C for an N whose product has this significand, from 1 to 2.
    fn coefficient(&self, significand: f64) -> Rational {
        // ∫|δx + h| dx from a to b, on a stretch where h is constant.
        let integral = |a: f64, b: f64, h: f64| {
            let start = self.constant_error * a + h;
            let end = self.constant_error * b + h;
            let mean = if start * end >= 0.0 {
                (start + end).abs()
            } else {
                (start * start + end * end) / (start - end).abs()
            };
            mean / 2.0 * (b - a)
        };
        let binade = |e: i32| {
            integral(
                2_f64.powi(e),
                2_f64.powi(e + 1).min(significand),
                self.half_ulp * 2_f64.powi(e),
            )
        };
        let sum: f64 = (-BINADES..=0).map(binade).sum();
        Rational::from_f64(sum / significand.powi(2)).unwrap_or_default() * &self.unit
    }

    /// The least, the median and the greatest C over a period.
    pub fn coefficients(&self) -> [Rational; 3] {
        let mut all: Vec<Rational> = (0..SAMPLES)
            .map(|i| self.coefficient((f64::from(i) / f64::from(SAMPLES)).exp2()))
            .collect();
        all.sort();
        [0, all.len() / 2, all.len() - 1].map(|place| all[place].clone())
    }

    /// The failures that are expected from 1 to n, unless they are no longer sparse there.
    pub fn expected(&self, n: &Integer) -> Option<Integer> {
        let product = self.slope.clone() * n;
        let Some(e) = exponent(&product) else {
            return Some(Integer::new());
        };
        let share = self.coefficient((product >> (e - 1)).to_f64()) * n;
        (share < 0.25).then(|| floor(&(share * n + Rational::from((1, 2)))))
    }
}
