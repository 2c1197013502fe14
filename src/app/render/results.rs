//! Formats the tables and summaries of `count`, `first` and `scan`.

use crate::exact::range::Range;
use crate::model::Model;
use crate::search::failure::{Count, Failure};
use crate::text::{
    digits::brief,
    table::{Cell, Table, cells},
    units::counted,
};
use rug::Integer;

/// Makes a table of the rows that [`count_row`] gives.
pub fn count_table(rows: Vec<Vec<Cell>>) -> Table {
    let header = "model,from,to,failures,too_high,too_low,undefined,first_k,method";
    Table::new(header.split(','), rows)
}

pub fn count_row(model: &Model, range: &Range, count: &Count) -> Vec<Cell> {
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
}

/// A model's first failure in a range.
pub struct First<'a> {
    pub model: &'a Model,
    pub searched_to: Integer,
    pub failure: Option<Failure>,
}

/// Gives a failure's cells for the columns `exact`, `computed` and `error`.
pub fn value_cells(failure: &Failure) -> Vec<Cell> {
    match &failure.computed {
        Some(computed) => cells![&failure.exact, computed, failure.error()],
        None => cells![&failure.exact, "undefined", Cell::Empty],
    }
}

pub fn first_table(firsts: &[First]) -> Table {
    let row = |first: &First| {
        let name = first.model.name();
        match &first.failure {
            Some(failure @ Failure { k, .. }) => [cells![name, k], value_cells(failure), cells![k]],
            None => [
                cells![name],
                vec![Cell::Empty; 4],
                cells![&first.searched_to],
            ],
        }
        .concat()
    };
    let header = "model,k,exact,computed,error,searched_to";
    Table::new(header.split(','), firsts.iter().map(row))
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
    let mut text = format!("{}: ", model.name());
    if let Some(k) = &count.first_k {
        let failures = counted(count.failures(), "failure");
        text += &format!(
            "{failures} ({} too high, {} too low",
            count.too_high, count.too_low
        );
        if count.undefined > 0 {
            text += &format!(", {} undefined", count.undefined);
        }
        text += &format!("), first at k = {k}");
    } else {
        text += "no failures";
    }
    text += "; complete for ";
    text += &complete.map_or("no k".into(), Range::to_string);
    let conditions = premises(model);
    if !conditions.is_empty() {
        text += &format!(" if {}", conditions.join(" and "));
    }
    if count.method.confirmed {
        text += "; count confirmed a second way";
    }
    text
}

/// Lists the assumptions that must hold for a model's results to be those of the real program.
pub fn premises(model: &Model) -> Vec<String> {
    let conditions = model.source().map_or(&[][..], |source| &source.conditions);
    conditions.iter().map(|it| it.premise()).collect()
}
