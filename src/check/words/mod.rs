//! The library's results in words, for their `Display`.

pub mod explain;
pub mod sums;
mod warnings;
