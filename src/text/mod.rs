//! Text, in and out: numbers and amounts as words, carets under errors, and decoding.

pub mod caret;
#[cfg(feature = "cli")]
pub mod decode;
pub mod digits;
pub mod tame;
#[cfg(feature = "cli")]
pub mod template;
pub mod units;
