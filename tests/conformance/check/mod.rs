//! Lines of code and source files.

mod fix_rules;
mod fractions;
#[path = "../../suite/check/generated_lines.rs"]
mod generated_lines;
mod lines;
mod real_languages;
mod replacements;
mod spoilers;
