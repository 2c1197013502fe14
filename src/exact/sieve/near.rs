//! The k of a range at which a truth is near a point where its rounding changes. For ⌊kα⌋, those are the k
//! with kα near an integer.

use super::orbit::{Orbit, Window};
use crate::exact::{interval::Interval, range::Range, target::Target};
use rug::{Integer, Rational};

/// In ascending order, every k that comes within `distance`, and perhaps a few that come nearly as close.
pub fn within(
    target: &Target,
    range: &Range,
    distance: Rational,
) -> impl Iterator<Item = Integer> + use<> {
    let error = Interval::within(distance);
    let target = target.clone();
    range
        .split(target.seams())
        .into_iter()
        .flat_map(move |part| {
            candidates(
                Window::new(target.staircase(&part), &error).orbit(&part),
                &part,
            )
        })
}

/// About `count` of those that come nearest, and at most twice as many, in ascending order.
pub fn nearest(
    target: &Target,
    range: &Range,
    count: usize,
) -> impl Iterator<Item = Integer> + use<> {
    let distance = Rational::from((count, range.len() * 2)).min((1, 3).into());
    within(target, range, distance).take(2 * count)
}

/// Those of an orbit, or every k of the range where there is none.
fn candidates(orbit: Option<Orbit>, range: &Range) -> Box<dyn Iterator<Item = Integer>> {
    match orbit {
        Some(orbit) => Box::new(orbit.walk()),
        None => Box::new(range.values()),
    }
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
        ] {
            let target: Target = text.parse().unwrap();
            let distance_at = |k: &Integer| {
                let x = target.real_value(k, 32) + Rational::from((shift, 2));
                (x.clone().round() - x).abs()
            };
            for distance in [(1, 50), (1, 7), (2, 3)].map(Rational::from) {
                let found: Vec<Integer> = within(&target, &range, distance.clone()).collect();
                let plain: Vec<Integer> = range
                    .values()
                    .filter(|k| distance_at(k) < distance)
                    .collect();
                assert_eq!(found, plain, "{text} within {distance}");
            }
        }
    }
}
