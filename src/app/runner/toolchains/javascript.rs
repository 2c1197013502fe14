//! Checks and runs JavaScript with Node.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::app::os;
use crate::app::runner::process::{HEAP_BYTES, MIB};
use crate::error::Result;
use std::path::Path;

pub const NODE: Toolchain = Toolchain {
    tools: &["node"],
    inquiry: Some(Inquiry {
        arguments: &["--print", "process.execPath"],
        read: installation,
    }),
    settings: &["ssl/openssl.cnf", "pki/tls/openssl.cnf", "crypto-policies"],
    default_flags: &[],
    trivial: "0",
    // The ending tells Node which kind of module it is.
    file_name: |source| {
        let ending = source.submission.path.extension().unwrap_or("js".as_ref());
        format!("phloor_main.{}", ending.to_ascii_lowercase().display())
    },
    commands,
};

fn installation(said: &str) -> Option<Installation> {
    let executable = Path::new(said.lines().next()?);
    let mut node = Installation::at(executable);
    // A Node that brings its own OpenSSL, as conda's does, will not start without those settings.
    let prefix = executable.parent()?.parent()?;
    node.readable
        .extend(["ssl", "etc/ssl"].map(|folder| prefix.join(folder).join("openssl.cnf")));
    Some(node)
}

fn commands(build: &Build) -> Result<Commands> {
    let script = &build.copy.main;
    // Node must stop short of the end of the real stack, to be able to throw its error.
    let stack_kib = (os::stack_bytes().max(2 * MIB) - MIB) / 1024;
    let run = Words::new("node")
        .and(format!("--stack-size={stack_kib}"))
        .and(format!("--max-old-space-size={}", HEAP_BYTES / MIB))
        .and_all(build.flags)
        .and(script);
    Ok(Commands {
        compile: Words::new("node").and("--check").and(script),
        run,
        compiles_in: Some(build.folder.into()),
    })
}
