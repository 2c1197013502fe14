//! Verdicts, diagnoses and test sets.

mod faulty_lines;
mod fixes;
mod java;
mod long_runs;
mod mends;
mod safe_limits;
mod sums;
mod tools;
mod verdicts;
