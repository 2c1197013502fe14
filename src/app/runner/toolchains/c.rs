//! C and C++, with gcc.

use super::{Build, Commands, Toolchain, Words};
use crate::app::os;
use crate::error::Result;
use std::path::Path;

pub const C: Toolchain = Toolchain {
    tools: &["gcc", "as", "ld"],
    inquiry: None,
    settings: &[],
    default_flags: &["-O2", "-DONLINE_JUDGE"],
    trivial: "int main(void) { return 0; }",
    commands: |build| commands(build, "gcc", "c", "solution.c"),
};

pub const CPP: Toolchain = Toolchain {
    tools: &["g++", "as", "ld"],
    commands: |build| commands(build, "g++", "c++", "solution.cpp"),
    ..C
};

fn commands(build: &Build, compiler: &str, language: &str, name: &str) -> Result<Commands> {
    let mut compile = Words::new(compiler);
    // A copy must find the headers that lie beside the original.
    if let (Some(path), None) = (&build.source.path, build.source.original()) {
        let beside = Path::new(".").join(path);
        compile = compile.and("-iquote").and_all(beside.parent());
    }
    // A sanitizer's search for leaks fails the program without /proc, where it reads its options too.
    if build.is_confined
        && build
            .flags
            .iter()
            .any(|flag| flag.starts_with("-fsanitize="))
    {
        let hook = b"int __lsan_is_turned_off(void) { return 1; }\n";
        compile = compile
            .and_all(["-x", "c"])
            .and(build.save("no_leaks.c", hook)?);
    }
    let compile = compile
        .and_all(["-x", language])
        .and(build.original_or_copy(name)?)
        .and_all(["-x", "none"])
        .and_all(&build.flags)
        .and("-o")
        .and(build.binary())
        .and("-lm")
        .and_all(os::LINK_FLAGS);
    Ok(Commands {
        compiles_in_place: true,
        ..build.native(compile)
    })
}
