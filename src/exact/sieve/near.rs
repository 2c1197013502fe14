//! Finds the k of a range at which kα + β is near a point where its rounding changes. For ⌊kα⌋, those are the k
//! with kα near an integer.

use super::orbit::{Orbit, Window};
use crate::exact::{interval::Interval, range::Range, target::Target};
use rug::{Integer, Rational};

/// Iterates in ascending order over every k that comes within `distance`, and perhaps a few that come nearly as close.
pub fn within(
    target: &Target,
    range: &Range,
    distance: Rational,
) -> impl Iterator<Item = Integer> + use<> {
    orbits(target, range, distance)
        .into_iter()
        .flat_map(Orbit::walk)
}

/// How many k [`within`] gives.
pub fn count(target: &Target, range: &Range, distance: Rational) -> Integer {
    orbits(target, range, distance)
        .iter()
        .map(Orbit::count)
        .sum()
}

/// About `count` of the k that come nearest, and at most twice as many, in ascending order.
pub fn nearest(
    target: &Target,
    range: &Range,
    count: usize,
) -> impl Iterator<Item = Integer> + use<> {
    let distance = Rational::from((count, range.len() * 2)).min((1, 3).into());
    within(target, range, distance).take(2 * count)
}

/// An orbit for each part of the range between the truth's seams.
fn orbits(target: &Target, range: &Range, distance: Rational) -> Vec<Orbit> {
    let orbit = |part: &Range| {
        let line = target.staircase(part);
        // The line has the truth's values, but may lie up to one of its own fractions below the truth itself.
        let (slope, offsets) = target.real_line(part, line.scale.significant_bits() + 64);
        let drift = Interval::of(part).scaled(&(slope - line.slope()));
        let lift = offsets.shifted(&(target.cut_on(part).shift(false) - line.offset()));
        let error = &(&drift + &lift) + &Interval::within(distance.clone());
        Window::new(line, &error).orbit(part)
    };
    range.split(target.seams()).iter().map(orbit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_k_within_the_distance_is_left_out() {
        let range = Range::new(-300, 300).unwrap();
        for (text, shift) in [
            ("floor(k*phi)", 0),
            ("trunc(k*0.7-pi)", 0),
            ("round(k*pi)", 1),
            ("ceil(k*0.7)", 0),
            ("floor(k*0.7+0.099)", 0),
        ] {
            let target: Target = text.parse().unwrap();
            let distance_at = |k: &Integer| {
                let x = target.real_value(k, 32) + Rational::from((shift, 2));
                (x.clone().round() - x).abs()
            };
            for distance in [(1, 50), (1, 7), (2, 3)].map(Rational::from) {
                let found: Vec<Integer> = within(&target, &range, distance.clone()).collect();
                let mut plain = range.values().filter(|k| distance_at(k) < distance);
                assert!(plain.all(|k| found.contains(&k)), "{text}, {distance}");
                // The multiples of 0.7 lie a tenth apart, and the window takes in the next one.
                let most = distance + Rational::from((u32::from(text.contains("0.7")), 10));
                assert!(found.is_sorted() && found.iter().all(|k| distance_at(k) < most));
            }
        }
    }
}
