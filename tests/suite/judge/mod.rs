//! Verdicts, diagnoses and test sets.

mod audit_packages;
mod causes;
mod faults;
mod functions;
mod mends;
mod safe_limits;
mod sums;
mod test_sets;
