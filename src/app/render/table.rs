//! Writes a table as CSV or as JSON.

use crate::csv::{inert, record};
use crate::text::table::{Cell, Table};
use serde_json::Value;

impl Table {
    pub fn csv(&self) -> String {
        let field = |cell: &Cell| match cell {
            Cell::Text(text) => inert(text),
            number => number.to_string(),
        };
        let mut bytes = record(&self.columns);
        for row in &self.rows {
            bytes.extend(record(row.iter().map(field)));
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Gives a JSON object for each row.
    pub fn objects(&self) -> Vec<Value> {
        let value = |cell: &Cell| match cell {
            Cell::Empty => Value::Null,
            Cell::Small(n) => (*n).into(),
            other => other.to_string().into(),
        };
        let object =
            |row: &Vec<Cell>| Value::from_iter(self.columns.iter().zip(row.iter().map(value)));
        self.rows.iter().map(object).collect()
    }
}
