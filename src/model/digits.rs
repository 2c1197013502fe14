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
    /// The model `digits:D`.
    pub(crate) fn digits(digits: u32, target: &Target) -> Model {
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
        let words = InWords::of(&product);
        let name = format!("digits:{digits}");
        Model::wrap(
            name,
            Origin::Digits(digits),
            target,
            Digits { product, words },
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
        let kind = format!("digits:{}", grid.digits);
        self.product.trace(k, target, &kind, held, |x| grid.ulp(x))
    }
}
