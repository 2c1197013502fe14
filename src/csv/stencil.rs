//! The quick way to write rows: neighbours differ only in the last eight digits of each number. So
//! an earlier row is copied whole, and those digits are written over it. They are worked out for a run
//! of rows together, in a loop that becomes vector code.

use crate::model::word::Word;
use crate::search::list::{rows::Row, text::Text};

const TAIL: i128 = 100_000_000;
/// A longer row is written plainly.
const BYTES: usize = 128;
/// Most rows fit this much, which is quicker to copy.
const SHORT_BYTES: usize = 64;
/// What must be free from the start of a row.
const ROOM: usize = 160;
/// The most rows in a run.
const RUN: usize = 64;
/// A stencil is made only if it may serve so many more rows.
const LEAST_USES: usize = 3;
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

/// The numbers that differ from one only in their last eight digits.
#[derive(Clone, Copy)]
struct Neighbours<W> {
    least: W,
    most: W,
    /// The low bits of the one that ends in eight zeros.
    round: i32,
}

impl<W: Word> Neighbours<W> {
    /// `None` if the number is too short, or they do not all fit their word.
    fn of(number: W) -> Option<Neighbours<W>> {
        let number: i128 = number.into();
        let round = Some(number - number % TAIL).filter(|round| *round != 0)?;
        let other_end = round.checked_add(round.signum() * (TAIL - 1))?;
        let word = |n: i128| Some(W::narrowing(n)).filter(|word| *word != W::TOO_WIDE);
        Some(Neighbours {
            least: word(round.min(other_end))?,
            most: word(round.max(other_end))?,
            round: round as i32,
        })
    }

    #[inline(always)]
    fn tail(&self, number: W) -> Option<u32> {
        (self.least <= number && number <= self.most).then(|| {
            (number.bits() as i32)
                .wrapping_sub(self.round)
                .unsigned_abs()
        })
    }
}

pub struct Stencil<W> {
    bytes: [u8; BYTES],
    len: usize,
    /// For k, the exact and the computed value: what it may be, and where its last eight digits start.
    neighbours: [Neighbours<W>; 3],
    places: [u8; 3],
    error: i64,
}

impl<W: Word> Stencil<W> {
    /// The stencil of the first row, which was written plainly, if its numbers are long enough and others are near.
    pub fn of(rows: &[Row<W>], ends: [usize; 3], line: &[u8]) -> Option<Stencil<W>> {
        let Row { k, exact, computed } = rows[0];
        let distance = |a: W, b: W| i128::abs_diff(a.into(), b.into());
        // Every error then fits 64 bits.
        let is_modest = distance(computed, exact) < 1 << 62;
        let is_long = distance(k, W::default()) >= TAIL as u128;
        if !is_long || !is_modest || distance(rows.get(LEAST_USES)?.k, k) >= TAIL as u128 {
            return None;
        }
        let neighbours = [
            Neighbours::of(k)?,
            Neighbours::of(exact)?,
            Neighbours::of(computed)?,
        ];
        let mut bytes = [0; BYTES];
        bytes.get_mut(..line.len())?.copy_from_slice(line);
        Some(Stencil {
            bytes,
            len: line.len(),
            neighbours,
            places: ends.map(|end| end as u8 - 8),
            error: error_of(&rows[0]),
        })
    }

    /// Writes the first rows that fit, and gives their number.
    #[inline(always)]
    pub fn apply(&self, rows: &[Row<W>], tails: &mut Tails, text: &mut Text) -> usize {
        let [k, exact, computed] = self.neighbours;
        let mut count = 0;
        for (row, numbers) in rows.iter().zip(tails.numbers.as_chunks_mut().0) {
            let (Some(k), Some(exact), Some(computed)) = (
                k.tail(row.k),
                exact.tail(row.exact),
                computed.tail(row.computed),
            ) else {
                break;
            };
            *numbers = [k, exact, computed];
            count += 1;
        }
        // Values in registers keep each row's stores from waiting for loads.
        let places = self.places.map(|place| usize::from(place) % BYTES);
        let len = self.len;
        let usual_error = self.error;
        let (head, rest) = self.bytes.split_at(SHORT_BYTES);
        let digits: &[[[u8; 8]; 3]] = tails.text(3 * count).as_chunks().0;
        text.extend(
            rows[..count].iter().zip(digits),
            ROOM,
            move |(row, digits), out| {
                out[..SHORT_BYTES].copy_from_slice(head);
                if len > SHORT_BYTES {
                    out[SHORT_BYTES..BYTES].copy_from_slice(rest);
                }
                for (digits, place) in digits.iter().zip(places) {
                    out[place..place + 8].copy_from_slice(digits);
                }
                let error = error_of(row);
                let len = if error == usual_error {
                    len
                } else {
                    other_error(error, places[2] + 9, out)
                };
                (row.k.bits() as u64, len)
            },
        );
        count
    }
}

#[inline(always)]
fn error_of<W: Word>(row: &Row<W>) -> i64 {
    row.computed.bits().wrapping_sub(row.exact.bits()) as i64
}

#[inline(never)]
fn other_error(error: i64, at: usize, out: &mut [u8]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(error).as_bytes();
    out[at..at + digits.len()].copy_from_slice(digits);
    out[at + digits.len()] = b'\n';
    at + digits.len() + 1
}
