//! Writes numbers, amounts, aligned tables and carets under errors for people to read.

pub mod caret;
pub mod digits;
pub mod table;
pub mod tame;
pub mod units;
