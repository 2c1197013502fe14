//! A table of text and numbers, which is shown with its columns aligned.

use rug::Integer;
use std::fmt;

#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    /// A number of any size. JSON gets it as a string.
    Big(Integer),
    Small(u32),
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
            Cell::Text(text) => f.write_str(text),
            Cell::Big(n) => write!(f, "{n}"),
            Cell::Small(n) => write!(f, "{n}"),
            Cell::Empty => Ok(()),
        }
    }
}

/// A row of cells from values of mixed types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($crate::text::table::Cell::from($value)),*] };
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
            .any(|row| matches!(row[column], Cell::Big(_) | Cell::Small(_)))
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
