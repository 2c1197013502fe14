//! Compiling a program and running it under limits. This is not a sandbox: the limits stop
//! accidents, and the program has all the rights of its user.

mod java;
pub mod process;
pub mod program;
pub mod source;
mod toolchain;
