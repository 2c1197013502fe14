//! Parses the text of a formula into its declarations and expressions.

pub mod lexer;
pub mod parser;
pub mod places;
pub mod statements;
pub mod tree;
pub mod words;
