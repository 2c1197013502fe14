//! Compiles a program and runs it, confined and under limits. `docs/confinement.md` says what that prevents.

mod copy;
mod installation;
pub mod process;
pub mod program;
pub mod source;
mod toolchains;
pub mod workshop;
