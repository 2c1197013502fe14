//! The CSV of `scan`: `k,model,exact,computed,error`.
//!
//! The csv crate writes the header and quotes the names. Rows are formatted here, because that is
//! most of a scan's time; a test compares their bytes with the crate's.

mod counter;
mod stencil;

use crate::error::{Error, Result};
use crate::model::{Model, word::Word};
use crate::search::{
    Search,
    failure::{Count, Failure},
    list::{
        Encoder, Ending, Quota,
        rows::{Row, Rows},
        text::Text,
    },
};
use crate::text::digits::length;
use multiversion::multiversion;
use rug::Integer;
use std::io::Write;
use stencil::{Stencil, Tails};

pub(super) const COLUMNS: [&str; 5] = ["k", "model", "exact", "computed", "error"];
const NO_VALUE: &[u8] = b"undefined,\n";
/// Room for the numbers of a row in machine words, and for writing past its end.
const ROW_BYTES: usize = 192;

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
    match listing.ending {
        Ending::Interrupted => Err(Error::Interrupted),
        _ => Ok(listing.counts),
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
}

impl CsvRows {
    pub fn new(models: &[Model]) -> CsvRows {
        let name = |model: &Model| {
            let mut line = record(["", &inert(model.name()), ""]);
            line.pop();
            line
        };
        CsvRows {
            names: models.iter().map(name).collect(),
        }
    }
}

impl Encoder for CsvRows {
    fn encode(&self, model: usize, rows: &Rows, text: &mut Text) {
        let name = &self.names[model];
        match rows {
            Rows::Narrow(rows) => in_words(rows, name, text),
            Rows::Wide(rows) => in_words(rows, name, text),
            Rows::Big(rows) => rows.iter().for_each(|row| big(row, name, text)),
            Rows::Trail(trail) => counter::write(trail, name, text),
        }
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

/// Writes the bytes at the start of `out`, and gives their number.
#[inline(always)]
fn put(bytes: &[u8], out: &mut [u8]) -> usize {
    out[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

#[multiversion(targets("x86_64+avx2"))]
fn in_words<W: Word + itoa::Integer>(mut rows: &[Row<W>], name: &[u8], text: &mut Text) {
    let mut tails = Tails::default();
    let mut stencil: Option<Stencil<W>> = None;
    while !rows.is_empty() {
        let mut count = stencil
            .as_ref()
            .map_or(0, |stencil| stencil.apply(rows, &mut tails, text));
        if count == 0 {
            count = 1;
            text.extend(rows[..1].iter(), ROW_BYTES + name.len(), |row, out| {
                let (ends, len) = plainly(row, name, out);
                stencil = Stencil::of(rows, ends, &out[..len]);
                (row.k.bits() as u64, len)
            });
        }
        rows = &rows[count..];
    }
}

/// Writes any row in machine words. Gives where its k, its exact and its computed value end, and its length.
#[inline(never)]
fn plainly<W: Word + itoa::Integer>(
    row: &Row<W>,
    name: &[u8],
    out: &mut [u8],
) -> ([usize; 3], usize) {
    let mut buffer = itoa::Buffer::new();
    let k_end = put(buffer.format(row.k).as_bytes(), out);
    let mut at = k_end + put(name, &mut out[k_end..]);
    let exact_end = at + put(buffer.format(row.exact).as_bytes(), &mut out[at..]);
    at = exact_end + put(b",", &mut out[exact_end..]);
    if row.computed == W::UNDEFINED {
        return ([k_end, exact_end, at], at + put(NO_VALUE, &mut out[at..]));
    }
    let computed_end = at + put(buffer.format(row.computed).as_bytes(), &mut out[at..]);
    // The sign is passed over unless it belongs there.
    at =
        computed_end + put(b",-", &mut out[computed_end..]) - usize::from(row.computed > row.exact);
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

fn big(row: &Failure, name: &[u8], text: &mut Text) {
    let mut line = row.k.to_string_radix(10).into_bytes();
    line.extend(name);
    let mut add = |number: &Integer, end: u8| {
        line.extend(number.to_string_radix(10).as_bytes());
        line.push(end);
    };
    add(&row.exact, b',');
    match row.computed.as_ref().zip(row.error()) {
        Some((computed, error)) => {
            add(computed, b',');
            add(&error, b'\n');
        }
        None => line.extend(NO_VALUE),
    }
    text.extend([&line].into_iter(), line.len(), |line, out| {
        (row.k.to_u64_wrapping(), put(line, out))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{range::Range, slope::Slope};

    /// Runs of near rows, some across a power of ten, which share a stencil.
    fn sample<W: Word>(digits: u32) -> Vec<Row<W>> {
        let mut rng = fastrand::Rng::with_seed(9);
        let mut number = || {
            let power = 10_i128.pow(rng.u32(0..=digits));
            [power - rng.i128(0..2), rng.i128(0..power)][rng.usize(..2)] - 20_000
        };
        let mut rows = Vec::new();
        for i in 0..3000 {
            let k = number();
            let exact = number();
            for step in (0..8).map(|step| step * 4999) {
                let k = (k + step) * [-1, 1, 1][i % 3];
                let exact = (exact + step) * [-1, 1, 1, -1, 1][i % 5];
                let least = Into::<i128>::into(W::TOO_WIDE) + 1;
                let computed = [
                    exact + 1,
                    exact + 1,
                    exact - 1,
                    exact - step - 1,
                    -number(),
                    least,
                    -least,
                ][i % 7];
                rows.push(Row {
                    k: W::narrowing(k),
                    exact: W::narrowing(exact),
                    computed: if (i as i128 + step) % 11 == 0 {
                        W::UNDEFINED
                    } else {
                        W::narrowing(computed)
                    },
                });
            }
        }
        rows.retain(|row| row.computed != row.exact);
        rows
    }

    #[test]
    fn rows_are_the_bytes_that_the_csv_crate_writes() {
        let encoder = CsvRows::new(&[Model::new("mpfr:10000", &Slope::phi()).unwrap()]);
        let big = Rows::Big(sample::<i128>(37).iter().map(Row::failure).collect());
        let mut text = Text::default();
        for rows in [Rows::Narrow(sample(18)), Rows::Wide(sample(37)), big] {
            let mut reference = ::csv::Writer::from_writer(Vec::new());
            for row in rows.failures() {
                let computed = row
                    .computed
                    .as_ref()
                    .map_or("undefined".into(), Integer::to_string);
                let error = row.error().map_or(String::new(), |error| error.to_string());
                let fields = [
                    row.k.to_string(),
                    "mpfr:10000".into(),
                    row.exact.to_string(),
                    computed,
                    error,
                ];
                let least = encoder.least_bytes(0, &row.k, &row.exact, row.computed.is_none());
                assert!(least <= fields.iter().map(|field| field.len() + 1).sum::<usize>());
                reference.write_record(fields).unwrap();
            }
            text.fill(&Range::single(Integer::ONE), 1, |model, text| {
                encoder.encode(model, &rows, text)
            });
            assert!(text.pieces().flatten().eq(&reference.into_inner().unwrap()));
        }
    }
}
