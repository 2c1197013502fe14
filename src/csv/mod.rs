//! The CSV of `scan`: `k,model,exact,computed,error`.
//!
//! The csv crate writes the header and quotes the names. Rows are formatted here, because that is
//! most of a scan's time; a test compares their bytes with the crate's.

mod counter;
mod numerals;
mod stencil;

use crate::error::{Error, Result};
use crate::model::{Model, word::Word};
use crate::search::{
    Search,
    failure::{Count, Failure},
    list::{
        Encoder, Ending, Quota,
        rows::{Row, Rows},
        trail::{Outcome, Trail},
    },
};
use crate::text::digits::length;
use counter::Counter;
use multiversion::multiversion;
use numerals::{put, put_number};
use rug::Integer;
use std::io::Write;
use stencil::{RUN, Stencil, Tails};

pub(super) const COLUMNS: [&str; 5] = ["k", "model", "exact", "computed", "error"];
const NO_VALUE: &[u8] = b"undefined,\n";
/// Room for the numbers of a row in machine words, and for writing past its end.
const ROW_BYTES: usize = 192;
const LONGEST_NUMBER: usize = 40;

/// Writes the CSV of every failure, as `phloor scan` does, and gives each model's count.
///
/// # Errors
/// If writing fails, and as [`Search::scan`]; a refusal comes before anything is written.
/// [`Error::Inconsistent`] if the closed form has [another count](crate::Method::confirmed).
///
/// ```
/// use phloor::{Model, Range, Search, Slope};
/// let mut csv = Vec::new();
/// phloor::write_csv(&Search::new(Range::new(1, 3000)?), &[Model::new("f32", &Slope::phi())?], &mut csv)?;
/// assert_eq!(csv, b"k,model,exact,computed,error\n2584,f32,4180,4181,1\n");
/// # Ok::<(), phloor::Error>(())
/// ```
pub fn write_csv(search: &Search, models: &[Model], mut out: impl Write) -> Result<Vec<Count>> {
    search.check_listing(models, &Quota::default())?;
    out.write_all(&header())
        .map_err(Error::io("cannot write the rows"))?;
    let listing = search.list(models, &CsvRows::new(models), Quota::default(), &mut out)?;
    if matches!(listing.ending, Ending::Interrupted) {
        Err(Error::Interrupted)
    } else {
        Ok(listing.counts)
    }
}

/// One line of CSV, by the csv crate.
pub fn record<T: AsRef<[u8]>>(fields: impl IntoIterator<Item = T>) -> Vec<u8> {
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer
        .write_record(fields)
        .expect("one record can be written to memory");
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
    run_bytes: usize,
}

impl CsvRows {
    pub fn new(models: &[Model]) -> CsvRows {
        let name = |model: &Model| {
            let mut line = record(["", &inert(model.name()), ""]);
            line.pop();
            line
        };
        let names: Vec<Vec<u8>> = models.iter().map(name).collect();
        CsvRows {
            run_bytes: RUN * (ROW_BYTES + names.iter().map(Vec::len).max().unwrap_or(0)),
            names,
        }
    }

    /// Makes room for a run of rows from `at` on. What `out` held before needs no clearing.
    fn room<'a>(&self, out: &'a mut Vec<u8>, at: usize) -> &'a mut [u8] {
        if out.len() < at + self.run_bytes {
            out.resize(at + self.run_bytes, 0);
        }
        &mut out[at..]
    }

    fn wide(&self, rows: &[Row<i128>], out: &mut Vec<u8>) {
        let mut at = 0;
        for row in rows {
            at += plainly(row, &self.names[row.model], self.room(out, at)).1;
        }
        out.truncate(at);
    }

    fn trail(&self, trail: &Trail, out: &mut Vec<u8>) {
        let Trail {
            start, gaps, marks, ..
        } = trail;
        let name = &self.names[0];
        let end = trail.end();
        let room = length(&end.k).max(length(&end.n));
        let counter = |n: &Integer| Counter::new(n, room);
        let gaps = gaps
            .each_ref()
            .map(|gap| (counter(&gap.k), counter(&gap.n)));
        let mut k = counter(&start.k);
        let mut below = counter(&(start.n.clone() - 1));
        let longest = 3 * room + name.len() + ROW_BYTES;
        out.resize(trail.len() * (3 * room + name.len() + 5) + longest, 0);
        let mut at = 0;
        for mark in marks {
            if mark.outcome != Outcome::Right {
                at += from_counters(&k, name, &below, mark.outcome, &mut out[at..at + longest]);
            }
            let (to_k, to_n) = &gaps[usize::from(mark.gap)];
            k.add(to_k);
            below.add(to_n);
        }
        out.truncate(at);
    }

    fn big(&self, rows: &[Failure], out: &mut Vec<u8>) {
        // Models that fail at the same k share its digits.
        let mut k = Shown::default();
        let mut exact = Shown::default();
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
        if rows.trail.len() > 0 {
            self.trail(&rows.trail, out);
        } else if rows.wide.is_empty() {
            narrow(self, &rows.narrow, out);
        } else {
            self.wide(&rows.wide, out);
        }
        self.big(&rows.big, out);
    }

    fn least_bytes(&self, model: usize, k: &Integer, exact: &Integer, undefined: bool) -> usize {
        // `computed` and `error` together are longer than `exact`, whichever way the model errs.
        let signed = |n: &Integer| length(n) + usize::from(*n < 0);
        let ending = if undefined {
            NO_VALUE.len()
        } else {
            length(exact) + 3
        };
        signed(k) + self.names[model].len() + signed(exact) + 1 + ending
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn narrow(csv: &CsvRows, mut rows: &[Row<i64>], out: &mut Vec<u8>) {
    let mut stencils: Vec<Option<Stencil>> = vec![None; csv.names.len()];
    let mut tails = Tails::default();
    let mut at = 0;
    while let Some(first) = rows.first() {
        let stencil = &mut stencils[first.model];
        let room = csv.room(out, at);
        let (mut count, mut len) = match stencil {
            Some(stencil) => stencil.apply(rows, &mut tails, room),
            None => (0, 0),
        };
        if count == 0 {
            let ends;
            count = 1;
            (ends, len) = plainly(first, &csv.names[first.model], room);
            *stencil = Stencil::of(first, ends, &room[..len]);
        }
        rows = &rows[count..];
        at += len;
    }
    out.truncate(at);
}

/// Writes any row. Gives where its k, its exact and its computed value end, and its length.
#[inline(never)]
fn plainly<W: Word + itoa::Integer>(
    row: &Row<W>,
    name: &[u8],
    out: &mut [u8],
) -> ([usize; 3], usize) {
    let mut buffer = itoa::Buffer::new();
    let k_end = put_number(row.k, out);
    let mut at = k_end + put(name, &mut out[k_end..]);
    let exact_end = at + put_number(row.exact, &mut out[at..]);
    at = exact_end + put(b",", &mut out[exact_end..]);
    if row.computed == W::UNDEFINED {
        return ([k_end, exact_end, at], at + put(NO_VALUE, &mut out[at..]));
    }
    let exact_start = k_end + name.len();
    let last_digit = out[exact_end - 1];
    let mut computed_end = at + (exact_end - exact_start);
    if row.exact > W::default() && row.computed.bits() == row.exact.bits() + 1 && last_digit != b'9'
    {
        // The commonest failure changes only the last digit.
        out.copy_within(exact_start..exact_start + LONGEST_NUMBER, at);
        out[computed_end - 1] += 1;
    } else {
        computed_end = at + put_number(row.computed, &mut out[at..]);
    }
    let is_low = row.computed < row.exact;
    at = computed_end + put(if is_low { b",-" } else { b"," }, &mut out[computed_end..]);
    let size = i128::abs_diff(row.computed.into(), row.exact.into());
    let digits = match u64::try_from(size) {
        Ok(size) => buffer.format(size),
        Err(_) => buffer.format(size),
    };
    at += put(digits.as_bytes(), &mut out[at..]);
    (
        [k_end, exact_end, computed_end],
        at + put(b"\n", &mut out[at..]),
    )
}

/// Writes a row whose values are `below` and one more, and gives its length.
#[inline(always)]
fn from_counters(
    k: &Counter,
    name: &[u8],
    below: &Counter,
    outcome: Outcome,
    out: &mut [u8],
) -> usize {
    let is_high = outcome == Outcome::TooHigh;
    let mut at = k.put(out);
    at += put(name, &mut out[at..]);
    for is_raised in [!is_high, is_high] {
        let len = below.put(&mut out[at..]);
        at += if is_raised {
            raise(&mut out[at..], len)
        } else {
            len
        };
        at += put(b",", &mut out[at..]);
    }
    at + put(if is_high { b"1\n" } else { b"-1\n" }, &mut out[at..])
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

/// The digits of the big number that was last asked for.
#[derive(Default)]
struct Shown(Option<(Integer, String)>);

impl Shown {
    fn digits(&mut self, n: &Integer) -> &[u8] {
        self.0.take_if(|(last, _)| last != n);
        self.0
            .get_or_insert_with(|| (n.clone(), n.to_string_radix(10)))
            .1
            .as_bytes()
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
        let mut number = || {
            [
                10_i64.pow(rng.u32(0..19)) - rng.i64(0..2),
                rng.i64(0..i64::MAX) >> rng.u32(0..63),
            ][rng.usize(..2)]
        };
        let mut narrow: Vec<Row<i64>> = Vec::new();
        for i in 0..6000 {
            let k = number() - 20_000;
            let exact = number() - 20_000;
            // Runs of near rows, some across a power of ten, share a stencil.
            for step in (0..8).map(|step| step * 4999 % 20_001) {
                let (k, exact) = if i % 5 == 0 {
                    (-k - step, -exact - step)
                } else {
                    (k + step, exact + step)
                };
                let computed = [
                    exact + 1,
                    exact + 1,
                    exact - 1,
                    exact - step - 1,
                    -number(),
                    i64::UNDEFINED,
                    i64::MIN + 2,
                ][i % 7];
                narrow.push(Row {
                    k,
                    model: i % 2,
                    exact,
                    computed,
                });
            }
        }
        narrow.retain(|row| row.computed != row.exact);
        let big: Vec<Failure> = narrow.iter().map(Failure::from).collect();
        let widened = |row: &Failure| Row {
            k: i128::of(Some(row.k.clone())),
            model: row.model,
            exact: i128::of(Some(row.exact.clone())),
            computed: i128::of(row.computed.clone()),
        };
        let wide = big.iter().map(widened).collect();
        let mut reference = ::csv::Writer::from_writer(Vec::new());
        for row in &big {
            let computed = row
                .computed
                .as_ref()
                .map_or("undefined".into(), Integer::to_string);
            let error = row.error().map_or(String::new(), |error| error.to_string());
            reference
                .write_record([
                    &row.k.to_string(),
                    models[row.model].name(),
                    &row.exact.to_string(),
                    &computed,
                    &error,
                ])
                .unwrap();
        }
        let reference = reference.into_inner().unwrap();
        let encoder = CsvRows::new(&models);
        for (row, line) in big
            .iter()
            .zip(reference.split_inclusive(|&byte| byte == b'\n'))
        {
            assert!(
                encoder.least_bytes(row.model, &row.k, &row.exact, row.computed.is_none())
                    <= line.len()
            );
        }
        for rows in [
            Rows {
                narrow,
                ..Rows::default()
            },
            Rows {
                wide,
                ..Rows::default()
            },
            Rows {
                big,
                ..Rows::default()
            },
        ] {
            let mut out = b"left over".to_vec();
            encoder.encode(&rows, &mut out);
            assert!(out == reference);
        }
    }
}
