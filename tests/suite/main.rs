//! phloor as its users meet it: through the library's public items and through the command.
//!
//! These tests need only a C++ compiler and python3. Those that need other tools are in `conformance`.

#[path = "../common/mod.rs"]
pub mod common;

mod check;
mod engine;
mod judge;
mod layout;
mod library;
mod manual;
mod released;
mod report;
mod runner;
