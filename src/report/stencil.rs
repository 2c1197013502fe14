//! The quick way to write a row: neighbouring rows differ only in the last eight digits of each
//! number. So an earlier row is copied whole, and those digits are written over it.

use crate::search::rows::Row;

const TAIL: u64 = 100_000_000;
/// A longer row is written plainly.
const BYTES: usize = 96;
/// Most rows fit this much, which is quicker to copy.
const SHORT_BYTES: usize = 64;

static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let (mut table, mut n) = ([[0; 4]; 10_000], 0);
    while n < table.len() {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        table[n] = [b'0' + digits[0] as u8, b'0' + digits[1] as u8, b'0' + digits[2] as u8, b'0' + digits[3] as u8];
        n += 1;
    }
    table
};

#[derive(Clone)]
pub struct Stencil {
    bytes: [u8; BYTES],
    len: usize,
    /// For k, the exact and the computed value: a multiple of 10^8, and where its eight zeros start.
    bases: [u64; 3],
    places: [u8; 3],
    error: i64,
    /// [`TAIL`], or 0 while it fits no row.
    reach: u64,
}

impl Default for Stencil {
    fn default() -> Stencil {
        Stencil { bytes: [0; BYTES], len: 0, bases: [0; 3], places: [0; 3], error: 0, reach: 0 }
    }
}

impl Stencil {
    /// Becomes the stencil of a row that was written plainly, if its numbers are long enough.
    pub fn take_from(&mut self, row: &Row<i64>, ends: [usize; 3], line: &[u8]) {
        let numbers = [row.k, row.exact, row.computed];
        if numbers.iter().all(|&n| n >= TAIL as i64) && line.len() <= BYTES {
            self.bytes[..line.len()].copy_from_slice(line);
            (self.bases, self.places) = (numbers.map(|n| n as u64 / TAIL * TAIL), ends.map(|end| end as u8 - 8));
            (self.len, self.error, self.reach) = (line.len(), row.computed - row.exact, TAIL);
        }
    }

    /// Writes a row that fits, and gives its length. `out` must have room for 136 bytes.
    #[inline(always)]
    pub fn apply(&self, row: &Row<i64>, out: &mut [u8]) -> Option<usize> {
        let tail = |n: i64, index: usize| (n as u64).wrapping_sub(self.bases[index]);
        let tails = [tail(row.k, 0), tail(row.exact, 1), tail(row.computed, 2)];
        if tails[0] >= self.reach || tails[1] >= TAIL || tails[2] >= TAIL {
            return None;
        }
        let out: &mut [u8; 136] = out.first_chunk_mut()?;
        out[..SHORT_BYTES].copy_from_slice(&self.bytes[..SHORT_BYTES]);
        if self.len > SHORT_BYTES {
            out[SHORT_BYTES..BYTES].copy_from_slice(&self.bytes[SHORT_BYTES..]);
        }
        for (tail, place) in tails.into_iter().zip(self.places) {
            let (tail, place) = (tail as u32, usize::from(place) % 128);
            out[place..place + 4].copy_from_slice(&FOUR_DIGITS[(tail / 10_000) as usize]);
            out[place + 4..place + 8].copy_from_slice(&FOUR_DIGITS[(tail % 10_000) as usize]);
        }
        let error = row.computed - row.exact;
        Some(if error == self.error { self.len } else { other_error(error, usize::from(self.places[2]) + 9, out) })
    }
}

#[inline(never)]
fn other_error(error: i64, at: usize, out: &mut [u8]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(error).as_bytes();
    out[at..at + digits.len()].copy_from_slice(digits);
    out[at + digits.len()] = b'\n';
    at + digits.len() + 1
}
