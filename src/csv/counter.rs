//! Numbers of any size that are kept as decimal digits, and only ever added to.

use rug::Integer;

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);
/// Added to a digit, this makes its byte carry at ten.
const TO_CARRY: u64 = u64::from_ne_bytes([246; 8]);
const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);

/// A digit in each byte, from the last digit on.
#[derive(Clone)]
pub struct Counter(Vec<u64>);

impl Counter {
    /// A number from 0 up, with room for so many digits. Any more are dropped.
    pub fn new(n: &Integer, room: usize) -> Counter {
        let mut words = vec![0; room.div_ceil(8)];
        for (place, digit) in n.to_string().bytes().rev().take(room).enumerate() {
            words[place / 8] |= u64::from(digit - b'0') << (8 * (place % 8));
        }
        Counter(words)
    }

    /// Both have the same room. A sum that does not fit it loses its first digits.
    #[inline(always)]
    pub fn add(&mut self, other: &Counter) {
        let mut carry = false;
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            let sum;
            (sum, carry) = (*word + TO_CARRY).overflowing_add(other + u64::from(carry));
            // The bytes that did not carry still have their top bit.
            *word = sum - ((sum >> 7) & LOW_BITS) * (TO_CARRY & 0xff);
        }
    }

    /// Writes a positive number, and gives its length. It may write up to eight bytes past that.
    #[inline(always)]
    pub fn put(&self, out: &mut [u8]) -> usize {
        let top = self.0.iter().rposition(|word| *word != 0).unwrap_or(0);
        let blanks = self.0[top].leading_zeros() as usize / 8;
        out[..8].copy_from_slice(&((self.0[top] | ZEROS) << (8 * blanks)).to_be_bytes());
        let rest = &mut out[8 - blanks..][..8 * top];
        for (word, out) in self.0[..top].iter().rev().zip(rest.chunks_exact_mut(8)) {
            out.copy_from_slice(&(word | ZEROS).to_be_bytes());
        }
        8 * (top + 1) - blanks
    }
}
