//! The application: all that only the command needs. The library uses none of it.

mod check;
pub mod cli;
mod decode;
mod judge;
mod os;
mod render;
mod report;
mod runner;
mod source;
