//! Predicts how many failures a named model has up to N, by a law that is derived and not fitted.
//!
//! For an irrational slope the fractions of kα are spread evenly, so a k fails with a chance that is
//! the size of its error: |kδ + h|, where δ is the constant's error and h what the product's rounding
//! adds before the floor: half its ulp u to nearest, and otherwise u or nothing.
//! The sum up to N is C·N². Since u grows by the radix with each binade, C is periodic in log N.

use crate::exact::{floor, pow10, range::Range, rounding::Rounding};
use crate::model::{
    Model, Origin,
    grid::{Direction, Radix},
    linear::Behaviour,
};
use rug::{Integer, Rational};

/// Smaller binades add less than 2^-(2·this) of the sum.
const BINADES: i32 = 30;
/// How many points of one period give its median and its ends.
const SAMPLES: u32 = 255;

pub struct Growth {
    /// δ, and h for a product just above 1, in units of α·`unit`.
    constant_error: f64,
    shift: f64,
    radix: Radix,
    unit: Rational,
    slope: Rational,
}

impl Growth {
    /// The law of a named model with an irrational slope.
    pub fn of(model: &Model) -> Option<Growth> {
        let slope = model.slope();
        if slope.as_rational().is_some() || model.source().is_some() {
            return None;
        }
        let Behaviour::Linear(form) = model.arithmetic.behaviour(&Range::single(Integer::ONE))
        else {
            return None;
        };
        let alpha = slope.error_of(&Rational::new()).abs();
        let grid = form.x.input.map(|input| input.grid);
        let (unit, shift) = match (grid, &model.origin) {
            (Some(grid), _) => {
                let is_ceil = model.target().rounding() == Rounding::Ceil;
                let half_ulps = match grid.direction {
                    Direction::Nearest => 1.0,
                    Direction::Up => 2.0,
                    Direction::Down | Direction::Zero => 0.0,
                };
                let unit = grid.ulp(Rational::ONE) / 2_u32 * &alpha;
                (unit, half_ulps - if is_ceil { 2.0 } else { 0.0 })
            }
            (None, Origin::Decimal(decimals)) => (Rational::from((1, pow10(*decimals))), 0.0),
            _ => return None,
        };
        let constant_error = (slope.error_of(&form.x.line.slope) / &unit).to_f64();
        constant_error.is_finite().then_some(Growth {
            constant_error,
            shift,
            radix: grid.map_or(Radix::Two, |grid| grid.radix),
            unit,
            slope: alpha,
        })
    }

    /// The factor by which N grows in one period of C.
    pub fn period(&self) -> f64 {
        self.radix.power(1).to_f64()
    }

    /// C for an N whose product has this significand, from 1 to the radix.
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
            let start = self.period().powi(e);
            let end = self.period().powi(e + 1).min(significand);
            integral(start, end, self.shift * start)
        };
        let sum: f64 = (-BINADES..=0).map(binade).sum();
        Rational::from_f64(sum / significand.powi(2)).unwrap_or_default() * &self.unit
    }

    /// The least, the median and the greatest C over a period.
    pub fn coefficients(&self) -> [Rational; 3] {
        let mut all: Vec<Rational> = (0..SAMPLES)
            .map(|i| self.coefficient(self.period().powf(f64::from(i) / f64::from(SAMPLES))))
            .collect();
        all.sort();
        [0, all.len() / 2, all.len() - 1].map(|place| all[place].clone())
    }

    /// The failures that are expected from 1 to n, unless they are no longer sparse there.
    pub fn expected(&self, n: &Integer) -> Option<Integer> {
        let product = self.slope.clone() * n;
        let Some(e) = self.radix.exponent(&product) else {
            return Some(Integer::new());
        };
        let share = self.coefficient((product / self.radix.power(e - 1)).to_f64()) * n;
        (share < 0.25).then(|| floor(&(share * n + Rational::from((1, 2)))))
    }
}
