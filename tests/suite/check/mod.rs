//! Lines of code and source files.

mod c_formula_syntax;
mod command;
mod files;
mod generated_lines;
mod readings;
mod real_lines;
mod spoilers;
mod stated_inputs;
mod witnesses;
