//! Runs `check` on source files, and puts its results on lines and files into words.

pub mod paths;
mod place;
pub mod search;
pub mod words;
