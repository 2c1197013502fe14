//! Quicker or more talkative ways to run a program than its own, which goes through MPFR.

pub mod blame;
pub mod columns;
mod extended;
pub mod kernel;
pub mod narrate;
pub mod vector;
