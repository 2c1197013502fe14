//! Builds Go with `go build`.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::error::Result;
use std::path::{Path, PathBuf};

pub const GO: Toolchain = Toolchain {
    tools: &["go"],
    inquiry: Some(Inquiry {
        arguments: &["env", "GOROOT", "GOCACHE"],
        read: installation,
    }),
    settings: &[],
    default_flags: &[],
    trivial: "package main\nfunc main() {}",
    file_name: |_| "phloor_main.go".into(),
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
    let home = build.copy.home();
    let is_in_package = |file: &&PathBuf| {
        file.parent() == Some(home) && !file.to_string_lossy().ends_with("_test.go")
    };
    let compile = Words::new("go")
        .and("build")
        .and_all(build.flags)
        .and("-o")
        .and(build.binary())
        .and(&build.copy.main)
        .and_all(build.linked.iter().filter(is_in_package));
    // Go looks for `go.mod` from where it runs. A source that compiles alone needs none.
    let folder = build.linked.first().map_or(build.folder, |_| home);
    Ok(build.native(compile, Some(folder)))
}
