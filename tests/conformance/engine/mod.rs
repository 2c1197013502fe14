//! Listing and counting failures.

mod compiler;
mod formats;
mod fusing;
mod gcc_formulas;
