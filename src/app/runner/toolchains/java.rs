//! Java.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words, java_names};
use crate::app::os::STACK_BYTES;
use crate::app::runner::process::HEAP_BYTES;
use crate::error::Result;
use std::path::{Path, PathBuf};

const OPTIONS: [&str; 6] = [
    // With a small young generation, nearly all the heap is there for one array.
    "-Xmn64m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-Djava.io.tmpdir=.",
    // Waiting longer before it compiles a method spares a short run that work.
    "-XX:CompileThresholdScaling=10",
];

pub const JAVA: Toolchain = Toolchain {
    tools: &["java", "javac"],
    inquiry: Some(Inquiry {
        arguments: &["-XshowSettings:properties", "-version"],
        read: installation,
    }),
    settings: &["java", "crypto-policies"],
    default_flags: &[],
    trivial: "public class Main { public static void main(String[] a) {} }",
    file_name: |source| format!("{}.java", java_names::names(&source.text).file),
    commands,
};

fn installation(said: &str) -> Option<Installation> {
    let home = said
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "))?;
    let home = Path::new(home);
    let mut java = Installation::below(home, "java");
    java.readable
        .extend(["conf", "release"].map(|name| home.join(name)));
    Some(java)
}

fn commands(build: &Build) -> Result<Commands> {
    let names = java_names::names(&build.source.text);
    let folders = [build.copy.home()]
        .into_iter()
        .chain(build.copy.folders.iter().map(PathBuf::as_path));
    let compile = Words::new("javac")
        .and_all(["-encoding", "UTF-8"])
        .and("-sourcepath")
        .and(std::env::join_paths(folders).unwrap_or_default())
        .and_all(build.flags)
        .and("-d")
        .and(build.folder)
        .and(&build.copy.main)
        .and_all(build.linked);
    let run = Words::new("java")
        .and(format!("-Xmx{HEAP_BYTES}"))
        .and(format!("-Xss{STACK_BYTES}"))
        .and_all(OPTIONS)
        .and("-cp")
        .and(build.folder)
        .and(names.main);
    Ok(Commands {
        compile,
        run,
        compiles_in: Some(build.folder.into()),
    })
}
