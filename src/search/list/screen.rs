//! Vector kernels that visit every k for f64, f80 and the models from 113 bits up, and pass those that are certainly right.
//!
//! Each computes the model's own product for each k, and uses no bound of the sieve. While the
//! product's ulp is at most 1/2 the result is within one of the truth, so it is right if its parity
//! is. That is one bit of the product against one bit of a running kα in fixed point. A group with
//! any k in doubt goes to the exact test. AVX2 is chosen at run time, and the same loops serve other
//! processors.

use crate::exact::{range::Range, sieve::fixed::FixedLine};
use crate::model::{Kernel, Model};
use multiversion::multiversion;

/// How many consecutive k pass or fail together.
pub const GROUP: u64 = 512;
/// The running truth is kept modulo 2, in units of 2^-63. Its start and its step are each too large
/// by less than two units, so it leads by less than 2^this.
const DOUBT_BITS: u32 = (2 * GROUP).ilog2() + 1;

/// From 113 bits up, rounding moves a product below 2^61 by less than 2^11 units, and the running product
/// lags by less than two units a step.
const WIDE_DOUBT: u64 = (1 << 11) + 2 * GROUP + 2;

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    kernel: Kernel,
    /// The k of step 0.
    from: u64,
    step: u64,
    /// Whether the truth stays too far below integers for the lead to change its parity.
    certain: bool,
}

impl Screen {
    /// Whether a screen works on a range: k and the product must be under 2^51 (f64) or 2^61 (the others).
    pub fn covers(model: &Model, range: &Range) -> bool {
        let (constant, product_bits) = match model.arithmetic.kernel() {
            Some(Kernel::Double(constant)) => (constant, 51),
            Some(Kernel::Extended { significand, shift }) => {
                (significand as f64 / 2_f64.powi(shift as i32), 61)
            }
            Some(Kernel::Wide { size, .. }) => (size, 61),
            None => return false,
        };
        range.from >= 0 && range.to.to_f64() * (constant.floor() + 1.0) < 2_f64.powi(product_bits)
    }

    pub fn new(model: &Model, range: &Range, truth: &FixedLine) -> Option<Screen> {
        let kernel = model
            .arithmetic
            .kernel()
            .filter(|_| Screen::covers(model, range))?;
        // The truth's line is within a small part of that distance of kα.
        let certain = model.target().separation_bits(range.to.significant_bits()) + DOUBT_BITS < 63;
        Some(Screen {
            kernel,
            from: range.from.to_u64()?,
            step: truth.step_modulo_two(),
            certain,
        })
    }

    /// Passes whole groups from step `t` on, all before `end`. Gives the first step that it did not pass.
    pub fn pass(&self, truth: &FixedLine, t: u64, end: u64) -> u64 {
        dispatch(self, truth, t, end)
    }

    #[inline(always)]
    fn pass_groups(&self, truth: &FixedLine, mut t: u64, end: u64) -> u64 {
        while t + GROUP <= end {
            let (whole, fraction) = truth.approximate(t);
            let k = self.from + t;
            let start = ((whole as u64) << 63).wrapping_add((fraction >> 1) + 1);
            if !(if self.certain {
                self.passes::<0>(k, start)
            } else {
                self.passes::<{ 1 << DOUBT_BITS }>(k, start)
            }) {
                break;
            }
            t += GROUP;
        }
        t
    }

    /// Whether the group from `first` is right. One that crosses a binade is not passed.
    #[inline(always)]
    fn passes<const DOUBT: u64>(&self, first: u64, truth: u64) -> bool {
        match self.kernel {
            Kernel::Double(constant) => {
                let start = first as i64 as f64;
                let binade = |k: f64| ((k * constant).to_bits() >> 52) as i32 - 1023;
                let products = OFFSETS
                    .iter()
                    .map(|offset| ((start + offset) * constant).to_bits());
                // In the binade from 2^e, with e ≥ 1, the bit of weight 1 is 11 + e below the top.
                // Each e has a loop of its own, because shifting by a constant is a quarter faster.
                macro_rules! in_binade {
                    ($($e:literal)*) => {
                        match binade(start) {
                            $($e => self.same_parity::<DOUBT>(truth, products.map(|bits| bits << (11 + $e))),)*
                            _ => false,
                        }
                    };
                }
                binade(start) == binade(start + (GROUP - 1) as f64)
                    && in_binade!(
                        8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29
                        30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50
                    )
            }
            Kernel::Wide { modulo_two, .. } => {
                // The rounded product lies between two running ones.
                let start = (u128::from(first).wrapping_mul(modulo_two) >> 64) as u64;
                let step = (modulo_two >> 64) as u64;
                [
                    start.wrapping_sub(WIDE_DOUBT),
                    start.wrapping_add(WIDE_DOUBT),
                ]
                .into_iter()
                .all(|mut next| {
                    let products = (0..GROUP).map(|_| {
                        let product = next;
                        next = next.wrapping_add(step);
                        product
                    });
                    self.same_parity::<DOUBT>(truth, products)
                })
            }
            Kernel::Extended { significand, shift } => {
                // The low 64 bits of the exact product hold its parity and all that rounding looks at.
                let dropped_at = |k: u64| {
                    64 - (((u128::from(k) * u128::from(significand)) >> 64) as u64).leading_zeros()
                };
                let dropped = dropped_at(first);
                let mut next = first.wrapping_mul(significand);
                let products = (0..GROUP).map(|_| {
                    let exact = next;
                    next = next.wrapping_add(significand);
                    // Just under half a unit, or exactly half if the last kept bit is odd.
                    exact.wrapping_add((1 << (dropped - 1)) - 1 + ((exact >> dropped) & 1))
                        << (63 - shift)
                });
                dropped >= 1
                    && dropped == dropped_at(first + GROUP - 1)
                    && self.same_parity::<DOUBT>(truth, products)
            }
        }
    }

    /// Whether the top bit of each product is the parity of ⌊kα⌋, at both ends of the doubt.
    #[inline(always)]
    fn same_parity<const DOUBT: u64>(
        &self,
        mut truth: u64,
        products: impl Iterator<Item = u64>,
    ) -> bool {
        let mut differences = 0;
        for product in products {
            differences |= (product ^ truth) | (product ^ truth.wrapping_sub(DOUBT));
            truth = truth.wrapping_add(self.step);
        }
        differences >> 63 == 0
    }
}

/// 0, 1, 2, …: adding these is quicker than converting each k.
static OFFSETS: [f64; GROUP as usize] = {
    let mut offsets = [0.0; GROUP as usize];
    let mut i = 0;
    while i < offsets.len() {
        offsets[i] = i as f64;
        i += 1;
    }
    offsets
};

#[multiversion(targets("x86_64+avx2"))]
fn dispatch(screen: &Screen, truth: &FixedLine, t: u64, end: u64) -> u64 {
    screen.pass_groups(truth, t, end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::slope::Slope;

    #[test]
    fn no_failure_passes_the_chosen_or_the_portable_kernel() {
        let mut rng = fastrand::Rng::with_seed(8);
        let mut passed = 0;
        let mut failing = 0;
        for text in [
            "phi",
            "sqrt(3)",
            "sqrt(1e9+7)",
            "sqrt(2)/1000",
            "wythoff:1e6",
            "0.7",
            "1+1e-17",
            "pi",
        ] {
            for name in ["f64", "f80"] {
                let model = Model::new(name, &text.parse::<Slope>().unwrap()).unwrap();
                for _ in 0..150 {
                    let from =
                        rng.u64(..1 << if name == "f64" { 50 } else { 60 }) >> rng.u32(0..30);
                    let range = Range::new(from, from + GROUP - 1).unwrap();
                    let line = model.target().staircase(&range);
                    let truth = FixedLine::new(&line, &range.from);
                    let Some(screen) = Screen::new(&model, &range, &truth) else {
                        continue;
                    };
                    let reached = from + screen.pass(&truth, 0, GROUP);
                    assert_eq!(reached, from + screen.pass_groups(&truth, 0, GROUP));
                    let fails = (from..from + GROUP).any(|k| model.fails(&k.into()));
                    assert!(!(fails && reached > from), "{model:?} at {from}");
                    passed += u32::from(reached > from);
                    failing += u32::from(fails);
                }
            }
        }
        assert!(
            passed > 200 && failing > 200,
            "{passed} groups passed, {failing} hold failures"
        );
    }
}
