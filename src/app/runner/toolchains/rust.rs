//! Builds Rust with rustc alone, without Cargo.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::error::Result;

pub const RUST: Toolchain = Toolchain {
    tools: &["rustc", "cc"],
    inquiry: Some(Inquiry {
        arguments: &["--print", "sysroot"],
        read: |said| Some(Installation::below(said.lines().next()?.as_ref(), "rustc")),
    }),
    settings: &[],
    default_flags: &["-O", "--edition=2021"],
    trivial: "fn main() {}",
    file_name: |_| "phloor_main.rs".into(),
    commands,
};

fn commands(build: &Build) -> Result<Commands> {
    let compile = Words::new("rustc")
        .and_all(build.flags)
        .and("--crate-name=solution")
        .and(&build.copy.main)
        .and("-o")
        .and(build.binary());
    Ok(build.native(compile, None))
}
