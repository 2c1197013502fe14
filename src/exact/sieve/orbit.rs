//! The k of a range at which a line lies near an integer, found without visiting the others.
//!
//! Scale the circle of fractions to M = 2^bits points. Then the line's fraction is a rotation,
//! position(t) = (start + t·step) mod M for k = from + t, and the candidates are the t with
//! position(t) < width. By the three-gap theorem (Slater) two gaps suffice to get from one to the
//! next: a *rise*, the least time that moves the position up by less than the width, and a *fall*,
//! the least that moves it down by less than the width. Where neither stays inside, their sum does.

use super::{
    floor_sum::floor_sum,
    walk::{Gap, Walk},
};
use crate::exact::{ceil, floor, interval::Interval, pow2, range::Range, staircase::Staircase};
use rug::{Integer, Rational, ops::DivRounding};

/// The largest circle that a walk in machine words takes: two positions add up without overflow.
const WORD_BITS: u32 = 127;
/// On a range of up to so many bits, a window of about so many has a negligible margin and fits 64-bit words.
const SHORT_RANGE_BITS: u32 = 48;
const SHORT_WINDOW_BITS: u32 = 60;

/// The fractions of a line at which an error can change its floor.
///
/// They are multiples of 1/scale. For a slope such as 7/10 that matters: an error that is never
/// negative and below 1/10 changes no floor, and any negative one puts a tenth of all k in doubt.
#[derive(Clone, Debug)]
pub struct Window {
    line: Staircase,
    /// How many of the fractions lie just below an integer, and how many there are in all.
    below: Integer,
    size: Integer,
}

impl Window {
    /// A window that holds every k with ⌊line(k) + e⌋ ≠ ⌊line(k)⌋ for some e in `error`.
    pub fn new(line: Staircase, error: &Interval) -> Window {
        let below = floor(&(error.hi.clone() * &line.scale)).max(Integer::ZERO);
        // With ties to even, the truth itself may leave the line's floor at a whole number.
        let above = ceil(&(-error.lo.clone() * &line.scale)).max(u32::from(line.to_even).into());
        Window {
            size: above + &below,
            below,
            line,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.size == 0
    }

    /// The share of all k that the window holds, up to 1.
    pub fn share(&self) -> Rational {
        Rational::from(((&self.size).min(&self.line.scale), &self.line.scale))
    }

    /// An orbit whose candidates include the window's k.
    pub fn orbit(&self, range: &Range) -> Orbit {
        let share_bits = self
            .line
            .scale
            .significant_bits()
            .saturating_sub(self.size.significant_bits());
        let bits = match range.len().significant_bits() {
            size if size <= SHORT_RANGE_BITS => WORD_BITS.min(SHORT_WINDOW_BITS + share_bits),
            size if size <= 64 => WORD_BITS,
            size => 2 * size + 64,
        };
        // A window that is its whole circle makes every k a candidate.
        self.orbit_on(bits, range).unwrap_or_else(|| Orbit {
            modulus: 2.into(),
            step: 1.into(),
            start: Integer::new(),
            width: 2.into(),
            range: range.clone(),
        })
    }

    /// The [`Window::orbit`] on a circle of 2^`bits` points, or `None` if the window fills that circle.
    pub fn orbit_on(&self, bits: u32, range: &Range) -> Option<Orbit> {
        let Window { line, below, size } = self;
        let points = |fractions: Integer| (fractions << bits).div_floor(&line.scale);
        // `start` and `step` are each off by at most one point, so a position is off by at most the
        // length of the range, and the window grows by more than that on both sides.
        let margin: Integer = range.len() + 1;
        let width =
            points(Integer::from(size - 1).max(Integer::ZERO)) + 2 + Integer::from(&margin * 2);
        (*size < line.scale && width < pow2(bits)).then(|| Orbit {
            step: points(line.rise.clone()).keep_bits(bits) | 1,
            start: (points(line.numerator(&range.from) + below) + margin).keep_bits(bits),
            range: range.clone(),
            modulus: pow2(bits),
            width,
        })
    }
}

/// A rotation, and a window [0, width) on its circle.
#[derive(Debug)]
pub struct Orbit {
    modulus: Integer,
    /// Odd, so that it has no factor in common with the modulus.
    step: Integer,
    start: Integer,
    width: Integer,
    range: Range,
}

impl Orbit {
    /// How many candidates there are: x mod M < w exactly when ⌊x/M⌋ − ⌊(x − w)/M⌋ is 1.
    pub fn count(&self) -> Integer {
        let sum = |start: &Integer| floor_sum(&self.range.len(), &self.modulus, &self.step, start);
        sum(&self.start) - sum(&Integer::from(&self.start - &self.width))
    }

    /// The candidates in ascending order, after a Euclid-like descent to the first.
    pub fn walk(self) -> Walk {
        let Orbit {
            modulus,
            step,
            start: mut position,
            width,
            range: Range { from: mut k, to },
        } = self;
        let mut fall = Gap {
            time: Integer::from(1),
            shift: modulus - &step,
        };
        let mut rise = Gap {
            time: Integer::from(1),
            shift: step,
        };
        // With x = rise.shift and y = fall.shift, the invariants are:
        // (1) the orbit returns to [0, x + y) by a rise from below y and by a fall from y up;
        // (2) k is the first of the range whose position lies in [0, x + y);
        // (3) x + y ≥ width, and gcd(x, y) = 1, so x = y only at 1, which is below the width.
        // Taking the smaller shift from the larger shrinks the interval to the larger. A position
        // that drops out is at least y, and one fall brings it back. Each round takes q such steps.
        while k <= to && (rise.shift >= width || fall.shift >= width) {
            if rise.shift > fall.shift {
                let q = steps(&rise.shift, &fall.shift, &width);
                rise.shift -= &q * &fall.shift;
                rise.time += &q * &fall.time;
                if position > rise.shift {
                    let falls = Integer::from(&position - &rise.shift) / &fall.shift;
                    position -= &falls * &fall.shift;
                    k += &falls * &fall.time;
                }
            } else {
                let q = steps(&fall.shift, &rise.shift, &width);
                // The position drops out at step i, if at all. It then lands below x and stays in.
                let i = Integer::from(&fall.shift - &position)
                    .div_ceil(&rise.shift)
                    .max(Integer::ZERO);
                if i < q {
                    position -= fall.shift.clone() - &i * &rise.shift;
                    k += fall.time.clone() + &i * &rise.time;
                }
                fall.shift -= &q * &rise.shift;
                fall.time += &q * &rise.time;
            }
        }
        if position >= width {
            position -= &fall.shift;
            k += &fall.time;
        }
        let rise_below = width - &rise.shift;
        Walk {
            k,
            to,
            position,
            rise_below,
            rise,
            fall,
        }
    }
}

/// How often `smaller` can be taken from `larger` while that is the larger and at least `width`.
fn steps(larger: &Integer, smaller: &Integer, width: &Integer) -> Integer {
    let least = Integer::from(smaller + 1).max(width.clone());
    (larger - least) / smaller + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::sieve::walk::WordWalk;

    #[test]
    fn walks_and_counts_agree_with_trying_every_position() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let modulus = 1_u64 << rng.u32(2..14);
            let step = (rng.u64(..modulus) >> rng.u32(0..8)) | 1;
            let step = if rng.bool() { step } else { modulus - step };
            let start = rng.u64(..modulus);
            let width = (rng.u64(..modulus) >> rng.u32(0..10)).max(2);
            let from = rng.u64(..50);
            let len = rng.u64(1..600);
            let plain: Vec<u64> = (0..len)
                .filter(|t| (start + t * step) % modulus < width)
                .map(|t| from + t)
                .collect();
            let range = Range::new(from, from + len - 1).unwrap();
            let orbit = Orbit {
                modulus: modulus.into(),
                step: step.into(),
                start: start.into(),
                width: width.into(),
                range,
            };
            assert_eq!(orbit.count(), plain.len());
            let walk = orbit.walk();
            let mut found = [0; 600];
            let wide = WordWalk::Wide(walk.stepper(&from.into(), Integer::to_u128_wrapping));
            for mut in_words in [walk.in_words(&from.into()), wide] {
                let len = in_words.fill(&mut found, |t| from + t);
                assert_eq!(found[..len], plain);
            }
            assert_eq!(walk.collect::<Vec<_>>(), plain);
        }
    }

    #[test]
    fn gaps_taken_in_words_lead_through_the_same_candidates() {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut random = |bits: u32| {
            let words: Vec<u64> = (0..8).map(|_| rng.u64(..)).collect();
            Integer::from_digits(&words, rug::integer::Order::Lsf).keep_bits(bits)
        };
        for round in 0..600 {
            let bits = 20 + round / 2;
            let share_bits = 4 + round % 7 * bits / 10;
            // Near a fraction with a short denominator, positions come back close to the same points.
            let step = match round % 3 {
                0 => (random(8) << (bits - 8)) + random(bits / 8),
                _ => random(bits),
            };
            let orbit = Orbit {
                modulus: pow2(bits),
                step: step | 1,
                start: random(bits / 8),
                width: pow2(bits - share_bits),
                range: Range::new(0, random(share_bits + 9)).unwrap(),
            };
            let mut walk = orbit.walk();
            let plain: Vec<Integer> = walk.clone().take(400).collect();
            let gaps = walk.gaps();
            let taken = walk.take_gaps(400);
            assert_eq!(taken.len(), plain.len());
            for (pair, gap) in plain.windows(2).zip(taken) {
                assert_eq!(pair[1].clone() - &pair[0], gaps[usize::from(gap)]);
            }
        }
    }
}
