//! phloor against other real tools: compilers, interpreters and the tools of online judges.
//! The runs of `judge` that are too long for `./dev test` are here too.

#[path = "../common/mod.rs"]
pub mod common;

mod check;
mod engine;
mod judge;
mod report;
mod runner;
