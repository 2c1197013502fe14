//! Verdicts, diagnoses and test sets.

mod fixes;
mod java;
mod mends;
mod sums;
mod tools;
