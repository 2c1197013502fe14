//! `check` on lines and source files.

pub mod words;
