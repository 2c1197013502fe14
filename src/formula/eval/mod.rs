//! Runs a program faster than its definition through MPFR does, or with a trace of each step.

pub mod blame;
pub mod columns;
mod extended;
pub mod kernel;
pub mod narrate;
pub mod vector;
