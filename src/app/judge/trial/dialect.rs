//! The arithmetic that a program gets from this machine and from its compiler's flags.

use crate::app::runner::program::Program;
use crate::model::{dialect::Dialect, platform::Platform};

/// The platform that C and C++ are compiled for, and whether the flags let the compiler fuse.
pub fn dialect(program: &Program) -> Dialect {
    let flags = program.flags();
    let has = |start: &str| flags.iter().any(|flag| flag.starts_with(start));
    let platform = match (std::env::consts::ARCH, std::env::consts::OS) {
        _ if has("-m32") => Platform::I386,
        ("aarch64", "macos") => Platform::AppleArm64,
        ("aarch64", _) => Platform::Aarch64,
        (_, "windows") => Platform::Mingw64,
        _ => Platform::X86_64,
    };
    let has_instruction = platform.abi().fuses
        || has("-mfma")
        || (has("-march=") && !flags.contains(&"-march=x86-64".into()));
    let is_c_family = program.source().is_some_and(|it| it.language.is_c_family());
    Dialect::default()
        .platform(platform)
        .fuse(is_c_family && has_instruction && !has("-ffp-contract=off"))
}
