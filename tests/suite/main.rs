//! phloor as its users meet it: through the library's public items and through the command.

mod common;
mod compiler;
mod engines;
mod formula_differential;
mod formula_language;
mod formula_sieve;
mod judge_runner;
mod judge_verdicts;
mod manual;
mod report;
mod scan_command;
mod test_sets;
mod truth;
