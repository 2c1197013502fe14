//! Puts the library's results into words, for their `Display`.

pub mod explain;
pub mod sums;
mod warnings;
