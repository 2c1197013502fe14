//! Verdicts, diagnoses and test sets.

mod audit_packages;
mod causes;
mod faults;
mod fixes;
mod lines;
mod sums;
mod test_sets;
mod verdicts;
