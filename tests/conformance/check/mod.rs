//! Lines of code and source files.

mod fractions;
mod lines;
mod real_languages;
mod replacements;
mod spoilers;
