//! Go.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::error::Result;
use std::path::Path;

pub const GO: Toolchain = Toolchain {
    tools: &["go"],
    inquiry: Some(Inquiry {
        arguments: &["env", "GOROOT", "GOCACHE"],
        read: installation,
    }),
    settings: &[],
    default_flags: &[],
    trivial: "package main\nfunc main() {}",
    commands,
};

/// Without the user's cache, each build would compile the standard library anew. Only cgo would let
/// a source read it, or run anything while it is compiled, so that is turned off.
fn installation(said: &str) -> Option<Installation> {
    let mut lines = said.lines();
    let root = Path::new(lines.next()?);
    let mut go = Installation::below(root, "go");
    go.readable
        .extend(["src", "pkg", "go.env", "VERSION"].map(|name| root.join(name)));
    go.variables.push(("GOROOT", root.into()));
    go.variables.push(("CGO_ENABLED", "0".into()));
    let cache = Path::new(lines.next()?);
    if cache.is_absolute() && std::fs::create_dir_all(cache).is_ok() {
        go.variables.push(("GOCACHE", cache.into()));
        go.compiler_cache = Some(cache.into());
    }
    Some(go)
}

fn commands(build: &Build) -> Result<Commands> {
    let compile = Words::new("go")
        .and("build")
        .and_all(&build.flags)
        .and("-o")
        .and(build.binary())
        .and(build.copy("solution.go")?);
    Ok(build.native(compile))
}
