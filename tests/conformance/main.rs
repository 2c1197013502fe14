//! phloor against other real tools: compilers, interpreters and the tools of online judges.

#[path = "../common/mod.rs"]
pub mod common;

mod compiler;
mod fixes;
mod formats;
mod fractions;
mod fusing;
mod gcc_formulas;
mod java;
mod judge_lines;
mod judge_tools;
mod lines;
mod pitfall;
mod real_languages;
mod replacements;
mod sums;
