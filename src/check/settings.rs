//! Reads the values that are set for a line's other names, and the step of its variable.

use crate::error::{Error, Result, quoted};
use crate::exact::number::{parse_fraction, parse_integer};
use crate::formula::{Formula, meaning, syntax::words::places_of};
use crate::text::digits::{as_decimal, brief};
use itertools::Itertools;
use rug::{Integer, Rational};

const MOST_ROWS: usize = 10_000;

/// Names, each with its value in the line's language.
pub type Row = Vec<(String, String)>;

/// Every combination of the values, with the last name changing fastest.
pub fn rows(settings: &[(String, String)]) -> Result<Vec<Row>> {
    if let Some(name) = settings.iter().map(|(name, _)| name).duplicates().next() {
        let why = format!("{} is set twice: give one list of values", quoted(name));
        return Err(Error::Input(why));
    }
    let (mut lists, mut count) = (Vec::new(), 1);
    for (name, text) in settings {
        let values = values(name, text)?;
        count *= values.len();
        if count > MOST_ROWS {
            return Err(too_many());
        }
        lists.push(values.into_iter().map(|value| (name.clone(), value)));
    }
    Ok(lists.into_iter().multi_cartesian_product().collect())
}

/// The first combination of the values, without making the others.
pub fn first_row(settings: &[(String, String)]) -> Result<Row> {
    let first =
        |(name, text): &(String, String)| Ok((name.clone(), values(name, text)?.swap_remove(0)));
    settings.iter().map(first).collect()
}

/// Whether the text is a list or a range, even of one value.
pub fn is_sweep(text: &str) -> bool {
    text.contains("..") || items(text).len() > 1
}

fn too_many() -> Error {
    Error::Input("too many values are set: the limit is 10,000 rows".into())
}

/// The pieces between those commas that stand outside brackets.
fn items(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_joint = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth <= 0
    };
    text.split(is_joint).map(str::trim).collect()
}

fn values(name: &str, text: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for item in items(text) {
        let refused = |why: &str| {
            let (item, name) = (quoted(item), quoted(name));
            Err(Error::Input(format!(
                "{item} in the values of {name} {why}"
            )))
        };
        let Some((first, last)) = item.split_once("..") else {
            if item.is_empty() || item.contains([';', '\n']) {
                return refused("is no value: write them like 25, 24,25,30 or 1..100");
            }
            let has_leading_zero =
                item.starts_with('0') && item[1..].starts_with(|c: char| c.is_ascii_digit());
            let follows_zero = values == ["0"]
                && items(text).len() == 2
                && item.parse::<u64>().is_ok_and(|n| n > 1);
            if !values.is_empty() && (has_leading_zero || follows_zero) {
                return refused(
                    "follows a comma, which parts the values of a list: write a decimal mark as a point, and no mark between thousands",
                );
            }
            values.push(item.into());
            continue;
        };
        let first = parse_integer(first)?;
        let count = parse_integer(last)? - &first + 1_u32;
        if count < 1 {
            return refused("is reversed: put the smaller number first");
        }
        if count.clone() + values.len() > MOST_ROWS {
            return Err(too_many());
        }
        values.extend((0..count.to_usize_wrapping()).map(|n| (first.clone() + n).to_string()));
    }
    Ok(values)
}

/// The statements that give the values, to stand before the line.
pub fn statements(row: &[(String, String)]) -> String {
    let statement = |(name, value): &(String, String)| format!("{name}={value}; ");
    row.iter().map(statement).collect()
}

/// Refuses a value that is an integer division with a remainder, in a line whose first `len` bytes
/// are the statements that give the values.
pub fn check_divisions(formula: &Formula, len: usize) -> Result<()> {
    let Some(division) = formula.truncated_constant().filter(|it| it.span.end <= len) else {
        return Ok(());
    };
    Err(Error::Input(format!(
        "--set: {} is an integer division in {}, which drops the fraction: write both numbers with a point, as in 30000.0/1001.0",
        quoted(formula.program().text_of(division)),
        formula.language().title()
    )))
}

/// The distance from each value of the variable to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stride {
    pub size: Rational,
    /// Whether values are written as fractions, and not as decimals.
    pub is_fraction: bool,
}

impl Stride {
    pub fn of_decimals(decimals: u32) -> Stride {
        Stride {
            size: Rational::from((1, crate::exact::pow10(decimals))),
            is_fraction: false,
        }
    }

    /// The largest step of the form 10^-n, or else 1/n, of which a value is a multiple.
    pub fn of_value(value: &Rational) -> Stride {
        match as_decimal(value) {
            Some(text) => Stride::of_decimals(text.split('.').nth(1).map_or(0, str::len) as u32),
            None => Stride {
                size: Rational::from((1, value.denom())),
                is_fraction: true,
            },
        }
    }

    /// Reads a step such as `0.01` or `1/fps`, whose names have the row's values.
    pub fn read(text: &str, row: &Row, formula: &Formula) -> Result<Stride> {
        let mut plain = text.to_owned();
        for (name, _) in row {
            for at in places_of(name, &plain).into_iter().rev() {
                let line =
                    formula.read_also(&(statements(row) + name), |request| request.step = None)?;
                let constant = meaning::of_constant(line.program());
                let Some(value) = constant.as_ref().and_then(|it| it.as_rational()) else {
                    let why = format!(
                        "the step is irrational: {} must be a fraction",
                        quoted(name)
                    );
                    return Err(Error::Input(why));
                };
                plain.replace_range(at..at + name.len(), &format!("({value})"));
            }
        }
        let size =
            parse_fraction(&plain).map_err(|error| Error::Input(format!("the step {error}")))?;
        if size <= 0 {
            return Err(Error::Input(format!(
                "the step {} is not positive: give one like 0.01 or 1/25",
                quoted(text)
            )));
        }
        let is_fraction = !size.is_integer() && (text.contains('/') || as_decimal(&size).is_none());
        Ok(Stride { size, is_fraction })
    }

    /// The value of the variable at k. A fraction keeps the step's denominator.
    pub fn value(&self, k: &Integer) -> String {
        match as_decimal(&(self.size.clone() * k)) {
            Some(text) if !self.is_fraction => text,
            _ => format!("{}/{}", k.clone() * self.size.numer(), self.size.denom()),
        }
    }

    /// The value of the variable at an end of a range, where a whole number is best written short.
    pub fn end(&self, k: &Integer) -> String {
        let value = self.size.clone() * k;
        if value.is_integer() {
            brief(value.numer())
        } else {
            self.value(k)
        }
    }

    /// The digits of the step as one number, so that those of k steps are k times that.
    pub fn digits(&self) -> Integer {
        let digits = self.value(Integer::ONE).replace('.', "");
        digits.parse().unwrap_or_else(|_| self.size.numer().clone())
    }
}
