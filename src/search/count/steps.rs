//! Counts a piece one run at a time, in machine words.
//!
//! That takes any number of roundings, where there are few runs to try. Far above 2^p a narrow type has few values,
//! and where the piece runs parallel to the exact line its errors repeat, so that one period stands for all.
//!
//! A snap picks the index of a multiple of its unit, and that index is the floor of a line in the index before.
//! So is the least k at which the exact value reaches the last result. Indices are small however large the values are.

use super::{Poll, piece::Piece, snap};
use crate::error::Result;
use crate::exact::{floor, line::Line, sieve::fixed::FixedLine, staircase::Staircase};
use crate::search::failure::Count;
use rug::{Integer, Rational};

/// So many t go through each line together.
const CHUNK: u64 = 1 << 13;
/// Differences of up to so many bits are worked out modulo 2^128.
const WORD_BITS: u32 = 126;

/// How many runs [`count`] tries, or `None` if it cannot count the piece.
pub fn needed(piece: &Piece, truth: &Staircase) -> Option<u64> {
    if piece.divisor > 1 || truth.rise <= 0 {
        return None;
    }
    if truth.slope() * &piece.stride != piece.x.slope {
        return piece.len.to_u64();
    }
    let period = snap::steps_to_repeat(&piece.snaps, &piece.x.slope);
    period.min(piece.len.clone()).to_u64()
}

/// The failures of a piece, from its first `needed` runs.
pub fn count(piece: &Piece, truth: &Staircase, needed: u64, poll: Poll) -> Result<Count> {
    let chain = Chain::new(piece, truth);
    let (periods, rest) = piece.len.clone().div_rem(needed.into());
    let rest = rest.to_u64_wrapping();
    let mut count = Count::default();
    for (start, end, times) in [(0, rest, periods.clone() + 1), (rest, needed, periods)] {
        for first in (start..end).step_by(CHUNK as usize) {
            poll()?;
            let len = CHUNK.min(end - first);
            let in_words = (len > 1).then(|| chain.in_words(first, len)).flatten();
            let [high, not_low] = in_words.unwrap_or_else(|| chain.one_by_one(first, len));
            count.too_high += high * &times;
            count.too_low += (piece.width.clone() * len - not_low) * &times;
        }
    }
    Ok(count)
}

struct Chain<'a> {
    piece: &'a Piece,
    /// From t to the last index.
    lines: Vec<Staircase>,
    /// From that index to the least k at which the exact value reaches the computed one, and at which it passes it.
    limits: [Staircase; 2],
}

impl<'a> Chain<'a> {
    fn new(piece: &'a Piece, truth: &Staircase) -> Chain<'a> {
        let mut lines = Vec::new();
        let mut value = piece.x.clone();
        for snap in &piece.snaps {
            let offset = Rational::from(&value.offset / &snap.unit);
            let line = Staircase::new(&(value.slope / &snap.unit), &offset, snap.cut);
            value = Line {
                slope: snap.unit.clone(),
                offset: snap.after.clone(),
            };
            if line.scale == 1 && !line.to_even {
                // A whole slope needs no index of its own.
                value.offset += line.start * snap.unit.clone();
                value.slope *= line.rise;
            } else {
                lines.push(line);
            }
        }
        // The last snap rounds to an integer, so the value's line is whole.
        let limits = [0, 1].map(|above| Staircase {
            rise: floor(&value.slope) * &truth.scale,
            start: (floor(&value.offset) + above) * &truth.scale - &truth.start + &truth.rise - 1,
            scale: truth.rise.clone(),
            to_even: false,
        });
        Chain {
            piece,
            lines,
            limits,
        }
    }

    fn k(&self, t: u64) -> Integer {
        self.piece.stride.clone() * t + &self.piece.first
    }

    /// How many k of `len` runs lie below each limit. This is the definition.
    fn one_by_one(&self, first: u64, len: u64) -> [Integer; 2] {
        let mut sums = [Integer::new(), Integer::new()];
        for t in first..first + len {
            let index = self
                .lines
                .iter()
                .fold(t.into(), |index, line| line.at(&index));
            for (sum, limit) in sums.iter_mut().zip(&self.limits) {
                *sum += (limit.at(&index) - self.k(t)).clamp(&Integer::ZERO, &self.piece.width);
            }
        }
        sums
    }

    /// The result of [`Chain::one_by_one`] in machine words, unless the numbers move too far for them.
    fn in_words(&self, first: u64, len: u64) -> Option<[Integer; 2]> {
        // Each line is monotone, so the indices lie between those at the ends. They are held less the least.
        let mut indices: Vec<u64> = (0..len).collect();
        let mut ends = [first, first + len - 1].map(Integer::from);
        for line in &self.lines {
            let fixed = FixedLine::new(line, &ends[0]);
            ends = ends.map(|end| line.at(&end));
            ends.sort();
            Integer::from(&ends[1] - &ends[0]).to_u64()?;
            let least = ends[0].to_u64_wrapping();
            for index in &mut indices {
                *index = (fixed.at(*index) as u64).wrapping_sub(least);
            }
        }
        let ks = [first, first + len - 1].map(|t| self.k(t));
        let extremes = self
            .limits
            .iter()
            .flat_map(|limit| ends.iter().map(|end| limit.at(end)));
        let distances = extremes.flat_map(|limit| ks.clone().map(|k| k - &limit));
        if distances
            .chain([self.piece.width.clone() * len])
            .any(|n| n.significant_bits() > WORD_BITS)
        {
            return None;
        }
        let width = self.piece.width.to_i128_wrapping();
        let stride = self.piece.stride.to_u128_wrapping();
        Some(self.limits.each_ref().map(|limit| {
            let limit = FixedLine::new(limit, &ends[0]);
            let mut k = ks[0].to_u128_wrapping();
            let mut sum = 0;
            for &index in &indices {
                sum += (limit.at(index).wrapping_sub(k) as i128).max(0).min(width);
                k = k.wrapping_add(stride);
            }
            sum.into()
        }))
    }
}
