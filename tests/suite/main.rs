//! phloor as its users meet it: through the library's public items and through the command.

mod audit_layouts;
mod check_command;
mod common;
mod compiler;
mod engines;
mod formula_differential;
mod formula_language;
mod formula_languages;
mod formula_sieve;
mod judge_faults;
mod judge_fixes;
mod judge_runner;
mod judge_verdicts;
mod library;
mod manual;
mod progress;
mod real_languages;
mod released;
mod report;
mod scan_command;
mod targets;
mod test_sets;
mod truth;
mod verify_script;
