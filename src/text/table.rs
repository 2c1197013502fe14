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
}

/// A column that holds any number is aligned to the right.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![String::new(); 1 + self.rows.len()];
        for (column, name) in self.columns.iter().enumerate() {
            let cells = self.rows.iter().map(|row| &row[column]);
            let mut texts = vec![name.clone()];
            texts.extend(cells.clone().map(Cell::to_string));
            let is_numeric = cells
                .clone()
                .any(|cell| matches!(cell, Cell::Big(_) | Cell::Small(_)));
            let width = texts.iter().map(|text| text.chars().count()).max();
            for (line, text) in lines.iter_mut().zip(texts) {
                // The standard library pads to 65,535 characters at most, and a cell may be longer.
                let gap = " ".repeat(width.unwrap_or(0) - text.chars().count());
                *line += &if is_numeric { gap + &text } else { text + &gap };
                *line += "  ";
            }
        }
        lines
            .iter()
            .try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
