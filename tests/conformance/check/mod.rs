//! Lines of code and source files.

mod fix_rules;
mod fractions;
mod lines;
mod real_languages;
mod replacements;
mod spoilers;
