//! Counting a piece one t at a time, in machine words.
//!
//! That beats floor sums in two cases. Far above 2^p, a narrow type has few values, and all the k that round
//! to one of them are one t. And where the piece runs parallel to the truth, its errors repeat, so that one
//! period stands for all.
//!
//! A snap picks the index of a multiple of its unit, and that index is the floor of a line in the index before.
//! So is the least k at which the truth reaches the last value. Indices are small however large the values are.

use super::{piece::Piece, snap};
use crate::exact::{floor, line::Line, sieve::fixed::FixedLine, staircase::Staircase};
use crate::model::word::Word;
use crate::search::failure::Count;
use rug::{Integer, Rational};
use std::hint::select_unpredictable as select;

/// So many t go through each line together.
const CHUNK: u64 = 1 << 13;
/// Differences of up to so many bits are worked out modulo 2^128.
const WORD_BITS: u32 = 126;

/// After how many t the errors of a piece repeat, if they do.
pub fn period(piece: &Piece, whole: &Line<Integer>, truth: &Staircase) -> Option<Integer> {
    let is_parallel = (truth.slope() - &whole.slope) * &piece.stride == piece.x.slope;
    is_parallel.then(|| {
        let period = (piece.x.slope.clone() / snap::period(&piece.snaps))
            .into_numer_denom()
            .1;
        period << u32::from(truth.to_even)
    })
}

/// How many t [`count`] evaluates. `None` if the k of one t do not share their value.
pub fn needed(piece: &Piece, whole: &Line<Integer>, truth: &Staircase) -> Option<u64> {
    if piece.width > 1 && (whole.slope != 0 || truth.rise <= 0) {
        return None;
    }
    let period = period(piece, whole, truth).filter(|period| *period < piece.len);
    period.as_ref().unwrap_or(&piece.len).to_u64()
}

/// The failures of a piece, from its first `needed` values of t.
pub fn count(piece: &Piece, whole: &Line<Integer>, truth: &Staircase, needed: u64) -> Count {
    let chain = Chain::new(piece, whole, truth);
    let (periods, rest) = piece.len.clone().div_rem(needed.into());
    let rest = rest.to_u64_wrapping();
    let mut count = Count::default();
    for (start, end, times) in [(0, rest, periods.clone() + 1), (rest, needed, periods)] {
        for first in (start..end).step_by(CHUNK as usize) {
            let len = CHUNK.min(end - first);
            let [high, low] = chain
                .in_words(first, len)
                .unwrap_or_else(|| chain.one_by_one(first, len));
            count.too_high += high * &times;
            count.too_low += low * &times;
        }
    }
    count
}

struct Chain<'a> {
    piece: &'a Piece,
    whole: &'a Line<Integer>,
    truth: &'a Staircase,
    /// From t to the last index.
    lines: Vec<Staircase>,
    /// The value of the snaps, in the last index.
    value: Line<Integer>,
}

impl<'a> Chain<'a> {
    fn new(piece: &'a Piece, whole: &'a Line<Integer>, truth: &'a Staircase) -> Chain<'a> {
        let mut lines = Vec::new();
        let mut value = piece.x.clone();
        for snap in &piece.snaps {
            let offset = Rational::from(&value.offset / &snap.unit);
            let line = Staircase::new(&(value.slope / &snap.unit), &offset, snap.cut);
            // A whole slope needs no index of its own.
            let index = if line.scale == 1 && !line.to_even {
                Line {
                    slope: line.rise,
                    offset: line.start,
                }
            } else {
                lines.push(line);
                Line::k()
            };
            value = Line {
                slope: index.slope * snap.unit.clone(),
                offset: index.offset * snap.unit.clone() + &snap.after,
            };
        }
        // The last snap is the cut, so these are whole.
        let value = Line {
            slope: floor(&value.slope),
            offset: floor(&value.offset),
        };
        Chain {
            piece,
            whole,
            truth,
            lines,
            value,
        }
    }

    fn k(&self, t: u64) -> Integer {
        self.piece.stride.clone() * t + &self.piece.first
    }

    /// How many k are too high and too low, for `len` values of t. This is the definition.
    fn one_by_one(&self, first: u64, len: u64) -> [Integer; 2] {
        let width = &self.piece.width;
        let [mut high, mut low] = [Integer::new(), Integer::new()];
        for t in first..first + len {
            let k = self.k(t);
            let index = self
                .lines
                .iter()
                .fold(t.into(), |index, line| line.at(&index));
            let computed = self.value.at(&index) + self.whole.at(&k);
            if *width == 1 {
                let exact = self.truth.at(&k);
                high += u32::from(computed > exact);
                low += u32::from(computed < exact);
            } else {
                let below = |value: &Integer| {
                    let reached = self.truth.reaches(value).expect("the truth rises");
                    (reached - &k).clamp(&Integer::ZERO, width)
                };
                high += below(&computed);
                low += width - below(&(computed + 1));
            }
        }
        [high, low]
    }

    /// The same, unless the numbers move too far for machine words.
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
        if self.piece.width == 1 {
            self.compare_values(&indices, &ends, &ks)
        } else {
            self.compare_stretches(&indices, &ends, &ks)
        }
    }

    /// Where each t is one k.
    fn compare_values(
        &self,
        indices: &[u64],
        ends: &[Integer; 2],
        ks: &[Integer; 2],
    ) -> Option<[Integer; 2]> {
        let due = |k: &Integer| self.truth.at(k) - self.whole.at(k);
        let values = ends.each_ref().map(|end| self.value.at(end));
        if distance_bits(&values, &ks.each_ref().map(due)) > WORD_BITS {
            return None;
        }
        Integer::from(&ks[1] - &ks[0]).to_u64()?;
        let truth = FixedLine::new(self.truth, &ks[0]);
        let stride = self.piece.stride.to_u64_wrapping();
        let slope = self.value.slope.to_u128_wrapping();
        let rise = Integer::from(&self.whole.slope * &self.piece.stride).to_u128_wrapping();
        let mut start = (self.value.at(&ends[0]) + self.whole.at(&ks[0])).to_u128_wrapping();
        let [mut high, mut low] = [0_u64; 2];
        for (t, &index) in (0..).zip(indices) {
            let computed = start.wrapping_add(slope.wrapping_mul(index.into()));
            let error = computed.wrapping_sub(truth.at(t * stride)) as i128;
            high += u64::from(error > 0);
            low += u64::from(error < 0);
            start = start.wrapping_add(rise);
        }
        Some([high.into(), low.into()])
    }

    /// Where the k of one t are too high until the truth reaches their value, and too low once it passes that.
    fn compare_stretches(
        &self,
        indices: &[u64],
        ends: &[Integer; 2],
        ks: &[Integer; 2],
    ) -> Option<[Integer; 2]> {
        let Staircase {
            rise,
            start,
            scale,
            to_even,
        } = self.truth;
        let value = |index: &Integer| self.value.at(index) + &self.whole.offset;
        // The least k at which the truth is so much above the value, for the indices of one parity. Ties to
        // even put off an odd value.
        let reaching = |above: u32, parity: u32| {
            let is_put_off = *to_even && (value(&(ends[0].clone() + parity)) + above).is_odd();
            Staircase {
                rise: self.value.slope.clone() * scale,
                start: (value(&Integer::ZERO) + above) * scale - start + rise
                    - u32::from(!is_put_off),
                scale: rise.clone(),
                to_even: false,
            }
        };
        let lines = [0, 1].map(|parity| [0, 1].map(|above| reaching(above, parity)));
        let distance =
            |line: &Staircase| distance_bits(&ends.each_ref().map(|end| line.at(end)), ks);
        let all = self.piece.width.clone() * indices.len();
        let sum = match lines[0]
            .iter()
            .map(distance)
            .fold(all.significant_bits(), u32::max)
        {
            ..63 => Chain::sum_below::<i64>,
            63..=WORD_BITS => Chain::sum_below::<i128>,
            _ => return None,
        };
        let [high, not_low] = [0, 1].map(|above| {
            let lines = lines
                .each_ref()
                .map(|pair| FixedLine::new(&pair[above], &ends[0]));
            sum(self, &lines, indices, &ks[0])
        });
        Some([high.into(), all - not_low])
    }

    /// How many k lie below the line of their index's parity, for the values of t that begin at `first`.
    fn sum_below<W: Word>(&self, lines: &[FixedLine; 2], indices: &[u64], first: &Integer) -> i128 {
        let width = W::wrapping(self.piece.width.to_u128_wrapping());
        let stride = self.piece.stride.to_u128_wrapping();
        let none = W::default();
        let mut k = first.to_u128_wrapping();
        let mut sum = 0;
        for &index in indices {
            let below = W::wrapping(lines[index as usize % 2].at(index).wrapping_sub(k));
            sum += Into::<i128>::into(select(
                below < none,
                none,
                select(below < width, below, width),
            ));
            k = k.wrapping_add(stride);
        }
        sum
    }
}

/// The most bits in the difference of a number that lies between the one pair and one between the other.
fn distance_bits(ones: &[Integer; 2], others: &[Integer; 2]) -> u32 {
    let differences = ones
        .iter()
        .flat_map(|one| others.iter().map(move |other| Integer::from(one - other)));
    differences
        .map(|difference| difference.significant_bits())
        .fold(0, u32::max)
}
