//! Formats the results of `need` as text, CSV and JSON.

use super::template::fill;
use crate::model::format::Format;
use crate::search::need::added_before_shift;
use crate::text::digits::{brief, decimal};
use crate::text::table::{Table, cells};
use crate::{Failure, Integer, MultiplyShift, Needs, Range, Target};
use minijinja::{context, value::Serde};
use serde::Serialize;
use serde_json::{Value, json};

fn constant(needs: &Needs) -> Option<String> {
    let decimals = needs.constant_decimals? as usize;
    Some(decimal(needs.constant.as_ref()?, decimals))
}

pub fn table(target: &Target, range: &Range, needs: &Needs) -> Table {
    let magic = needs.multiply_shift.as_ref();
    let addend = magic.map(|magic| added_before_shift(target.rounding(), magic.shift));
    let (columns, row): (Vec<_>, Vec<_>) = [
        ("to", range.to().into()),
        ("least_safe_bits", needs.least_safe_bits.into()),
        ("all_safe_from_bits", needs.all_safe_from_bits.into()),
        ("least_safe_decimals", needs.least_safe_decimals.into()),
        ("constant", constant(needs).into()),
        ("constant_decimals", needs.constant_decimals.into()),
        ("multiplier", magic.map(|magic| &magic.multiplier).into()),
        ("shift", magic.map(|magic| magic.shift).into()),
        ("width", magic.map(|magic| magic.width).into()),
        ("addend", addend.as_ref().into()),
    ]
    .into_iter()
    .unzip();
    Table::new(columns, [row])
}

pub fn json(target: &Target, range: &Range, needs: &Needs) -> Value {
    let mut object = table(target, range, needs).objects().swap_remove(0);
    object["undecided"] = json!(needs.undecided);
    object["from"] = json!(range.from().to_string());
    object["truth"] = json!(target);
    object
}

/// Writes the needs for people to read, with the first failure of each standard type.
pub fn text(target: &Target, range: &Range, needs: &Needs, firsts: &[Option<Failure>]) -> String {
    let row = |(format, first): (Format, &Option<Failure>)| {
        let verdict = match first {
            Some(first) => format!("first fails at k = {}", first.k),
            None => "safe".into(),
        };
        let name = format.to_string();
        cells![name, format.c_name(), format.precision, verdict]
    };
    let rows = Format::STANDARD.into_iter().zip(firsts).map(row);
    let types = Table::new(["model", "type", "bits", "on this range"], rows);
    let magic = needs.multiply_shift.as_ref();
    let values = context! {
        truth => target.to_string(),
        start => brief(range.from()),
        end => brief(range.to()),
        row => Serde(&table(target, range, needs).objects()[0]),
        undecided => Serde(&needs.undecided),
        shifted => Serde(magic.map(|magic| IntegerLine::shifted(magic, target, range))),
        types => types.to_string(),
        exact => Serde(IntegerLine::exact(target, range)),
    };
    fill(include_str!("needs.txt.jinja"), values)
}

/// An expression in Python that gives the exact value on a range with integers alone.
#[derive(Serialize)]
pub struct IntegerLine {
    text: String,
    /// The statement that it needs first, if any.
    import: Option<&'static str>,
    /// The size of its largest intermediate value, for those who translate it to fixed-size integers.
    bits: u32,
    is_signed: bool,
}

impl IntegerLine {
    /// Writes a multiplication and a shift.
    pub fn shifted(magic: &MultiplyShift, target: &Target, range: &Range) -> IntegerLine {
        let multiplier = &magic.multiplier;
        let shift = magic.shift;
        let added = match added_before_shift(target.rounding(), shift) {
            added if added == 0 => String::new(),
            added => format!(" + {added}"),
        };
        let is_signed = *range.from() < 0;
        let text = if is_signed && target.rounding().cut().looks_at_sign() {
            format!("((abs(k) * {multiplier}{added}) >> {shift}) * (-1 if k < 0 else 1)")
        } else {
            format!("(k * {multiplier}{added}) >> {shift}")
        };
        IntegerLine {
            text,
            import: None,
            bits: magic.width,
            is_signed,
        }
    }

    /// Writes an expression that is exact for every k from 0 up, if the slope is a fraction or a quadratic.
    pub fn exact(target: &Target, range: &Range) -> Option<IntegerLine> {
        let slope =
            Some(target.slope()).filter(|_| target.is_plain_floor() && *range.from() >= 0)?;
        let to = range.to();
        if let Some(x) = slope.as_quadratic() {
            let largest = (to.clone().square() * &x.d).max(Integer::from(&x.a * to).abs());
            return Some(IntegerLine {
                text: x.integer_formula("k", "isqrt", "//")?,
                import: Some("from math import isqrt"),
                bits: largest.significant_bits(),
                is_signed: x.a < 0,
            });
        }
        slope.as_rational().map(|x| IntegerLine {
            text: format!("k * {} // {}", x.numer(), x.denom()),
            import: None,
            bits: (to.clone() * x.numer()).significant_bits(),
            is_signed: false,
        })
    }
}
