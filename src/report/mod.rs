//! Results as CSV, JSON, tables, Markdown, HTML and plots.

pub mod explain;
pub mod page;
pub mod results;
pub mod rows;
pub mod shell;
pub mod table;
pub mod test_sets;
pub mod verdict;
