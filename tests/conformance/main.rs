//! phloor against other real tools: compilers, interpreters and the tools of online judges.

#[path = "../common/mod.rs"]
pub mod common;

mod check;
mod engine;
mod judge;
mod report;
mod runner;
