//! Writes the CSV rows of a [`Trail`]. Its large numbers are kept as decimal digits, so each row needs only additions.

use super::put;
use crate::exact::pow10;
use crate::search::list::{
    text::Text,
    trail::{Comparison, Trail},
};
use crate::text::digits::length;
use rug::Integer;

/// Room for the signs, the commas and the error of a row, and for writing past its end.
const SPARE_BYTES: usize = 32;
const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);
/// Added to a digit, this makes its byte carry at ten.
const TO_CARRY: u64 = u64::from_ne_bytes([246; 8]);
const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);

/// A number that keeps its sign, and takes steps of three sizes.
struct Counter {
    is_negative: bool,
    /// Its size, with a digit in each byte, from the last digit on.
    words: Vec<u64>,
    /// What each step adds to the size. Where that shrinks, it is the complement, whose sum loses its carry.
    steps: [Vec<u64>; 3],
}

impl Counter {
    /// It must never need more than `room` digits.
    fn new(start: &Integer, steps: [&Integer; 3], room: usize) -> Counter {
        let count = room.div_ceil(8);
        let modulus = pow10(8 * count as u32);
        let in_words = |n: &Integer| {
            let size = (start.clone().signum() * n).modulo(&modulus);
            let mut words = vec![0; count];
            for (place, digit) in size.to_string().bytes().rev().enumerate() {
                words[place / 8] |= u64::from(digit - b'0') << (8 * (place % 8));
            }
            words
        };
        Counter {
            is_negative: *start < 0,
            words: in_words(start),
            steps: steps.map(in_words),
        }
    }

    #[inline(always)]
    fn take(&mut self, step: u8) {
        let mut carry = false;
        for (word, other) in self.words.iter_mut().zip(&self.steps[usize::from(step)]) {
            let sum;
            (sum, carry) = (*word + TO_CARRY).overflowing_add(other + u64::from(carry));
            // The bytes that did not carry still have their top bit.
            *word = sum - ((sum >> 7) & LOW_BITS) * (TO_CARRY & 0xff);
        }
    }

    /// Writes it, with 1 added to its size if it `is_raised`, and gives its length. It may write eight bytes past that.
    #[inline(always)]
    fn put(&self, is_raised: bool, out: &mut [u8]) -> usize {
        out[0] = b'-';
        let sign = usize::from(self.is_negative);
        let out = &mut out[sign..];
        let top = self.words.iter().rposition(|word| *word != 0).unwrap_or(0);
        let blanks = self.words[top].leading_zeros() as usize / 8;
        put(
            &((self.words[top] | ZEROS) << (8 * blanks)).to_be_bytes(),
            out,
        );
        let rest = &mut out[8 - blanks..][..8 * top];
        for (word, out) in self.words[..top].iter().rev().zip(rest.as_chunks_mut().0) {
            *out = (word | ZEROS).to_be_bytes();
        }
        let len = 8 * (top + 1) - blanks;
        sign + if is_raised { raise(out, len) } else { len }
    }
}

/// Adds 1 to the number in the first `len` bytes, and gives its length.
#[inline(always)]
fn raise(digits: &mut [u8], len: usize) -> usize {
    for digit in digits[..len].iter_mut().rev() {
        if *digit != b'9' {
            *digit += 1;
            return len;
        }
        *digit = b'0';
    }
    digits[0] = b'1';
    digits[len] = b'0';
    len + 1
}

pub fn write(trail: &Trail, name: &[u8], text: &mut Text) {
    let Trail {
        start, gaps, end, ..
    } = trail;
    let room = [&start.k, &start.n, &end.k, &end.n]
        .map(length)
        .into_iter()
        .fold(1, usize::max);
    let mut k = Counter::new(&start.k, gaps.each_ref().map(|gap| &gap.k), room);
    // Of n − 1 and n, this is the nearer to zero.
    let nearer = start.n.clone() - u32::from(start.n > 0);
    let mut value = Counter::new(&nearer, gaps.each_ref().map(|gap| &gap.n), room);
    let mut low_bits = start.k.to_u64_wrapping();
    let low_gaps = gaps.each_ref().map(|gap| gap.k.to_u64_wrapping());
    let mut candidates = trail.candidates.iter();
    text.extend(
        0..trail.len(),
        3 * room + name.len() + SPARE_BYTES,
        |_, out| {
            loop {
                let candidate = candidates.next().expect("each row is a candidate");
                let line = (candidate.comparison != Comparison::Right).then(|| {
                    let is_high = candidate.comparison == Comparison::TooHigh;
                    let is_computed_further = is_high != value.is_negative;
                    let mut at = k.put(false, out);
                    at += put(name, &mut out[at..]);
                    for is_further in [!is_computed_further, is_computed_further] {
                        at += value.put(is_further, &mut out[at..]);
                        at += put(b",-", &mut out[at..]) - 1;
                    }
                    at += usize::from(!is_high);
                    (low_bits, at + put(b"1\n", &mut out[at..]))
                });
                k.take(candidate.gap);
                value.take(candidate.gap);
                low_bits = low_bits.wrapping_add(low_gaps[usize::from(candidate.gap)]);
                if let Some(line) = line {
                    return line;
                }
            }
        },
    );
}
