//! Formats the tables, results, suggested commands and templates that several commands share.

pub mod explain_json;
pub mod needs;
pub mod provenance;
pub mod results;
pub mod shell;
pub mod snippet;
mod table;
pub mod template;
