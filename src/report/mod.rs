//! Results as CSV, JSON, tables, Markdown, HTML and plots.

#[cfg(feature = "cli")]
pub mod check;
pub mod explain;
#[cfg(feature = "cli")]
pub mod judging;
#[cfg(feature = "cli")]
pub mod needs;
mod numerals;
#[cfg(feature = "cli")]
pub mod page;
#[cfg(feature = "cli")]
pub mod provenance;
#[cfg(feature = "cli")]
pub mod results;
pub mod rows;
#[cfg(feature = "cli")]
pub mod shell;
mod stencil;
pub mod table;
mod warnings;
