//! Builds Pascal with Free Pascal.

use super::{Build, Commands, Toolchain, Words};
use crate::error::Result;

pub const PASCAL: Toolchain = Toolchain {
    tools: &["fpc", "ld"],
    inquiry: None,
    settings: &["fpc"],
    default_flags: &["-O2", "-dONLINE_JUDGE"],
    trivial: "begin end.",
    file_name: |_| "phloor_main.pas".into(),
    commands,
};

fn commands(build: &Build) -> Result<Commands> {
    let compile = Words::new("fpc")
        .and_all(["-l-", "-v0"])
        .and_all(build.flags)
        .and_all(build.each_folder("-Fu"))
        .and(format!("-o{}", build.binary().display()))
        .and(&build.copy.main);
    Ok(build.native(compile, Some(build.folder)))
}
