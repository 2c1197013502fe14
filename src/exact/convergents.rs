//! Continued fractions: the k for which kα comes nearest to an integer.

use super::slope::Slope;
use rug::{Integer, ops::DivRounding};

/// The denominators q₀ = 1, q₁, q₂, … of α's convergents, without end.
///
/// No k < qᵢ₊₁ brings kα nearer to an integer than qᵢ does. qᵢα lies just above one for even i and
/// just below one for odd i.
pub fn convergents(slope: &Slope) -> impl Iterator<Item = Integer> + use<> {
    // The complete quotient is (p + √n)/r. Scaling by b makes r divide n − p², which each step keeps.
    let (a, d, b) = slope.parts();
    let (mut p, mut r) = (Integer::from(a * b), b.clone().square());
    let n = Integer::from(d * &r);
    let root = n.clone().sqrt();
    let (mut older, mut newer) = (Integer::from(1), Integer::new());
    std::iter::repeat_with(move || {
        let quotient = (Integer::from(&p + &root) + u32::from(r < 0)).div_floor(&r);
        p = Integer::from(&quotient * &r) - &p;
        r = (&n - p.clone().square()) / &r;
        older += quotient * &newer;
        std::mem::swap(&mut older, &mut newer);
        newer.clone()
    })
}

/// The k ≤ `limit` that bring kα nearer to an integer, from their side, than any smaller k does.
///
/// These are qᵢ₋₁ + j·qᵢ for j up to the partial quotient. A long run of j gives its two ends and
/// its powers of two, so the record from each side at `limit` is always included. Ascending.
pub fn records(slope: &Slope, limit: &Integer) -> Vec<Integer> {
    let mut found = Vec::new();
    let mut denominators = convergents(slope);
    let (mut older, mut newer) = (Integer::new(), denominators.next().unwrap_or_default());
    while newer <= *limit {
        let next = denominators.next().unwrap_or_default();
        let last = Integer::from((&next).min(limit) - &older) / &newer;
        let powers = (0..last.significant_bits()).map(super::pow2);
        found.extend(powers.chain([last.clone()]).map(|j| j * &newer + &older).filter(|k| *k > 0));
        found.push(newer.clone());
        (older, newer) = (newer, next);
    }
    found.sort();
    found.dedup();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_hold_the_nearest_k_from_each_side() {
        for text in ["phi", "sqrt(2)", "sqrt(94)", "wythoff:30", "(-4+sqrt(19))/7", "(100+sqrt(3))/13"] {
            let slope: Slope = text.parse().unwrap();
            let fraction = |k: &u32| slope.floor(Integer::from(*k) << 80).keep_bits(80);
            for limit in [1, 2, 7, 100, 999, 5000] {
                let found = records(&slope, &limit.into());
                assert!(found.iter().all(|k| *k >= 1 && *k <= limit));
                for best in [(1..=limit).min_by_key(fraction), (1..=limit).max_by_key(fraction)] {
                    assert!(found.contains(&best.unwrap().into()), "{text} to {limit}");
                }
            }
        }
    }
}
