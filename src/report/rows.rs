//! The CSV of `scan`: `k,model,exact,computed,error`.
//!
//! The csv crate writes the header and quotes the names. Rows are formatted here, because that is
//! most of a scan's time; a test compares their bytes with the crate's.

use crate::error::{Error, Result};
use crate::exact::digits::length;
use crate::model::{Model, UNDEFINED};
use crate::search::{
    Search,
    failure::{Count, Failure, Rows, WordRow},
    listing::{Encoder, Limits},
};
use rug::Integer;
use std::io::Write;

pub(super) const COLUMNS: [&str; 5] = ["k", "model", "exact", "computed", "error"];
const NO_VALUE: &[u8] = b"undefined,\n";
/// Room for the numbers of a row in machine words, and for writing a little past their ends.
const WORD_ROW_BYTES: usize = 112;

/// Writes the CSV of every failure, as `phloor scan` does, and gives each model's count.
///
/// # Errors
/// If writing fails, and, before anything is written, as [`Search::scan`].
///
/// ```
/// use phloor::{Model, Range, Search, Slope};
/// let mut csv = Vec::new();
/// phloor::write_csv(&Search::new(Range::new(1, 3000)?), &[Model::new("f32", &Slope::phi())?], &mut csv)?;
/// assert_eq!(csv, b"k,model,exact,computed,error\n2584,f32,4180,4181,1\n");
/// # Ok::<(), phloor::Error>(())
/// ```
pub fn write_csv(search: &Search, models: &[Model], mut out: impl Write) -> Result<Vec<Count>> {
    search.check_listing(models, &Limits::default())?;
    out.write_all(&header()).map_err(Error::io("cannot write the rows"))?;
    Ok(search.list(models, &CsvRows::new(models), Limits::default(), &mut out)?.counts)
}

/// One line of CSV, by the csv crate.
pub fn record<T: AsRef<[u8]>>(fields: impl IntoIterator<Item = T>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("one record can be written to memory");
    writer.into_inner().expect("memory can be flushed")
}

pub fn header() -> Vec<u8> {
    record(COLUMNS)
}

/// Text that a spreadsheet will not run: it gets a leading apostrophe if it starts like a formula.
pub fn inert(text: &str) -> String {
    let runs = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if runs { "'" } else { "" })
}

pub struct CsvRows {
    /// `,name,` for each model.
    names: Vec<Vec<u8>>,
}

impl CsvRows {
    pub fn new(models: &[Model]) -> CsvRows {
        let name = |model: &Model| {
            let mut line = record(["", &inert(model.name()), ""]);
            line.pop();
            line
        };
        CsvRows { names: models.iter().map(name).collect() }
    }

    fn words(&self, rows: &[WordRow], out: &mut Vec<u8>) {
        let room = WORD_ROW_BYTES + self.names.iter().map(Vec::len).max().unwrap_or(0);
        let (mut ks, mut values) = (Digits::default(), Digits::default());
        let mut stage = vec![0; 128 * room];
        for (chunk, rows_left) in rows.chunks(128).zip((1..=rows.len().div_ceil(128)).rev()) {
            let mut at = 0;
            for &WordRow { k, model, exact, computed } in chunk {
                at += ks.write(k, &mut stage[at..]);
                at += put(&self.names[model], &mut stage[at..]);
                at += values.write(exact as u64, &mut stage[at..]);
                at += put(b",", &mut stage[at..]);
                if computed >= 0 && computed - exact == 1 {
                    at += values.write(computed as u64, &mut stage[at..]);
                    at += put(b",1\n", &mut stage[at..]);
                } else {
                    at += any_ending(exact, computed, &mut stage[at..]);
                }
            }
            out.reserve(at * rows_left);
            out.extend_from_slice(&stage[..at]);
        }
    }

    fn big(&self, rows: &[Failure], out: &mut Vec<u8>) {
        // Models that fail at the same k share its digits.
        let (mut k, mut exact) = (Shown::default(), Shown::default());
        for row in rows {
            out.extend_from_slice(k.digits(&row.k));
            out.extend_from_slice(&self.names[row.model]);
            out.extend_from_slice(exact.digits(&row.exact));
            out.push(b',');
            match row.computed.as_ref().zip(row.error()) {
                Some((computed, error)) => {
                    for (number, end) in [(computed, b','), (&error, b'\n')] {
                        out.extend_from_slice(number.to_string_radix(10).as_bytes());
                        out.push(end);
                    }
                }
                None => out.extend_from_slice(NO_VALUE),
            }
        }
    }
}

impl Encoder for CsvRows {
    fn encode(&self, rows: &Rows, out: &mut Vec<u8>) {
        self.words(&rows.words, out);
        self.big(&rows.big, out);
    }

    fn least_bytes(&self, model: usize, k: &Integer, exact: &Integer, undefined: bool) -> usize {
        // `computed` and `error` together are longer than `exact`, whichever way the model errs.
        let ending = if undefined { NO_VALUE.len() } else { length(exact) + 3 };
        length(k) + self.names[model].len() + length(exact) + 1 + ending
    }
}

#[inline]
fn put(bytes: &[u8], out: &mut [u8]) -> usize {
    out[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

fn any_ending(exact: i64, computed: i64, out: &mut [u8]) -> usize {
    if computed == UNDEFINED {
        return put(NO_VALUE, out);
    }
    let mut buffer = itoa::Buffer::new();
    let mut at = put(buffer.format(computed).as_bytes(), out);
    at += put(b",", &mut out[at..]);
    let error = match computed.checked_sub(exact) {
        Some(error) => buffer.format(error),
        None => buffer.format(i128::from(computed) - i128::from(exact)),
    };
    at += put(error.as_bytes(), &mut out[at..]);
    at + put(b"\n", &mut out[at..])
}

/// The digits of the big number that was last asked for.
#[derive(Default)]
struct Shown(Option<(Integer, String)>);

impl Shown {
    fn digits(&mut self, n: &Integer) -> &[u8] {
        self.0.take_if(|(last, _)| last != n);
        self.0.get_or_insert_with(|| (n.clone(), n.to_string_radix(10))).1.as_bytes()
    }
}

/// Writes slowly rising numbers: all but the last eight digits rarely change, and are kept.
#[derive(Default)]
struct Digits {
    /// A multiple of 10^8, and its digits without those eight zeros.
    base: u64,
    head: [u8; 16],
    len: usize,
}

impl Digits {
    const TAIL: u64 = 100_000_000;
    const FOUR: [[u8; 4]; 10_000] = {
        let (mut table, mut n) = ([[0; 4]; 10_000], 0);
        while n < table.len() {
            table[n] = [
                b'0' + (n / 1000) as u8,
                b'0' + (n / 100 % 10) as u8,
                b'0' + (n / 10 % 10) as u8,
                b'0' + (n % 10) as u8,
            ];
            n += 1;
        }
        table
    };

    /// Gives the number of digits. It may write up to 24 bytes.
    #[inline(always)]
    fn write(&mut self, n: u64, out: &mut [u8]) -> usize {
        if n < Digits::TAIL {
            return put(itoa::Buffer::new().format(n).as_bytes(), out);
        }
        if n.wrapping_sub(self.base) >= Digits::TAIL {
            self.base = n - n % Digits::TAIL;
            self.len = put(itoa::Buffer::new().format(n / Digits::TAIL).as_bytes(), &mut self.head);
        }
        let (tail, four, out) = ((n - self.base) as u32, &Digits::FOUR, &mut out[..24]);
        put(&self.head, out);
        put(&four[(tail / 10_000) as usize], &mut out[self.len..]);
        put(&four[(tail % 10_000) as usize], &mut out[self.len + 4..]);
        self.len + 8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::slope::Slope;

    #[test]
    fn rows_are_the_bytes_that_the_csv_crate_writes() {
        let models = ["f64", "mpfr:10000"].map(|name| Model::new(name, &Slope::phi()).unwrap());
        let mut rng = fastrand::Rng::with_seed(9);
        let mut number =
            || [10_i64.pow(rng.u32(0..19)) - rng.i64(0..2), rng.i64(0..i64::MAX) >> rng.u32(0..63)][rng.usize(..2)];
        let words: Vec<WordRow> = (0..20_000)
            .map(|i| {
                let exact = number();
                let computed = [exact + 1, exact + 1, exact - 1, number(), -number(), UNDEFINED, i64::MIN + 2][i % 7];
                WordRow { k: number() as u64, model: i % 2, exact, computed }
            })
            .collect();
        let big: Vec<Failure> = words.iter().map(|&row| row.into()).collect();
        let mut reference = csv::Writer::from_writer(Vec::new());
        for row in &big {
            let computed = row.computed.as_ref().map_or("undefined".into(), Integer::to_string);
            let error = row.error().map_or(String::new(), |error| error.to_string());
            reference
                .write_record([&row.k.to_string(), models[row.model].name(), &row.exact.to_string(), &computed, &error])
                .unwrap();
        }
        let (reference, encoder) = (reference.into_inner().unwrap(), CsvRows::new(&models));
        for (row, line) in big.iter().zip(reference.split_inclusive(|&byte| byte == b'\n')) {
            assert!(encoder.least_bytes(row.model, &row.k, &row.exact, row.computed.is_none()) <= line.len());
        }
        for rows in [Rows { words, big: vec![] }, Rows { words: vec![], big }] {
            let mut out = Vec::new();
            encoder.encode(&rows, &mut out);
            assert!(out == reference);
        }
    }
}
