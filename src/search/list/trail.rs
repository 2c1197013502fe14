//! The failures of one model among large k, as the gaps from each candidate to the next.
//!
//! Where the model's band is as thin as a line, it and the truth both lie close to one integer n at
//! each candidate. A gap adds a constant to k, to n and to both distances from n. Only the signs of those
//! distances matter, so 128 bits of them are kept, and a k where that leaves a doubt is computed in full.

use super::rows::Tally;
use crate::exact::{ceil, exponent, floor, range::Range, sieve::walk::Walk, staircase::Staircase};
use crate::model::Model;
use crate::search::failure::Failure;
use rug::{Integer, Rational};

/// The largest distance that is known at the start gets so many of the 127 bits. The rest is room to grow.
const DISTANCE_BITS: i32 = 100;

/// A k and its n, or what a gap adds to them.
#[derive(Clone, Debug, Default)]
pub struct Point {
    pub k: Integer,
    pub n: Integer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Right,
    /// The truth is n − 1, and the model gives n.
    TooHigh,
    /// The truth is n, and the model gives n − 1.
    TooLow,
}

/// A candidate, and which gap leads on from it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub outcome: Outcome,
    pub gap: u8,
}

/// Its k and n are positive.
#[derive(Debug, Default)]
pub struct Trail {
    pub start: Point,
    pub gaps: [Point; 3],
    pub marks: Vec<Mark>,
    failures: usize,
}

/// How far the truth and the model lie above n, in a small unit and rounded down.
type Distances = [i128; 2];

impl Trail {
    /// Follows the walk over about `cap` candidates at most, and gives the last k if it stopped early.
    /// `None` if the model's band is too thick, or its distances are not small.
    pub fn follow(
        model: &Model,
        truth: &Staircase,
        range: &Range,
        mut walk: Walk,
        cap: usize,
    ) -> Option<(Trail, Option<Integer>)> {
        let band = model.arithmetic.band(range)?;
        let thickness = band.offsets.width();
        let first = walk.peek().filter(|k| **k > 0 && !truth.to_even)?.clone();
        let slopes = [truth.slope(), band.slope];
        let offsets = [truth.offset(), band.offsets.lo];
        let place = |k: Integer, offsets: &[Rational; 2]| {
            let values = [0, 1].map(|line| slopes[line].clone() * &k + &offsets[line]);
            let n = floor(&(values[0].clone() + Rational::from((1, 2))));
            (values.map(|value| value - &n), Point { k, n })
        };
        let (at_start, start) = place(first, &offsets);
        let gaps = walk.gaps().map(|gap| place(gap, &Default::default()));
        // A gap that is longer than the range is only taken to leave it.
        let is_taken = |gap: &Point| gap.k < range.len();
        let taken = gaps
            .iter()
            .filter(|(_, gap)| is_taken(gap))
            .flat_map(|(shifts, _)| shifts);
        let largest = at_start
            .iter()
            .chain(taken)
            .filter_map(exponent)
            .max()
            .unwrap_or(-127);
        // With at least 127 bits after the point, a distance that fits is below 1.
        let bits = (DISTANCE_BITS - largest).max(127);
        let thickness = ceil(&(thickness << bits)).to_u32()?;
        let in_words = |[a, b]: &[Rational; 2]| {
            Some([
                floor(&(a.clone() << bits)).to_i128()?,
                floor(&(b.clone() << bits)).to_i128()?,
            ])
        };
        let mut distances: Distances = in_words(&at_start).filter(|_| start.n > 1)?;
        let shifts = [0, 1, 2].map(|gap| in_words(&gaps[gap].0));
        let mut trail = Trail {
            start,
            gaps: gaps.map(|(_, gap)| gap),
            marks: Vec::new(),
            failures: 0,
        };
        let mut counts = [0; 3];
        let taken = walk.take_gaps(cap.max(1));
        trail.marks.reserve(taken.len());
        for &gap in &taken {
            // The model may lie anywhere in its band, and each gap has left the distances under one unit too low.
            let doubt = -(i128::from(thickness) + trail.marks.len() as i128 + 1)..0;
            let is_below = if distances.iter().any(|distance| doubt.contains(distance)) {
                let Point { k, n } = trail.after(counts);
                [truth.at(&k) < n, model.arithmetic.compute(&k)? < n]
            } else {
                distances.map(|distance| distance < 0)
            };
            let outcome = match is_below {
                [true, false] => Outcome::TooHigh,
                [false, true] => Outcome::TooLow,
                _ => Outcome::Right,
            };
            trail.marks.push(Mark { outcome, gap });
            trail.failures += usize::from(outcome != Outcome::Right);
            let next = shifts[usize::from(gap)].and_then(|shift| {
                Some([
                    distances[0].checked_add(shift[0])?,
                    distances[1].checked_add(shift[1])?,
                ])
            });
            let Some(next) = next else {
                break;
            };
            distances = next;
            counts[usize::from(gap)] += 1;
        }
        let is_whole = trail.marks.len() == taken.len() && walk.peek().is_none();
        let stopped = (!is_whole).then(|| trail.end().k);
        Some((trail, stopped))
    }

    /// The point after so many of each gap.
    fn after(&self, counts: [u64; 3]) -> Point {
        let mut point = self.start.clone();
        for (gap, count) in self.gaps.iter().zip(counts) {
            point.k += &gap.k * count;
            point.n += &gap.n * count;
        }
        point
    }

    /// The point of the last candidate.
    pub fn end(&self) -> Point {
        let before = &self.marks[..self.marks.len().saturating_sub(1)];
        self.after([0, 1, 2].map(|gap| before.iter().filter(|mark| mark.gap == gap).count() as u64))
    }

    pub fn len(&self) -> usize {
        self.failures
    }

    /// For each failure, its place among the marks, and how many of each gap lie before it.
    fn places(&self) -> impl Iterator<Item = (usize, [u64; 3])> {
        let mut counts = [0; 3];
        self.marks
            .iter()
            .enumerate()
            .filter_map(move |(place, mark)| {
                let before = counts;
                counts[usize::from(mark.gap)] += 1;
                (mark.outcome != Outcome::Right).then_some((place, before))
            })
    }

    fn failure(&self, (place, counts): (usize, [u64; 3])) -> Failure {
        let Point { k, n } = self.after(counts);
        let is_high = self.marks[place].outcome == Outcome::TooHigh;
        Failure {
            k,
            model: 0,
            exact: n.clone() - u32::from(is_high),
            computed: Some(n - u32::from(!is_high)),
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        self.places().map(|place| self.failure(place))
    }

    pub fn get(&self, index: usize) -> Option<Failure> {
        self.places().nth(index).map(|place| self.failure(place))
    }

    pub fn truncate(&mut self, len: usize) {
        let end = self.places().nth(len);
        if let Some((place, _)) = end {
            self.marks.truncate(place);
            self.failures = len;
        }
    }

    pub fn tally(&self) -> Tally {
        let too_low = self
            .marks
            .iter()
            .filter(|mark| mark.outcome == Outcome::TooLow)
            .count();
        Tally {
            failures: self.failures as u64,
            not_too_high: too_low as u64,
            undefined: 0,
        }
    }
}
