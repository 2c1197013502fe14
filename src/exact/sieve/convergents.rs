//! Continued fractions: the k for which kα comes nearest to an integer.

use crate::exact::{pow2, slope::Slope, target::Target};
use rug::{Integer, Rational};

/// The denominators q₀ = 1, q₁, q₂, … of the convergents of a fraction x. The last is its own.
///
/// No k < qᵢ₊₁ brings kx nearer to an integer than qᵢ does. qᵢx lies just above one for even i and
/// just below one for odd i.
pub fn denominators(x: &Rational) -> impl Iterator<Item = Integer> + use<> {
    let (mut top, mut bottom) = x.clone().into_numer_denom();
    let mut older = Integer::from(1);
    let mut newer = Integer::new();
    std::iter::from_fn(move || {
        if bottom == 0 {
            return None;
        }
        let (quotient, rest) = std::mem::take(&mut top).div_rem_floor(bottom.clone());
        top = std::mem::replace(&mut bottom, rest);
        older += quotient * &newer;
        std::mem::swap(&mut older, &mut newer);
        Some(newer.clone())
    })
}

/// A fraction with the convergents of α up to `limit`. It is α itself if that is rational.
///
/// Whether p/q is a convergent depends only on how α compares with fractions whose denominators are
/// at most 2q, and the stand-in has α's floors that far.
pub fn stand_in(slope: &Slope, limit: &Integer) -> Rational {
    let bits = limit.significant_bits() + 1;
    slope.as_rational().cloned().unwrap_or_else(|| {
        slope
            .enclose(bits + Target::from(slope.clone()).separation_bits(bits) + 1)
            .lo
    })
}

/// The k ≤ `limit` that bring kα nearer to an integer, from their side, than any smaller k does.
pub fn records(slope: &Slope, limit: &Integer) -> Vec<Integer> {
    records_of(&stand_in(slope, limit), limit)
}

/// The [`records`] of a fraction x. These are qᵢ₋₁ + j·qᵢ for j up to the partial quotient. A long run of j gives its two
/// ends and its powers of two, so the record from each side at `limit` is always included. They are in ascending order.
pub fn records_of(x: &Rational, limit: &Integer) -> Vec<Integer> {
    let mut found = Vec::new();
    let mut denominators = denominators(x);
    let mut older = Integer::new();
    let mut newer = denominators.next().unwrap_or_default();
    while newer <= *limit {
        found.push(newer.clone());
        let Some(next) = denominators.next() else {
            break;
        };
        let last = Integer::from((&next).min(limit) - &older) / &newer;
        let powers = (0..last.significant_bits()).map(pow2);
        // At a fraction's own denominator the multiple is an integer, and the one before is the record.
        let before_last = (next == *x.denom() && last > 1).then(|| last.clone() - 1);
        let steps = powers.chain(before_last).chain([last.clone()]);
        found.extend(steps.map(|j| j * &newer + &older).filter(|k| *k > 0));
        older = newer;
        newer = next;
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
        for text in [
            "phi",
            "sqrt(2)",
            "sqrt(94)",
            "wythoff:30",
            "(-4+sqrt(19))/7",
            "(100+sqrt(3))/13",
            "pi",
            "355/113",
        ] {
            let slope: Slope = text.parse().unwrap();
            let fraction = |k: &u32| slope.floor(Integer::from(*k) << 80).keep_bits(80);
            for limit in [1, 2, 7, 100, 999, 5000] {
                let found = records(&slope, &limit.into());
                assert!(found.iter().all(|k| *k >= 1 && *k <= limit));
                for best in [
                    (1..=limit).min_by_key(fraction),
                    (1..=limit).rev().max_by_key(fraction),
                ] {
                    assert!(found.contains(&best.unwrap().into()), "{text} to {limit}");
                }
            }
        }
    }
}
