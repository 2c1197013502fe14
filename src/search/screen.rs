//! Vector kernels that visit every k for f64 and f80 and pass those that are certainly right.
//!
//! Each computes the model's own result for each k, and uses no bound of the sieve. A group with
//! any k in doubt goes to the exact test. AVX2 is chosen at run time, and the same loops serve
//! other processors.

use crate::exact::{fixed::Fixed, pow2};
use crate::model::{Model, Shape, format::Format};
use multiversion::multiversion;
use rug::Integer;

/// How many consecutive k pass or fail together.
pub const GROUP: u64 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    kernel: Kernel,
    end: u64,
}

#[derive(Clone, Copy, Debug)]
enum Kernel {
    /// α ≈ high + low, where high is the stored constant.
    Double { high: f64, low: f64 },
    /// The stored constant is significand·2^-shift.
    Extended { significand: u64, shift: u32, alpha: Fixed },
}

impl Screen {
    pub fn new(model: &Model) -> Option<Screen> {
        let Shape::Binary(binary) = model.shortcut.shape() else { return None };
        let slope = model.slope();
        let (kernel, product_bits) = match (binary.format, binary.as_scaled_word()) {
            (Format::F64, _) => {
                let low = (slope.enclose(512).lo - &binary.constant).to_f64();
                (Kernel::Double { high: binary.stored.to_f64(), low }, 52)
            }
            (Format::F80, Some((significand, shift @ ..=63))) => {
                (Kernel::Extended { significand, shift, alpha: Fixed::new(slope.floor(pow2(128))) }, 61)
            }
            _ => return None,
        };
        let end: Integer = pow2(product_bits) / (slope.floor(1) + 1);
        Some(Screen { kernel, end: end.to_u64()? })
    }

    /// The screen works below this k, which keeps k and the product under 2^52 (f64) or 2^61 (f80).
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Passes whole groups from `from` on, none beyond `to`. Gives the first k that it did not pass.
    pub fn pass(&self, from: u64, to: u64) -> u64 {
        dispatch(self.kernel, from, self.end.min(to + 1))
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn dispatch(kernel: Kernel, from: u64, end: u64) -> u64 {
    pass_groups(kernel, from, end)
}

#[inline(always)]
fn pass_groups(kernel: Kernel, mut k: u64, end: u64) -> u64 {
    match kernel {
        Kernel::Double { high, low } => {
            // 2^-46 covers the roundings in `double`, each of a number below 4. The rest covers
            // using the group's first k in k·low.
            let margin = 2_f64.powi(-46) + GROUP as f64 * low.abs();
            let stretch = 2.0 / (1.0 - 2.0 * margin);
            while margin < 0.25
                && k + GROUP <= end
                && double(k as f64, high, stretch, (k as f64 * low - margin) * stretch)
            {
                k += GROUP;
            }
        }
        Kernel::Extended { significand, shift, alpha } => {
            while k + GROUP <= end && extended(k, significand, shift, alpha) {
                k += GROUP;
            }
        }
    }
    k
}

/// With f the floored product, kα − f ≈ fma(k, high, −f) + k·low. `stretch` and `offset` map the
/// residuals that are safely inside (0, 1) onto [0, 2): the numbers whose top two bits are clear.
#[inline(always)]
fn double(first: f64, high: f64, stretch: f64, offset: f64) -> bool {
    const OFFSETS: [f64; GROUP as usize] = {
        let (mut offsets, mut i) = ([0.0; GROUP as usize], 0);
        while i < offsets.len() {
            offsets[i] = i as f64;
            i += 1;
        }
        offsets
    };
    let mut bits = 0;
    for offset_in_group in &OFFSETS {
        let k = first + offset_in_group;
        let floor = (k * high).floor();
        bits |= k.mul_add(high, -floor).mul_add(stretch, offset).to_bits();
    }
    bits >> 62 == 0
}

/// Below 2^61 the result is within one of the truth, so it is right if its parity is. The low 64
/// bits of the product hold that parity and all that rounding looks at.
#[inline(always)]
fn extended(first: u64, significand: u64, shift: u32, alpha: Fixed) -> bool {
    let dropped_at = |k: u64| 64 - (((u128::from(k) * u128::from(significand)) >> 64) as u64).leading_zeros();
    let dropped = dropped_at(first);
    if dropped == 0 || dropped != dropped_at(first + GROUP - 1) {
        return false;
    }
    // kα in units of 2^-shift, too small by less than two. So `truth` trails by less than `DOUBT`.
    const DOUBT: u64 = 2 * (GROUP + 1);
    let units = |(whole, fraction): (u64, u64)| (whole << shift) | (fraction >> (64 - shift));
    let (mut truth, step) = (units(alpha.times(first)), units(alpha.times(1)));
    let (mut product, under_half) = (first.wrapping_mul(significand), (1 << (dropped - 1)) - 1);
    let mut differences = 0;
    for _ in 0..GROUP {
        let rounded = product.wrapping_add(under_half).wrapping_add((product >> dropped) & 1);
        differences |= (rounded ^ truth) | (rounded ^ truth.wrapping_add(DOUBT));
        product = product.wrapping_add(significand);
        truth = truth.wrapping_add(step);
    }
    (differences >> shift) & 1 == 0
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
                    let from = rng.u64(..screen.end - GROUP) >> rng.u32(0..14);
                    let reached = screen.pass(from, from + GROUP - 1);
                    assert_eq!(reached, pass_groups(screen.kernel, from, from + GROUP));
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
