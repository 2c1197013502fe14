//! phloor as its users meet it: through the library's public items and through the command.
//!
//! These tests need only a C++ compiler and python3. Those that need other tools are in `conformance`.

#[path = "../common/mod.rs"]
pub mod common;

mod audit_layouts;
mod audit_packages;
mod c_formula_syntax;
mod check_command;
mod check_files;
mod check_real_lines;
mod engines;
mod formats;
mod formula_sieve;
mod generated_lines;
mod judge_causes;
mod judge_class;
mod judge_faults;
mod judge_fixes;
mod judge_lines;
mod judge_runner;
mod judge_verdicts;
mod library;
mod manual;
mod progress;
mod released;
mod report;
mod roundings;
mod scan_command;
mod sums;
mod targets;
mod test_sets;
mod truth;
mod verify_script;
