//! Tables, numbers, commands and templates that several uses share.

pub mod explain_json;
pub mod needs;
pub mod provenance;
pub mod results;
pub mod shell;
pub mod snippet;
mod table;
pub mod template;
