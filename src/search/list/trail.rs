//! The failures of one model among large k, as the gaps from each candidate to the next.
//!
//! Where the model's band is as thin as a line, it and the truth both lie close to one integer n at
//! each candidate. A gap adds a constant to k, to n and to both distances from n. Only the signs of those
//! distances matter, so 128 bits of them are kept, and a k where that leaves a doubt is computed in full.

use crate::exact::{ceil, exponent, floor, range::Range, sieve::walk::Walk, staircase::Staircase};
use crate::model::Model;
use crate::search::failure::Failure;
use rug::{Integer, Rational};

/// The largest distance that is known at the start gets so many of the 127 bits. The rest is room to grow.
const DISTANCE_BITS: i32 = 100;
/// With so many bits after the point, a distance that fits its word is at most 1/2. The true one, which is a few
/// units more, then has the floor 0 or −1, so its sign is all there is to know.
const LEAST_FRACTION_BITS: i32 = 128;

/// A candidate k with the integer n that is nearest to kα + β, or what a gap adds to the two.
#[derive(Clone, Debug, Default)]
pub struct Point {
    pub k: Integer,
    pub n: Integer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Right,
    /// The truth is n − 1, and the model gives n.
    TooHigh,
    /// The truth is n, and the model gives n − 1.
    TooLow,
}

/// A candidate, and which gap leads on from it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub comparison: Comparison,
    pub gap: u8,
}

/// A run of candidates, as its start and the gaps that follow. Its k are all above 0 or all below it, and its n are all
/// above 1 or all below 0.
#[derive(Debug)]
pub struct Trail {
    pub start: Point,
    pub gaps: [Point; 3],
    pub candidates: Vec<Candidate>,
    /// No candidate is past this.
    pub end: Point,
    failures: usize,
}

impl Trail {
    /// Follows the walk over `cap` candidates at most, and says whether that was all of them.
    /// `None` if the model's band is too thick, or a distance is not small.
    pub fn follow(
        model: &Model,
        truth: &Staircase,
        range: &Range,
        mut walk: Walk,
        cap: usize,
    ) -> Option<(Trail, bool)> {
        let first = walk.peek().filter(|_| !truth.to_even)?.clone();
        let band = model.arithmetic.band(range)?;
        let thickness = band.offsets.width();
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
        let inside = gaps.iter().filter(|(_, gap)| gap.k < range.len());
        let known = at_start.iter().chain(inside.flat_map(|(shifts, _)| shifts));
        let largest = known
            .filter_map(exponent)
            .max()
            .unwrap_or(-LEAST_FRACTION_BITS);
        let bits = (DISTANCE_BITS - largest).max(LEAST_FRACTION_BITS);
        let thickness = ceil(&(thickness << bits)).to_u32()?;
        // How far the truth and the model lie above n, in a small unit and rounded down.
        let in_words = |[a, b]: &[Rational; 2]| {
            let word = |x: &Rational| floor(&(x.clone() << bits)).to_i128();
            Some([word(a)?, word(b)?])
        };
        let mut distances = in_words(&at_start)?;
        let shifts = [0, 1, 2].map(|gap| in_words(&gaps[gap].0));
        let taken = walk.take_gaps(cap.max(1));
        let mut trail = Trail {
            end: start.clone(),
            start,
            gaps: gaps.map(|(_, gap)| gap),
            candidates: Vec::with_capacity(taken.len()),
            failures: 0,
        };
        let mut counts = [0; 3];
        for (place, &gap) in taken.iter().enumerate() {
            // The model may lie anywhere in its band, and each gap has left the distances under one unit too low.
            let doubt = -(i128::from(thickness) + place as i128 + 1)..0;
            let is_below = if distances.iter().any(|distance| doubt.contains(distance)) {
                let Point { k, n } = trail.after(counts);
                [truth.at(&k) < n, model.arithmetic.compute(&k)? < n]
            } else {
                distances.map(|distance| distance < 0)
            };
            let comparison = match is_below {
                [true, false] => Comparison::TooHigh,
                [false, true] => Comparison::TooLow,
                _ => Comparison::Right,
            };
            trail.candidates.push(Candidate { comparison, gap });
            trail.failures += usize::from(comparison != Comparison::Right);
            if place + 1 < taken.len() {
                let shift = shifts[usize::from(gap)]?;
                distances = [
                    distances[0].checked_add(shift[0])?,
                    distances[1].checked_add(shift[1])?,
                ];
                counts[usize::from(gap)] += 1;
            }
        }
        trail.end = trail.after(counts);
        let avoids_zero = trail.start.k != 0 && (trail.start.n > 1 || trail.end.n < 0);
        avoids_zero.then(|| (trail, walk.peek().is_none()))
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

    pub fn len(&self) -> usize {
        self.failures
    }

    pub fn too_low(&self) -> usize {
        let is_low = |candidate: &&Candidate| candidate.comparison == Comparison::TooLow;
        self.candidates.iter().filter(is_low).count()
    }

    /// For each failure, its place among the candidates, and how many of each gap lie before it.
    fn places(&self) -> impl Iterator<Item = (usize, [u64; 3])> {
        let mut counts = [0; 3];
        self.candidates
            .iter()
            .enumerate()
            .filter_map(move |(place, candidate)| {
                let before = counts;
                counts[usize::from(candidate.gap)] += 1;
                (candidate.comparison != Comparison::Right).then_some((place, before))
            })
    }

    /// Iterates over the failures of the trail.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        self.places().map(|(place, counts)| {
            let Point { k, n } = self.after(counts);
            let is_high = self.candidates[place].comparison == Comparison::TooHigh;
            Failure {
                k,
                model: 0,
                exact: n.clone() - u32::from(is_high),
                computed: Some(n - u32::from(!is_high)),
            }
        })
    }

    /// Drops the failures above the k `last`.
    pub fn keep_through(&mut self, last: &Integer) {
        let places: Vec<_> = self.places().collect();
        self.failures = places.partition_point(|(_, counts)| self.after(*counts).k <= *last);
        if let Some((place, _)) = places.get(self.failures) {
            self.candidates.truncate(*place);
        }
    }
}
