//! One table, three renderings: aligned text, CSV and JSON.

#[cfg(feature = "cli")]
use crate::csv::{inert, record};
use rug::Integer;
#[cfg(feature = "cli")]
use serde_json::{Map, Value};
use std::fmt;

#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    /// A number of any size. JSON gets it as a string.
    Big(Integer),
    Small(u32),
    /// A number that is already written for reading.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command has such tables")
    )]
    Figure(String),
    Empty,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell::Text(text)
    }
}

impl From<Integer> for Cell {
    fn from(n: Integer) -> Cell {
        Cell::Big(n)
    }
}

impl From<&Integer> for Cell {
    fn from(n: &Integer) -> Cell {
        Cell::Big(n.clone())
    }
}

impl From<u32> for Cell {
    fn from(n: u32) -> Cell {
        Cell::Small(n)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Cell {
        value.map_or(Cell::Empty, Into::into)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Text(text) | Cell::Figure(text) => f.write_str(text),
            Cell::Big(n) => write!(f, "{n}"),
            Cell::Small(n) => write!(f, "{n}"),
            Cell::Empty => Ok(()),
        }
    }
}

/// A row of cells from values of mixed types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($crate::render::table::Cell::from($value)),*] };
}
pub(crate) use cells;

#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new<T: ToString>(
        columns: impl IntoIterator<Item = T>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Table {
        Table {
            columns: columns.into_iter().map(|name| name.to_string()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Whether a column holds numbers, and so is aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows
            .iter()
            .any(|row| matches!(row[column], Cell::Big(_) | Cell::Small(_) | Cell::Figure(_)))
    }

    #[cfg(feature = "cli")]
    pub fn csv(&self) -> String {
        let field = |cell: &Cell| match cell {
            Cell::Text(text) => inert(text),
            number => number.to_string(),
        };
        let mut bytes = record(&self.columns);
        self.rows
            .iter()
            .for_each(|row| bytes.extend(record(row.iter().map(field))));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// An object for each row.
    #[cfg(feature = "cli")]
    pub fn objects(&self) -> Vec<Value> {
        let value = |cell: &Cell| match cell {
            Cell::Empty => Value::Null,
            Cell::Small(n) => (*n).into(),
            other => other.to_string().into(),
        };
        let object = |row: &Vec<Cell>| {
            self.columns
                .iter()
                .cloned()
                .zip(row.iter().map(value))
                .collect::<Map<_, _>>()
                .into()
        };
        self.rows.iter().map(object).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = self
            .rows
            .iter()
            .map(|row| row.iter().map(Cell::to_string).collect());
        let lines: Vec<Vec<String>> = std::iter::once(self.columns.clone()).chain(body).collect();
        let width = |column: usize| {
            lines
                .iter()
                .map(|line| line[column].chars().count())
                .max()
                .unwrap_or(0)
        };
        let layout: Vec<(usize, bool)> = (0..self.columns.len())
            .map(|column| (width(column), self.is_numeric(column)))
            .collect();
        for line in &lines {
            let pad = |(text, &(width, right)): (&String, &(usize, bool))| {
                let gap = " ".repeat(width - text.chars().count());
                if right {
                    gap + text
                } else {
                    format!("{text}{gap}")
                }
            };
            writeln!(
                f,
                "{}",
                line.iter()
                    .zip(&layout)
                    .map(pad)
                    .collect::<Vec<_>>()
                    .join("  ")
                    .trim_end()
            )?;
        }
        Ok(())
    }
}
