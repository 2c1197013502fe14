//! Findings about models, as values. `report` puts them into words.

pub mod check;
pub mod explanation;
pub mod growth;
pub mod replacement;
#[cfg(feature = "cli")]
pub mod survey;
mod template;
pub mod warnings;
