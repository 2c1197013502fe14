//! JavaScript, with Node.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::app::os::STACK_BYTES;
use crate::app::runner::process::{HEAP_BYTES, MIB};
use crate::error::Result;
use std::path::Path;

pub const NODE: Toolchain = Toolchain {
    tools: &["node"],
    inquiry: Some(Inquiry {
        arguments: &["--print", "process.execPath"],
        read: |said| Some(Installation::at(Path::new(said.lines().next()?))),
    }),
    settings: &["ssl/openssl.cnf", "pki/tls/openssl.cnf", "crypto-policies"],
    default_flags: &[],
    trivial: "0",
    commands,
};

fn commands(build: &Build) -> Result<Commands> {
    let ending = build.source.path.as_deref().and_then(Path::extension);
    let is_module = ending.is_some_and(|ending| ending == "mjs");
    let script = build.copy(if is_module {
        "solution.mjs"
    } else {
        "solution.js"
    })?;
    // Node must stop short of the end of the real stack, to be able to throw its error.
    let stack_kib = (STACK_BYTES - MIB) / 1024;
    let run = Words::new("node")
        .and(format!("--stack-size={stack_kib}"))
        .and(format!("--max-old-space-size={}", HEAP_BYTES / MIB))
        .and_all(&build.flags)
        .and(&script);
    Ok(Commands {
        compile: Words::new("node").and("--check").and(script),
        run,
        compiles_in_place: false,
    })
}
