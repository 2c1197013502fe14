//! What `need` prints.

use crate::exact::{pow2, range::Range, rounding::Rounding, target::Target};
use crate::model::format::Format;
use crate::search::need::{MultiplyShift, Needs, Undecided};
use crate::text::{
    digits::brief,
    table::{Table, cells},
};
use rug::Integer;
use serde::Serialize;
use serde_json::Value;

pub fn table(range: &Range, needs: &Needs) -> Table {
    let row = cells![
        range.to(),
        needs.least_safe_bits,
        needs.all_safe_from_bits,
        needs.least_safe_decimals
    ];
    Table::new(
        [
            "to",
            "least_safe_bits",
            "all_safe_from_bits",
            "least_safe_decimals",
        ],
        [row],
    )
}

#[derive(Serialize)]
pub struct NeedsJson<'a> {
    #[serde(flatten)]
    row: Value,
    multiplier: Option<String>,
    shift: Option<u32>,
    width: Option<u32>,
    undecided: &'a Option<Undecided>,
    from: String,
    truth: &'a Target,
}

pub fn json<'a>(target: &'a Target, range: &Range, needs: &'a Needs) -> NeedsJson<'a> {
    let magic = needs.multiply_shift.as_ref();
    NeedsJson {
        row: table(range, needs).objects().swap_remove(0),
        multiplier: magic.map(|magic| magic.multiplier.to_string()),
        shift: magic.map(|magic| magic.shift),
        width: magic.map(|magic| magic.width),
        undecided: &needs.undecided,
        from: range.from().to_string(),
        truth: target,
    }
}

/// The needs for people, with the first failure of each standard type.
pub fn text(
    target: &Target,
    range: &Range,
    needs: &Needs,
    firsts: &[(Format, Option<Integer>)],
) -> String {
    let row = |(format, first): &(Format, Option<Integer>)| {
        let verdict = first
            .as_ref()
            .map_or("safe".into(), |k| format!("first fails at k = {k}"));
        cells![
            format.to_string(),
            format.c_name(),
            format.precision,
            verdict
        ]
    };
    let or_never = |figure: Option<u32>, unit: &str, never: &str| {
        figure.map_or(never.into(), |n| format!("{n} {unit}"))
    };
    let bits = |figure: Option<u32>, field: &str, never: &str| match &needs.undecided {
        Some(undecided) if undecided.field == field => format!("not known: {}", undecided.reason),
        _ => or_never(figure, "bits", never),
    };
    let start = if *range.from() == 0 {
        "up".into()
    } else {
        format!("from {}", brief(range.from()))
    };
    format!(
        "For {target} at every k {start} to {}:\n\n  \
         least safe precision     {}\n  \
         all precisions safe from {}\n  \
         least safe constant      {}\n  \
         multiplier and shift     {}\n\n{}{}",
        brief(range.to()),
        bits(
            needs.least_safe_bits,
            "least_safe_bits",
            "none: no number of bits is ever safe"
        ),
        bits(
            needs.all_safe_from_bits,
            "all_safe_from_bits",
            "none: some precisions fail, however wide"
        ),
        or_never(
            needs.least_safe_decimals,
            "decimals, multiplied exactly",
            "none: no number of decimals is ever safe"
        ),
        needs
            .multiply_shift
            .as_ref()
            .map_or("none: no multiplier is exact".into(), |magic| shifted(
                magic,
                target.rounding(),
                range
            )),
        Table::new(["model", "type", "bits", "verdict"], firsts.iter().map(row)),
        exact_formula(target, range).unwrap_or_default(),
    )
}

fn shifted(
    MultiplyShift {
        multiplier,
        shift,
        width,
    }: &MultiplyShift,
    rounding: Rounding,
    range: &Range,
) -> String {
    let added = match rounding {
        Rounding::Ceil => pow2(*shift) - 1,
        Rounding::Round | Rounding::RoundEven => pow2(*shift) / 2,
        _ => Integer::new(),
    };
    let added = if added == 0 {
        String::new()
    } else {
        format!(" + {added}")
    };
    let is_mirrored = rounding.cut().looks_at_sign() && *range.from() < 0;
    let (k, sign) = if is_mirrored {
        ("|k|", ", with the sign of k")
    } else {
        ("k", "")
    };
    let signed = if *range.from() < 0 {
        "signed"
    } else {
        "unsigned"
    };
    format!("({k} * {multiplier}{added}) >> {shift}{sign}, which takes {width} bits, {signed}")
}

/// A formula that needs no precision at all, where the slope has one.
fn exact_formula(target: &Target, range: &Range) -> Option<String> {
    let slope = Some(target.slope()).filter(|_| target.is_plain_floor() && *range.from() >= 0)?;
    let to = range.to();
    let (formula, largest, caveat) = match (slope.as_quadratic(), slope.as_rational()) {
        (Some(x), _) => {
            let largest = (to.clone().square() * &x.d).max(Integer::from(&x.a * to).abs());
            (
                x.integer_formula("k", "isqrt", "/")?,
                largest,
                if x.a < 0 { " (signed)" } else { "" },
            )
        }
        (_, fraction) => fraction.map(|x| {
            (
                format!("k * {} / {}", x.numer(), x.denom()),
                to.clone() * x.numer(),
                "",
            )
        })?,
    };
    let bits = largest.significant_bits();
    Some(format!(
        "\nExact, with no floating point: {formula}\nIts largest intermediate has {bits} bits{caveat}.\n"
    ))
}
