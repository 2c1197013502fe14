//! Arithmetic modulo a prime just above 2^60, by Montgomery's reduction. A residue may be negative.

use rug::Integer;

pub const BITS: u32 = 60;

#[derive(Clone, Copy)]
pub struct Prime {
    pub value: i64,
    /// The inverse of the prime modulo 2^64.
    inverse: i64,
}

impl Prime {
    /// The primes from 2^60 up.
    pub fn all() -> impl Iterator<Item = Prime> {
        // Finding a prime takes longer than counting a small polytope, so the first few are kept.
        static FIRST: std::sync::LazyLock<Vec<Prime>> =
            std::sync::LazyLock::new(|| Prime::after(1 << BITS).take(8).collect());
        FIRST.iter().copied().chain(Prime::after(FIRST[7].value))
    }

    fn after(start: i64) -> impl Iterator<Item = Prime> {
        let mut prime = Integer::from(start);
        std::iter::repeat_with(move || {
            prime.next_prime_mut();
            let inverse = prime.clone().invert(&(Integer::from(1) << 64_u32));
            Prime {
                value: prime.to_i64_wrapping(),
                inverse: inverse.expect("the prime is odd").to_i64_wrapping(),
            }
        })
    }

    /// A residue of x / 2^64, which is at most |x| / 2^64 + prime/2 in size.
    #[inline(always)]
    pub fn reduce(self, x: i128) -> i64 {
        let multiple = i128::from((x as i64).wrapping_mul(self.inverse)) * i128::from(self.value);
        ((x >> 64) - (multiple >> 64)) as i64
    }

    /// A residue of Σ aᵢbᵢ / 2^64. Up to seven products of numbers below 2^60 give a number below 2^60 again.
    #[inline(always)]
    pub fn dot<const N: usize>(self, a: [i64; N], b: [i64; N]) -> i64 {
        self.reduce((0..N).map(|i| i128::from(a[i]) * i128::from(b[i])).sum())
    }

    /// A residue of a·b / 2^64.
    #[inline(always)]
    pub fn times(self, a: i64, b: i64) -> i64 {
        self.dot([a], [b])
    }
}
