//! Listing and counting failures.

mod counts;
mod engines;
mod formats;
mod formula_sieve;
mod large_errors;
mod progress;
mod roundings;
mod scan_command;
mod targets;
mod truth;
