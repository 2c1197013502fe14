//! Rust, with rustc alone.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::error::Result;
use std::path::Path;

pub const RUST: Toolchain = Toolchain {
    tools: &["rustc", "cc"],
    inquiry: Some(Inquiry {
        arguments: &["--print", "sysroot"],
        read: |said| {
            Some(Installation::below(
                Path::new(said.lines().next()?),
                "rustc",
            ))
        },
    }),
    settings: &[],
    default_flags: &["-O", "--edition=2021"],
    trivial: "fn main() {}",
    commands,
};

fn commands(build: &Build) -> Result<Commands> {
    let compile = Words::new("rustc")
        .and_all(&build.flags)
        .and("--crate-name=solution")
        .and(build.original_or_copy("solution.rs")?)
        .and("-o")
        .and(build.binary());
    Ok(Commands {
        compiles_in_place: true,
        ..build.native(compile)
    })
}
