//! Vector kernels that visit every k for f64 and f80 and pass those that are certainly right.
//!
//! Each computes the model's own product for each k, and uses no bound of the sieve. While the
//! product's ulp is at most 1/2 the result is within one of the truth, so it is right if its parity
//! is. That is one bit of the product against one bit of a running kα in fixed point. A group with
//! any k in doubt goes to the exact test. AVX2 is chosen at run time, and the same loops serve other
//! processors.

use crate::exact::{fixed::Fixed, pow2};
use crate::model::{Model, Shape, format::Format};
use multiversion::multiversion;
use rug::Integer;

/// How many consecutive k pass or fail together.
pub const GROUP: u64 = 512;
/// The running kα is kept modulo 2, in units of 2^-63. Its start and its step are each too small by
/// less than two units, so it trails by less than 2^this.
const DOUBT_BITS: u32 = (2 * GROUP).ilog2() + 1;

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    kernel: Kernel,
    alpha: Fixed,
    end: u64,
    /// Below this k, no kα is near enough to an integer for the trailing to change its parity.
    certain_end: u64,
}

/// The stored constant.
#[derive(Clone, Copy, Debug)]
enum Kernel {
    Double(f64),
    /// significand·2^-shift.
    Extended {
        significand: u64,
        shift: u32,
    },
}

impl Screen {
    pub fn new(model: &Model) -> Option<Screen> {
        let Shape::Binary(binary) = model.shortcut.shape() else { return None };
        let slope = model.slope();
        let (kernel, product_bits) = match (binary.format, binary.as_scaled_word()) {
            (Format::F64, _) => (Kernel::Double(binary.stored.to_f64()), 51),
            (Format::F80, Some((significand, shift @ ..=63))) => (Kernel::Extended { significand, shift }, 61),
            _ => return None,
        };
        let end: Integer = pow2(product_bits) / (slope.floor(1) + 1);
        let certain_end =
            (1..63).rfind(|&bits| slope.separation_bits(bits) + DOUBT_BITS <= 63).map_or(0, |bits| 1 << bits);
        Some(Screen { kernel, alpha: Fixed::new(slope.floor(pow2(128))), end: end.to_u64()?, certain_end })
    }

    /// The screen works below this k, which keeps k and the product under 2^51 (f64) or 2^61 (f80).
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Passes whole groups from `from` on, none beyond `to`. Gives the first k that it did not pass.
    pub fn pass(&self, from: u64, to: u64) -> u64 {
        dispatch(self, from, self.end.min(to + 1))
    }

    #[inline(always)]
    fn pass_groups(&self, mut k: u64, end: u64) -> u64 {
        while k + GROUP <= end
            && if k + GROUP <= self.certain_end { self.passes::<0>(k) } else { self.passes::<{ 1 << DOUBT_BITS }>(k) }
        {
            k += GROUP;
        }
        k
    }

    /// Whether the group from `first` is right. One that crosses a binade is not passed.
    #[inline(always)]
    fn passes<const DOUBT: u64>(&self, first: u64) -> bool {
        match self.kernel {
            Kernel::Double(constant) => {
                let start = first as i64 as f64;
                let binade = |k: f64| ((k * constant).to_bits() >> 52) as i32 - 1023;
                let products = OFFSETS.iter().map(|offset| ((start + offset) * constant).to_bits());
                // In the binade from 2^e, with e ≥ 1, the bit of weight 1 is 11 + e below the top.
                // Each e has a loop of its own, because shifting by a constant is a quarter faster.
                macro_rules! in_binade {
                    ($($e:literal)*) => {
                        match binade(start) {
                            $($e => self.same_parity::<DOUBT>(first, products.map(|bits| bits << (11 + $e))),)*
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
            Kernel::Extended { significand, shift } => {
                // The low 64 bits of the exact product hold its parity and all that rounding looks at.
                let dropped_at =
                    |k: u64| 64 - (((u128::from(k) * u128::from(significand)) >> 64) as u64).leading_zeros();
                let (dropped, mut next) = (dropped_at(first), first.wrapping_mul(significand));
                let products = (0..GROUP).map(|_| {
                    let exact = next;
                    next = next.wrapping_add(significand);
                    // Just under half a unit, or exactly half if the last kept bit is odd.
                    exact.wrapping_add((1 << (dropped - 1)) - 1 + ((exact >> dropped) & 1)) << (63 - shift)
                });
                dropped >= 1 && dropped == dropped_at(first + GROUP - 1) && self.same_parity::<DOUBT>(first, products)
            }
        }
    }

    /// Whether the top bit of each product is the parity of ⌊kα⌋, at both ends of the doubt.
    #[inline(always)]
    fn same_parity<const DOUBT: u64>(&self, first: u64, products: impl Iterator<Item = u64>) -> bool {
        let units = |(whole, fraction): (u64, u64)| (whole << 63) | (fraction >> 1);
        let (mut truth, step) = (units(self.alpha.times(first)), units(self.alpha.times(1)));
        let mut differences = 0;
        for product in products {
            differences |= (product ^ truth) | (product ^ truth.wrapping_add(DOUBT));
            truth = truth.wrapping_add(step);
        }
        differences >> 63 == 0
    }
}

/// 0, 1, 2, …: adding these is quicker than converting each k.
static OFFSETS: [f64; GROUP as usize] = {
    let (mut offsets, mut i) = ([0.0; GROUP as usize], 0);
    while i < offsets.len() {
        offsets[i] = i as f64;
        i += 1;
    }
    offsets
};

#[multiversion(targets("x86_64+avx2"))]
fn dispatch(screen: &Screen, from: u64, end: u64) -> u64 {
    screen.pass_groups(from, end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::slope::Slope;

    #[test]
    fn no_failure_passes_the_chosen_or_the_portable_kernel() {
        let mut rng = fastrand::Rng::with_seed(8);
        let (mut passed, mut failing) = (0, 0);
        for text in ["phi", "sqrt(3)", "sqrt(1e9+7)", "sqrt(2)/1000", "wythoff:1e6"] {
            for name in ["f64", "f80"] {
                let model = Model::new(name, &text.parse::<Slope>().unwrap()).unwrap();
                let Some(screen) = Screen::new(&model) else { continue };
                for _ in 0..150 {
                    let from = rng.u64(..screen.end - GROUP) >> rng.u32(0..18);
                    let reached = screen.pass(from, from + GROUP - 1);
                    assert_eq!(reached, screen.pass_groups(from, from + GROUP));
                    let fails = (from..from + GROUP).any(|k| model.fails(&k.into()));
                    assert!(!(fails && reached > from), "{model:?} at {from}");
                    passed += u32::from(reached > from);
                    failing += u32::from(fails);
                }
            }
        }
        assert!(passed > 200 && failing > 200, "{passed} groups passed, {failing} hold failures");
    }
}
