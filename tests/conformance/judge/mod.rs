//! Verdicts, diagnoses and test sets.

mod fixes;
mod java;
mod lines;
mod sums;
mod tools;
