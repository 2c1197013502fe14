//! Listing and counting failures.

mod engines;
mod formats;
mod formula_sieve;
mod progress;
mod roundings;
mod scan_command;
mod targets;
mod truth;
