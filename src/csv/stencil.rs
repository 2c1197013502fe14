//! The quick way to write rows: neighbours differ only in the last eight digits of each number. So
//! an earlier row is copied whole, and those digits are written over it. They are worked out for a run
//! of rows together, in a loop that becomes vector code.

use crate::search::list::rows::Row;

const TAIL: u64 = 100_000_000;
/// A longer row is written plainly.
const BYTES: usize = 96;
/// Most rows fit this much, which is quicker to copy.
const SHORT_BYTES: usize = 64;
/// What must be free from the start of a row.
const ROOM: usize = 160;
/// The most rows in a run.
pub const RUN: usize = 64;
/// Numbers are turned into digits in groups of this many.
const LANES: usize = 32;

/// The last eight digits of each number of a run, split into halves three times.
pub struct Tails {
    numbers: [u32; 3 * RUN],
    fours: [[u8; 4]; 3 * RUN],
    pairs: [[u8; 2]; 6 * RUN],
    digits: [[u8; 2]; 12 * RUN],
}

impl Default for Tails {
    fn default() -> Tails {
        Tails {
            numbers: [0; 3 * RUN],
            fours: [[0; 4]; 3 * RUN],
            pairs: [[0; 2]; 6 * RUN],
            digits: [[0; 2]; 12 * RUN],
        }
    }
}

impl Tails {
    /// The text of at least the first `count` numbers. Each loop works in the narrowest lanes that it can.
    #[inline(always)]
    fn text(&mut self, count: usize) -> &[[u8; 8]] {
        let count = count.next_multiple_of(LANES);
        for (n, fours) in self.numbers[..count].iter().zip(&mut self.fours) {
            let high = n / 10_000;
            *fours = (high | (n - high * 10_000) << 16).to_le_bytes();
        }
        for (n, pairs) in self.fours[..count]
            .as_flattened()
            .as_chunks()
            .0
            .iter()
            .zip(&mut self.pairs)
        {
            let n = u16::from_le_bytes(*n);
            let high = n / 100;
            *pairs = (high | (n - high * 100) << 8).to_le_bytes();
        }
        for (n, digits) in self.pairs[..2 * count]
            .as_flattened()
            .iter()
            .zip(&mut self.digits)
        {
            // Below 100, this is n/10.
            let (n, high) = (u16::from(*n), (u16::from(*n) * 103) >> 10);
            *digits = (high | (n - high * 10) << 8 | u16::from_le_bytes(*b"00")).to_le_bytes();
        }
        self.digits.as_flattened().as_chunks().0
    }
}

#[derive(Clone, Copy)]
pub struct Stencil {
    bytes: [u8; BYTES],
    len: usize,
    /// For k, the exact and the computed value: a multiple of 10^8, and where its eight zeros start.
    bases: [u64; 3],
    places: [u8; 3],
    error: i64,
}

impl Stencil {
    /// The stencil of a row that was written plainly, if its numbers are long enough.
    pub fn of(row: &Row<i64>, ends: [usize; 3], line: &[u8]) -> Option<Stencil> {
        let numbers = [row.k, row.exact, row.computed];
        let mut bytes = [0; BYTES];
        if numbers.iter().any(|&n| n < TAIL as i64) {
            return None;
        }
        bytes.get_mut(..line.len())?.copy_from_slice(line);
        let bases = numbers.map(|n| n as u64 / TAIL * TAIL);
        let places = ends.map(|end| end as u8 - 8);
        Some(Stencil {
            bytes,
            len: line.len(),
            bases,
            places,
            error: row.computed - row.exact,
        })
    }

    /// Writes the first rows that fit and have the first one's model. Gives their number and their bytes.
    #[inline(always)]
    pub fn apply(&self, rows: &[Row<i64>], tails: &mut Tails, out: &mut [u8]) -> (usize, usize) {
        let bases = self.bases;
        let mut count = 0_usize;
        for (row, numbers) in rows.iter().zip(tails.numbers.as_chunks_mut().0) {
            let tail = |n: i64, index: usize| (n as u64).wrapping_sub(bases[index]);
            let k = tail(row.k, 0);
            let exact = tail(row.exact, 1);
            let computed = tail(row.computed, 2);
            if row.model != rows[0].model || k >= TAIL || exact >= TAIL || computed >= TAIL {
                break;
            }
            *numbers = [k as u32, exact as u32, computed as u32];
            count += 1;
        }
        (
            count,
            self.write(&rows[..count], tails.text(3 * count).as_chunks().0, out),
        )
    }

    #[inline(always)]
    fn write(&self, rows: &[Row<i64>], digits: &[[[u8; 8]; 3]], out: &mut [u8]) -> usize {
        // Values in registers keep each row's stores from waiting for loads.
        let place = |index: usize| usize::from(self.places[index]) % 128;
        let len = self.len;
        let usual_error = self.error;
        let places = [place(0), place(1), place(2)];
        let (head, rest) = self.bytes.split_at(SHORT_BYTES);
        let mut at = 0;
        for (row, digits) in rows.iter().zip(digits) {
            let out: &mut [u8; ROOM] = out[at..].first_chunk_mut().expect("the caller leaves room");
            out[..SHORT_BYTES].copy_from_slice(head);
            if len > SHORT_BYTES {
                out[SHORT_BYTES..BYTES].copy_from_slice(rest);
            }
            for (digits, place) in digits.iter().zip(places) {
                out[place..place + 8].copy_from_slice(digits);
            }
            let error = row.computed - row.exact;
            at += if error == usual_error {
                len
            } else {
                other_error(error, places[2] + 9, out)
            };
        }
        at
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
