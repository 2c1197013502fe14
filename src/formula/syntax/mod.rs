//! From text to a tree of expressions and the declarations before it.

pub mod lexer;
pub mod parser;
pub mod places;
pub mod statements;
pub mod tree;
pub mod words;
