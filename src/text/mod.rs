//! Numbers and amounts as words, aligned tables, and carets under errors.

pub mod caret;
pub mod digits;
pub mod table;
pub mod tame;
pub mod units;
