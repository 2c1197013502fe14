//! Formats the tables and summaries of `count`, `first` and `scan`.

use crate::exact::range::Range;
use crate::model::Model;
use crate::search::failure::{Count, Failure, Method};
use crate::text::{
    digits::brief,
    table::{Cell, Table, cells},
    units::counted,
};
use rug::Integer;

pub fn count_table<'a>(
    counts: impl IntoIterator<Item = (&'a Model, &'a Range, &'a Count)>,
) -> Table {
    let row = |(model, range, count): (&Model, &Range, &Count)| {
        cells![
            model.name(),
            range.from(),
            range.to(),
            count.failures(),
            &count.too_high,
            &count.too_low,
            &count.undefined,
            count.first_k.as_ref(),
            count.method.to_string()
        ]
    };
    let header = "model,from,to,failures,too_high,too_low,undefined,first_k,method";
    Table::new(header.split(','), counts.into_iter().map(row))
}

/// A model's first failure in a range.
pub struct First<'a> {
    pub model: &'a Model,
    pub searched_to: Integer,
    pub failure: Option<Failure>,
}

/// Gives a failure's cells for the columns `exact`, `computed` and `error`.
pub fn value_cells(failure: &Failure) -> Vec<Cell> {
    cells![
        &failure.exact,
        failure
            .computed
            .as_ref()
            .map_or(Cell::from("undefined"), Cell::from),
        failure.error()
    ]
}

pub fn first_table(firsts: &[First]) -> Table {
    let row = |first: &First| match &first.failure {
        Some(failure) => [
            cells![first.model.name(), &failure.k],
            value_cells(failure),
            cells![&failure.k],
        ]
        .concat(),
        None => [
            cells![first.model.name()],
            vec![Cell::Empty; 4],
            cells![&first.searched_to],
        ]
        .concat(),
    };
    Table::new(
        ["model", "k", "exact", "computed", "error", "searched_to"],
        firsts.iter().map(row),
    )
}

/// Writes the table of first failures for people to read. A model without one gets "none up to N".
pub fn first_text(firsts: &[First]) -> String {
    let mut table = first_table(firsts);
    table.columns.pop();
    for (row, first) in table.rows.iter_mut().zip(firsts) {
        row.pop();
        if first.failure.is_none() {
            row[1] = format!("none up to {}", brief(&first.searched_to)).into();
        }
    }
    table.to_string()
}

/// Sums up a model's listed failures in one line. `complete` is the range in which none is missing.
pub fn summary(model: &Model, count: &Count, complete: Option<&Range>) -> String {
    let found = match &count.first_k {
        None => "no failures".into(),
        Some(k) => {
            let undefined = if count.undefined > 0 {
                format!(", {} undefined", count.undefined)
            } else {
                String::new()
            };
            let failures = counted(count.failures(), "failure");
            format!(
                "{failures} ({} too high, {} too low{undefined}), first at k = {k}",
                count.too_high, count.too_low
            )
        }
    };
    let scope = complete.map_or("complete for no k".into(), |range| {
        format!("complete for {range}")
    });
    let conditions = premises(model);
    let provided = if conditions.is_empty() {
        String::new()
    } else {
        format!(" if {}", conditions.join(" and "))
    };
    let confirmed = if count.method.confirmed {
        "; count confirmed a second way"
    } else {
        ""
    };
    format!("{}: {found}; {scope}{provided}{confirmed}", model.name())
}

/// Writes a note if part of a formula's range had no proved error bound, so that every k there was tried.
pub fn unbounded_note(model: &Model, method: &Method) -> Option<String> {
    let visited = method.visited_without_bound;
    (visited > 0 && model.source().is_some()).then(|| {
        format!(
            "{}: no error bound could be proved on {} of k, so every one of those was visited",
            model.name(),
            counted(visited, "value")
        )
    })
}

/// Lists the assumptions that must hold for a model's results to be those of the real program.
pub fn premises(model: &Model) -> Vec<String> {
    let conditions = model
        .source()
        .into_iter()
        .flat_map(|source| &source.conditions);
    conditions.map(|condition| condition.premise()).collect()
}
