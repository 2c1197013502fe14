//! Pascal, with Free Pascal.

use super::{Build, Commands, Toolchain, Words};
use crate::error::Result;

pub const PASCAL: Toolchain = Toolchain {
    tools: &["fpc", "ld"],
    inquiry: None,
    settings: &["fpc"],
    default_flags: &["-O2", "-dONLINE_JUDGE"],
    trivial: "begin end.",
    commands,
};

fn commands(build: &Build) -> Result<Commands> {
    let compile = Words::new("fpc")
        .and_all(["-l-", "-v0"])
        .and_all(&build.flags)
        .and(build.copy("solution.pas")?);
    Ok(build.native(compile))
}
