//! Results in words: tables, JSON, Markdown, HTML, plots and problem packages.

#[cfg(feature = "cli")]
pub mod check;
pub mod explain;
#[cfg(feature = "cli")]
pub mod explain_json;
#[cfg(feature = "cli")]
pub mod judging;
#[cfg(feature = "cli")]
pub mod needs;
#[cfg(feature = "cli")]
pub mod page;
#[cfg(feature = "cli")]
pub mod provenance;
#[cfg(feature = "cli")]
pub mod results;
#[cfg(feature = "cli")]
pub mod shell;
#[cfg(feature = "cli")]
mod snippet;
pub mod sums;
pub mod table;
mod warnings;
