//! Builds C and C++ with gcc.

use super::{Build, Commands, Toolchain, Words};
use crate::app::os;
use crate::app::runner::{
    process::scratch_error,
    source::{is_code, read_text},
};
use crate::error::Result;
use crate::language::Language;

pub const C: Toolchain = Toolchain {
    tools: &["gcc", "as", "ld"],
    inquiry: None,
    settings: &[],
    default_flags: &["-O2", "-DONLINE_JUDGE"],
    trivial: "int main(void) { return 0; }",
    file_name: |_| "phloor_main.c".into(),
    commands: |build| commands(build, "gcc"),
};

pub const CPP: Toolchain = Toolchain {
    tools: &["g++", "as", "ld"],
    file_name: |_| "phloor_main.cpp".into(),
    commands: |build| commands(build, "g++"),
    ..C
};

/// Whether any file of a submission has `extern "C"`.
fn declares_c(build: &Build) -> bool {
    let submission = &build.source.submission;
    let paths = submission
        .helpers
        .iter()
        .map(|helper| &helper.path)
        .chain([&submission.path]);
    let mut texts = paths
        .filter(|path| is_code(path))
        .flat_map(|path| read_text(path));
    texts.any(|text| text.contains("extern \"C\""))
}

fn commands(build: &Build, compiler: &str) -> Result<Commands> {
    let mut compile = Words::new(compiler);
    // A sanitizer's search for leaks fails the program without /proc, where it reads its options too.
    if build.is_confined
        && build
            .flags
            .iter()
            .any(|flag| flag.starts_with("-fsanitize="))
    {
        let hook = build.folder.join("no_leaks.c");
        std::fs::write(&hook, "int __lsan_is_turned_off(void) { return 1; }\n")
            .map_err(scratch_error())?;
        compile = compile
            .and_all(["-x", "c"])
            .and(hook)
            .and_all(["-x", "none"]);
    }
    compile = compile.and(&build.copy.main);
    for helper in build.linked {
        // g++ compiles a helper in C as C++, which is right unless its functions are declared to be C.
        let is_c = Language::of_program(helper) == Some(Language::C);
        let language = if is_c && declares_c(build) {
            "c"
        } else {
            "none"
        };
        compile = compile
            .and_all(["-x", language])
            .and(helper)
            .and_all(["-x", "none"]);
    }
    // A project's own build would name its folders of headers.
    let has_helpers = !build.source.submission.helpers.is_empty();
    let compile = compile
        .and_all(build.flags)
        .and_all(build.each_folder("-idirafter").filter(|_| has_helpers))
        .and("-o")
        .and(build.binary())
        .and("-lm")
        .and_all(os::LINK_FLAGS);
    Ok(Commands {
        compiles_in: None,
        ..build.native(compile)
    })
}
