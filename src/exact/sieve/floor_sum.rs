//! Lattice points under a line, counted in O(log n) steps.
//!
//! With 0 ≤ a, b < m, write a·n + b = n'·m + b'. Counting the same points along the other axis
//! gives S(n, m, a, b) = S(n', a, m, b'), and reducing m and b' modulo a is a step of Euclid's
//! algorithm.

use rug::{Assign, Integer};
use std::mem::swap;

/// S(n, m, a, b) = Σ ⌊(a·t + b)/m⌋ over 0 ≤ t < n, for m > 0, n ≥ 0 and any a and b.
pub fn floor_sum(n: &Integer, m: &Integer, a: &Integer, b: &Integer) -> Integer {
    let mut n = n.clone();
    let mut m = m.clone();
    let (mut q, mut a) = a.clone().div_rem_floor(m.clone());
    let (mut r, mut b) = b.clone().div_rem_floor(m.clone());
    if let Some(rest) = in_words(&n, &m, &a, &b) {
        return ((((n.clone() - 1_u32) * q + r * 2_u32) * n) >> 1_u32) + rest;
    }
    let (mut next_n, mut next_b) = (Integer::from(&a * &n) + &b).div_rem_floor(m.clone());
    let mut twice = Integer::new();
    let mut scratch = Integer::new();
    loop {
        // Invariants: (1) 0 ≤ a, b, next_b < m; (2) a·n + b = next_n·m + next_b;
        // (3) the answer is twice/2 + Σ (q·t + r) + S(n, m, a, b).
        scratch.assign(&n - 1);
        scratch *= &q;
        scratch += &r;
        scratch += &r;
        twice += &scratch * &n;
        if next_n == 0 {
            return twice >> 1;
        }
        if let Some(rest) = in_words(&n, &m, &a, &b) {
            return (twice >> 1_u32) + rest;
        }
        // a > 0 by (1) and (2). With m = q·a + a' and next_b = r·a + b', (2) turns into
        // a'·next_n + b' = a·(n − q·next_n − r) + b, so restoring it needs no long division.
        reduce(&mut m, &a, &mut q);
        reduce(&mut next_b, &a, &mut r);
        reduce(&mut b, &a, &mut scratch);
        n -= &q * &next_n;
        n -= &r;
        n += &scratch;
        swap(&mut n, &mut next_n);
        swap(&mut m, &mut a);
        swap(&mut b, &mut next_b);
    }
}

/// Reduces x ≥ 0 modulo m, and sets the quotient. Most are small, and subtracting is then quicker.
fn reduce(x: &mut Integer, m: &Integer, quotient: &mut Integer) {
    const SUBTRACTIONS: u32 = 6;
    for times in 0..SUBTRACTIONS {
        if *x < *m {
            quotient.assign(times);
            return;
        }
        *x -= m;
    }
    quotient.assign(&*x / m);
    *x -= &*quotient * m;
    *quotient += SUBTRACTIONS;
}

/// The sum for 0 ≤ a, b < m, if a·n + b and n² fit 128 bits. Neither n nor m ever grows.
fn in_words(n: &Integer, m: &Integer, a: &Integer, b: &Integer) -> Option<u128> {
    if n.significant_bits() + m.significant_bits() > 127 {
        return None;
    }
    let mut n = u128::from(n.to_u64()?);
    let [mut m, mut a, mut b] = [m, a, b].map(Integer::to_u128_wrapping);
    let mut sum = 0;
    while a * n + b >= m {
        let top = a * n + b;
        n = top / m;
        b = top - n * m;
        swap(&mut m, &mut a);
        let whole_slope = a / m;
        let whole_start = b / m;
        sum += n * (n - 1) / 2 * whole_slope + n * whole_start;
        a -= whole_slope * m;
        b -= whole_start * m;
    }
    Some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_plain_sum() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let size = 1 << rng.u32(1..20);
            let n = rng.i64(0..200);
            let m = rng.i64(1..size);
            let a = rng.i64(-size..size);
            let b = rng.i64(-size..size);
            let plain: i64 = (0..n).map(|t| (a * t + b).div_euclid(m)).sum();
            assert_eq!(
                floor_sum(&n.into(), &m.into(), &a.into(), &b.into()),
                plain,
                "{n} {m} {a} {b}"
            );
        }
    }

    #[test]
    fn agrees_with_the_plain_sum_around_the_width_of_a_word() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let bits = rng.u32(110..140);
            let [m, a, b] = [(); 3].map(|()| {
                let long = (Integer::from(rng.u128(..)) << 64_u32) + rng.u64(..);
                long.keep_bits(bits) + 1_u32
            });
            let n = rng.u32(0..300);
            let plain: Integer = (0..n).map(|t| (a.clone() * t + &b) / &m).sum();
            assert_eq!(floor_sum(&n.into(), &m, &a, &b), plain, "{n} {m} {a} {b}");
        }
    }
}
