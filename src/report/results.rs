//! The tables and summaries of `count`, `first`, `need` and `scan`.

use super::table::{Cell, Table, cells};
use crate::error::Result;
use crate::exact::{
    digits::{brief, counted},
    range::Range,
    slope::Slope,
};
use crate::model::{Model, format::Format};
use crate::search::{
    Search,
    failure::{Count, Failure, Method},
    need::Need,
};
use rug::Integer;

pub fn count_table<'a>(counts: impl IntoIterator<Item = (&'a Model, &'a Range, &'a Count)>) -> Table {
    let row = |(model, range, count): (&Model, &Range, &Count)| {
        let Count { too_high, too_low, undefined, first_k, method } = count;
        cells![
            model.name(),
            range.from(),
            range.to(),
            count.failures(),
            too_high,
            too_low,
            undefined,
            first_k.as_ref(),
            method.to_string()
        ]
    };
    Table::new(
        ["model", "from", "to", "failures", "too_high", "too_low", "undefined", "first_k", "method"],
        counts.into_iter().map(row),
    )
}

/// A model's first failure in a range.
pub struct First<'a> {
    pub model: &'a Model,
    pub range: Range,
    pub failure: Option<Failure>,
}

/// `exact`, `computed` and `error`.
pub(super) fn value_cells(failure: &Failure) -> Vec<Cell> {
    cells![&failure.exact, failure.computed.as_ref().map_or(Cell::from("undefined"), Cell::from), failure.error()]
}

pub fn first_table(firsts: &[First]) -> Table {
    let row = |first: &First| match &first.failure {
        Some(failure) => [cells![first.model.name(), &failure.k], value_cells(failure), cells![&failure.k]].concat(),
        None => [cells![first.model.name()], vec![Cell::Empty; 4], cells![first.range.to()]].concat(),
    };
    Table::new(["model", "k", "exact", "computed", "error", "searched_to"], firsts.iter().map(row))
}

/// The same for people: it says "none up to N".
pub fn first_text(firsts: &[First]) -> String {
    let mut table = first_table(firsts);
    table.columns.pop();
    for (row, first) in table.rows.iter_mut().zip(firsts) {
        row.pop();
        if first.failure.is_none() {
            row[1] = format!("none up to {}", brief(first.range.to())).into();
        }
    }
    table.to_string()
}

pub fn need_table(to: &Integer, need: &Need) -> Table {
    let row = cells![to, need.least_safe_bits, need.all_safe_from_bits, need.least_safe_decimals];
    Table::new(["to", "least_safe_bits", "all_safe_from_bits", "least_safe_decimals"], [row])
}

/// The needs for people, with the standard types and the formula that needs none of them.
pub fn need_text(slope: &Slope, to: &Integer, need: &Need) -> Result<String> {
    let search = Search::new(Range::new(0, to)?);
    let mut rows = Vec::new();
    for format in Format::STANDARD {
        let verdict = search
            .first(&Model::binary(format, slope))?
            .map_or("safe".into(), |failure| format!("first fails at k = {}", failure.k));
        rows.push(cells![format.to_string(), format.c_name(), format.precision, verdict]);
    }
    let (a, d, _) = slope.parts();
    let bits = (to.clone().square() * d).max(Integer::from(a * to).abs()).significant_bits();
    let caveat = if *a < 0 { " (signed)" } else { "" };
    Ok(format!(
        "For floor(k * {slope}) at every k up to {}:\n\n  \
         least safe precision     {} bits\n  \
         all precisions safe from {} bits\n  \
         least safe constant      {} decimals, multiplied exactly\n\n{}\n\
         Exact, with no floating point: {}\nIts largest intermediate has {bits} bits{caveat}.\n",
        brief(to),
        need.least_safe_bits,
        need.all_safe_from_bits,
        need.least_safe_decimals,
        Table::new(["model", "type", "bits", "verdict"], rows),
        integer_formula(slope),
    ))
}

/// ⌊kα⌋ by an integer square root, as source text.
pub fn integer_formula(slope: &Slope) -> String {
    let (a, d, b) = slope.parts();
    let root = format!("isqrt({d}*k*k)");
    let term = if *a.as_abs() == 1 { "k".into() } else { format!("{}*k", *a.as_abs()) };
    let sum = match a.cmp0() {
        std::cmp::Ordering::Greater => format!("{term} + {root}"),
        std::cmp::Ordering::Less => format!("{root} - {term}"),
        std::cmp::Ordering::Equal => root,
    };
    if *b == 1 { sum } else { format!("({sum}) / {b}") }
}

/// One line on a model's rows, which are complete for `complete`.
pub fn summary(model: &Model, count: &Count, complete: Option<&Range>) -> String {
    let found = match &count.first_k {
        None => "no failures".into(),
        Some(k) => {
            let undefined =
                if count.undefined > 0 { format!(", {} undefined", count.undefined) } else { String::new() };
            let failures = counted(count.failures(), "failure");
            format!("{failures} ({} too high, {} too low{undefined}), first at k = {k}", count.too_high, count.too_low)
        }
    };
    let scope = complete.map_or("complete for no k".into(), |range| format!("complete for {range}"));
    format!("{}: {found}; {scope}", model.name())
}

/// Says so if some of a formula's range had to be visited for want of a bound.
pub fn unbounded_note(model: &Model, method: &Method) -> Option<String> {
    let visited = method.visited_without_bound();
    (visited > 0 && model.formula().is_some()).then(|| {
        format!(
            "{}: no error bound could be proved on {} of k, so every one of those was visited",
            model.name(),
            counted(visited, "value")
        )
    })
}
