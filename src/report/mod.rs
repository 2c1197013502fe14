//! Results as CSV, JSON, tables, Markdown, HTML and plots.

pub mod check;
pub mod explain;
pub mod judging;
pub mod needs;
pub mod page;
pub mod provenance;
pub mod results;
pub mod rows;
pub mod shell;
mod stencil;
pub mod table;
mod warnings;
