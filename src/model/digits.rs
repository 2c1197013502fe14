//! Decimal floating point: k, α and their product are each rounded to D significant digits, ties to even.

use super::{
    Arithmetic, Band, Model, Origin, Pace,
    grid::Grid,
    linear::Behaviour,
    product::{Held, Product},
    trace::{StepValue, Trace},
    word::Word,
};
use crate::exact::{range::Range, rounding::Cut, target::Target};
use ethnum::U256;
use rug::{Integer, Rational};

/// The most digits that 128 bits hold.
const WORD_DIGITS: u32 = 38;

struct Digits {
    product: Product,
    words: Option<InWords>,
}

/// The constant significand/10^places, for floors in machine words.
struct InWords {
    significand: u128,
    digits: usize,
    places: usize,
    /// The powers of ten from 1 on.
    powers: Vec<U256>,
}

impl Model {
    pub(crate) fn digits(digits: u32, target: &Target) -> Model {
        let name = format!("digits:{digits}");
        Model::wrap(
            name,
            Origin::Digits(digits),
            target,
            Digits::new(digits, target),
        )
    }
}

impl InWords {
    fn of(product: &Product) -> Option<InWords> {
        let digits = product.grid.digits;
        let places = digits as i32 - product.grid.radix.exponent(&product.constant)?;
        let significand = product.constant.clone() / product.grid.ulp(&product.constant);
        let fits = digits <= WORD_DIGITS && (1..=2 * WORD_DIGITS as i32).contains(&places);
        (fits && product.cut == Cut::Floor).then_some(InWords {
            significand: significand.numer().to_u128()?,
            digits: digits as usize,
            places: places as usize,
            powers: (0..=2 * WORD_DIGITS)
                .map(|n| U256::new(10).pow(n))
                .collect(),
        })
    }

    /// For a k that is held exactly, and a product whose ulp is below 1. Integers are then even
    /// multiples of the ulp, so rounding is adding half of it.
    fn floor(&self, k: i128) -> Option<i128> {
        let size = U256::from(k.unsigned_abs());
        if size >= self.powers[self.digits] {
            return None;
        }
        let product = size * U256::from(self.significand);
        let length = self.powers.partition_point(|power| *power <= product);
        let dropped = length
            .checked_sub(self.digits)
            .filter(|dropped| (1..self.places).contains(dropped))?;
        let half = self.powers[dropped] >> 1_u32;
        let one = self.powers[self.places];
        let raised = if k > 0 {
            product + half
        } else {
            product - half + one - 1
        };
        i128::try_from(raised / one)
            .ok()
            .map(|size| size * k.signum())
    }
}

impl Digits {
    fn new(digits: u32, target: &Target) -> Digits {
        let grid = Grid::decimal(digits);
        // Only a fraction can be a tie, and its enclosure is a point.
        let constant = target.slope().refine(grid.bits() + 64, |alpha| {
            Some(grid.round(&alpha.lo)).filter(|stored| *stored == grid.round(&alpha.hi))
        });
        let product = Product {
            grid,
            cut: target.rounding().cut(),
            constant,
        };
        Digits {
            words: InWords::of(&product),
            product,
        }
    }

    /// R(k) and the rounded product.
    fn rounded(&self, k: &Integer) -> (Integer, Rational) {
        let grid = self.product.grid;
        let factor = grid.round_whole(k);
        let product = grid.round(&(self.product.constant.clone() * &factor));
        (factor, product)
    }

    fn in_words<W: Word>(&self, ks: &[W], out: &mut [W]) {
        for (&k, out) in ks.iter().zip(out) {
            *out = match self.words.as_ref().and_then(|words| words.floor(k.into())) {
                Some(floor) => W::narrowing(floor),
                None => W::of(self.compute(&k.into())),
            };
        }
    }
}

impl Arithmetic for Digits {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        Some(self.product.cut.of(&self.rounded(k).1))
    }

    fn compute_narrow(&self, ks: &[i64], out: &mut [i64]) {
        self.in_words(ks, out);
    }

    fn compute_wide(&self, ks: &[i128], out: &mut [i128]) {
        self.in_words(ks, out);
    }

    fn band(&self, range: &Range) -> Option<Band> {
        Some(self.product.band(range))
    }

    fn behaviour(&self, _: &Range) -> Behaviour {
        self.product.behaviour()
    }

    fn is_always_linear(&self) -> bool {
        true
    }

    fn pace(&self) -> Pace {
        if self.words.is_some() {
            Pace::Words
        } else {
            Pace::Slow
        }
    }

    fn trace(&self, k: &Integer, target: &Target) -> Trace {
        let grid = self.product.grid;
        let (factor, product) = self.rounded(k);
        let held = Held {
            constant: StepValue::Number(self.product.constant.clone()),
            factor: StepValue::Number(factor.into()),
            product: StepValue::Number(product),
        };
        self.product
            .trace(k, target, &format!("digits:{}", grid.digits), held, |x| {
                grid.ulp(x)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn machine_words_agree_with_fractions() {
        let mut rng = fastrand::Rng::with_seed(7);
        for slope in ["phi", "0.125", "1.15", "pi*1e-9", "sqrt(2)*1000"] {
            let target = Target::from(slope.parse::<crate::Slope>().unwrap());
            for digits in [1, 2, 7, 16, 28, 34, 38] {
                let model = Digits::new(digits, &target);
                let ks: Vec<i128> = (0..400).map(|_| rng.i128(..) >> rng.u32(15..127)).collect();
                let mut out = vec![0; ks.len()];
                model.compute_wide(&ks, &mut out);
                for (&k, got) in ks.iter().zip(out) {
                    assert_eq!(
                        got,
                        i128::of(model.compute(&k.into())),
                        "{digits} {slope} {k}"
                    );
                }
            }
        }
    }
}
